//! The micromouse.

use hedgerow_core::mouse::{Explorer, Position, Turn, center_goals};
use hedgerow_core::{Maze, SeededRng, Square};

use crate::{any, drain, keep};

type Mouse = Explorer<&'static mut [u32]>;

pub fn all() {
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
        drain(run);
    }
}
