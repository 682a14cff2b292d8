//! The micromouse.

use hedgerow_core::mouse::race::{Command, Racer};
use hedgerow_core::mouse::{Explorer, Position, Turn, center_goals};
use hedgerow_core::{Maze, SeededRng, Sizes, Square};

use crate::{any, drain, keep};

type Mouse = Explorer<&'static mut [u32]>;

fn racing() {
    type Fast = Racer<&'static mut [u32]>;
    let (racer, goals) = (any::<&mut Fast>, || any::<&[Position]>().iter().copied());
    keep(Fast::new(any(), any(), any(), goals(), any(), any()));
    keep(Fast::restore(any(), any(), any()));
    keep((
        racer().grid(),
        racer().position(),
        racer().heading(),
        racer().phase(),
        racer().is_proven(),
    ));
    keep((
        racer().wall(any(), any()),
        racer().is_goal(any()),
        racer().save(any()),
    ));
    racer().set_readings(any());
    racer().sense(any());
    racer().set_wall(any(), any(), any());
    racer().bump();
    racer().go_home();
    racer().explore();
    keep((racer().set_pose(any(), any()), racer().set_goals(goals())));
    keep((
        racer().think(),
        racer().next_action(),
        racer().next_batch(any()),
    ));
    keep((racer().action_now(), racer().think_ahead()));
    racer().abandon_batch(any());
    racer().set_moves_left(any());
    keep((
        racer().moves_left(),
        racer().moves_home(),
        racer().possible_gain_ms(),
    ));
    keep((racer().set_robot(any()), racer().run_home(any())));
    keep((
        racer().think_of_run(any()),
        racer().think_of_run_home(any()),
    ));
    if let Ok(Some(run)) = racer().run(any()) {
        keep((run.time_ms(), run.braking_cells(), run.end()));
        drain(run.commands());
        drain(run.ways());
    }
    keep((racer().start(), Racer::<[u32; 8]>::BLANK));
    keep(racer().reset(any(), any(), any(), goals(), any()));
    racer().restart();
    keep((
        any::<Sizes>().racer_words(),
        any::<Sizes>().saved_racer_bytes(),
    ));
}

pub fn all() {
    racing();
    keep((
        Position::new(any(), any()).to_cell(any()),
        Position::from_cell(any(), any()),
        any::<Turn>().apply(any()),
    ));
    drain(center_goals(any()));
    keep(any::<&mut Maze<Square, &mut [u8]>>().carve_contest(
        any(),
        any(),
        any::<&mut SeededRng>(),
    ));
    keep(Mouse::new(
        any(),
        any(),
        any(),
        any::<&[Position]>().iter().copied(),
        any(),
    ));
    keep(Mouse::restore(any(), any()));

    let mouse = any::<&mut Mouse>;
    keep((
        mouse().grid(),
        mouse().position(),
        mouse().heading(),
        mouse().phase(),
    ));
    keep((
        mouse().wall(any(), any()),
        mouse().is_goal(any()),
        mouse().save(any()),
    ));
    keep(mouse().start());
    drain(mouse().goals());
    mouse().sense(any());
    mouse().set_wall(any(), any(), any());
    mouse().doubt_walls();
    mouse().bump();
    mouse().restart();
    keep((
        mouse().think(),
        mouse().next_action(),
        mouse().route().map(drain),
    ));
    if let Ok(Some(run)) = mouse().speed_run(any(), any::<fn(u16) -> u16>(), any()) {
        keep(run.cost());
        drain(run.map(Command::from));
    }
}
