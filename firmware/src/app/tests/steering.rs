//! How holds and taps move the player.

use hedgerow_core::Cell;

use super::bot::choose;
use super::*;
use crate::game::{State, Thing, buttons_to};

#[test]
fn a_held_direction_runs_round_bends_as_far_as_the_next_junction_and_a_tap_goes_one_cell() {
    let mut bends = 0;
    for level in [1, 3, 5, 11, 16] {
        let mut rig = begun(TFT, level);
        while rig.world().score.state != State::Won {
            let world = rig.world().clone();
            let (mut from, mut to) = (world.player.to, choose(&world, false).unwrap());
            let buttons = rig.buttons_to(to);
            let (&held, taps) = buttons.split_last().unwrap();
            taps.iter().for_each(|&button| rig.app.press(button));
            let is_held = world.score.tenths() % 4 != 3;
            if is_held {
                while let [a, b] = world.board.exits(to, None)[..]
                    && to != world.exit
                {
                    (from, to) = (to, if a == from { b } else { a });
                    bends += 1;
                }
                rig.app.hold(held);
            } else {
                rig.app.hold(held);
                rig.wait(frames(180));
                rig.app.release(held);
            }
            rig.wait(frames(10_100));
            rig.app.release(held);
            assert_eq!(rig.world().player.to, to, "level {level}");
        }
    }
    assert!(bends > 50);
}

#[test]
fn a_run_outlasts_a_tap_of_another_button_and_pushing_at_a_wall_starts_none() {
    let [mut plain, mut brushed, mut pushed] = [Hand::Five; 3].map(in_a_corridor);
    for rig in [&mut plain, &mut brushed] {
        rig.app.hold(Button::Right);
        rig.wait(frames(240));
    }
    brushed.app.hold(Button::Up);
    brushed.app.release(Button::Up);
    pushed.app.press(Button::Right);
    pushed.wait(frames(300));
    pushed.app.hold(Button::Up);
    let ends = [plain, brushed, pushed].map(|mut rig| {
        rig.wait(frames(3000));
        rig.world().player.to.x()
    });
    assert_eq!(ends, [6, 6, 1]);
}

#[test]
fn two_taps_that_overlap_go_two_cells() {
    let mut pairs = 0;
    for level in [0, 1, 2, 3] {
        let mut rig = begun(TFT, level);
        while let Some(next) = choose(rig.world(), false).filter(|&next| next != rig.world().exit) {
            let (world, first) = (rig.world().clone(), rig.buttons_to(next)[0]);
            let mut onward = world.board.exits(next, None);
            onward.retain(|&cell| cell != world.player.to && cell != world.exit);
            let (grid, exits) = (world.board.maze.grid(), world.board.exits(next, None));
            let turn = (onward.first()).map(|&cell| (cell, buttons_to(&grid, next, &exits, cell)));
            match turn.map(|(cell, buttons)| (cell, buttons.unwrap()[0])) {
                Some((end, second)) if second != first && onward.len() == 1 => {
                    rig.app.hold(first);
                    rig.wait(frames(120));
                    rig.app.hold(second);
                    rig.wait(frames(40));
                    rig.app.release(first);
                    rig.wait(frames(140));
                    rig.app.release(second);
                    rig.wait(frames(1000));
                    assert_eq!(rig.world().player.to, end);
                    pairs += 1;
                }
                _ => {
                    rig.app.press(first);
                    rig.wait(frames(400));
                }
            }
        }
    }
    assert!(pairs > 20, "{pairs}");
}

#[test]
fn one_finger_may_turn_up_to_two_cells_early() {
    for (released_at, gap_ms, turns) in [
        (3, 100, false),
        (4, 0, true),
        (4, 240, true),
        (5, 160, true),
        (5, 600, false),
    ] {
        let mut rig = in_a_corridor(Hand::Five);
        rig.app.hold(Button::Right);
        while rig.world().player.to.x() < released_at {
            rig.wait(1);
        }
        rig.app.release(Button::Right);
        rig.wait(frames(gap_ms));
        rig.work(Button::Down, frames(100));
        rig.wait(frames(2000));
        let end = if turns {
            Cell::new(6, 1)
        } else {
            Cell::new(released_at, 0)
        };
        assert_eq!(
            rig.world().player.to,
            end,
            "from {released_at}, after {gap_ms} ms"
        );
    }
}

#[test]
fn both_dots_of_a_fork_show_whatever_lies_beyond_them() {
    let blue = Some(Theme::<Rgb888>::color().color_of(crate::paint::Ink::START));
    let mut beside_things = 0;
    for seed in 0..12 {
        let mut rig = Rig::at_level(TFT, seed, 4);
        rig.begin();
        rig.win(|rig, _| {
            let world = rig.world().clone();
            if world.player.is_moving() || world.score.state != State::Running {
                return;
            }
            let (grid, at) = (world.board.maze.grid(), world.player.to);
            let hides = |cell: &Cell| world.board.thing(*cell) >= Thing::Gem;
            let forks = |&button: &Button| {
                let mut world = world.clone();
                world.press(button);
                world
                    .controls
                    .fork
                    .is_some_and(|pair| pair.iter().any(hides))
            };
            let Some(button) = Button::ALL.into_iter().take(4).find(forks) else {
                return;
            };
            rig.draw();
            let before = rig.display.pixels.clone();
            rig.app.press(button);
            rig.check_picture();
            for cell in rig.world().controls.fork.unwrap() {
                let view = rig.app.context.canvas.view;
                let middle = (view.pixel(grid.center(at)) + view.pixel(grid.center(cell))) / 2;
                let index = (middle.y * TFT.width as i32 + middle.x) as usize;
                assert!(rig.display.pixels[index] == blue && before[index] != blue);
            }
            beside_things += 1;
            let ActiveScreen::Play(play) = &mut rig.app.active else {
                unreachable!()
            };
            play.steer(&mut rig.app.context, &|world| world.controls.fork = None);
        });
    }
    assert!(beside_things > 0);
}

#[test]
fn taps_at_a_scripts_pace_are_all_taken() {
    let (mut bot, mut taps) = (begun(OLED, 3), Vec::new());
    bot.win(|_, buttons| taps.extend_from_slice(buttons));
    let mut rig = begun(OLED, 3);
    for tap in taps {
        rig.app.press(tap);
        rig.wait(frames(100));
    }
    rig.wait(frames(200));
    assert_eq!(rig.world().score.state, State::Won);
}
