use std::ops::Range;

use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Graph, Grid};

use super::bot::distances;
use super::*;
use crate::app::screens::play::Phase;
use crate::game::{State, Thing};
use crate::paint::Ink;

const FLAT_RUN: usize = 36;
const RUN: u32 = 48;
/// The run, and endless levels of every grid.
const LEVELS: u32 = RUN + 5;
/// The grey display has the OLED's size, and so its levels. The last is the Pico 2's.
const STOCK: [Size; 3] = [OLED, TFT, Size::new(320, 240)];

/// Plays whole runs, and checks that they are fair and that they rise.
fn check_runs(size: Size, seeds: Range<u64>) {
    let (mut with_spiders, mut caught, mut most_catches, mut perfect) = (0, 0, 0, 0);
    let mut ratings = [0; FLAT_RUN / 6];
    for seed in seeds.clone() {
        // Far apart, since a level's seed is the run's plus its number.
        let mut rig = Rig::at_level(size, 1000 * seed, 0);
        for level in 0..LEVELS {
            rig.begin();
            let world = rig.world().clone();
            let (plan, board) = (world.plan, &world.board);
            let count = |thing| {
                board
                    .maze
                    .cells()
                    .filter(|&cell| board.thing(cell) == thing)
                    .count() as u8
            };
            assert_eq!(
                [
                    count(Thing::Gem),
                    count(Thing::Key),
                    count(Thing::Lock),
                    world.spiders.len() as u8,
                    count(Thing::Mud).min(1)
                ],
                [
                    plan.gems,
                    plan.locks,
                    plan.locks,
                    plan.spiders,
                    plan.has_mud.into()
                ],
                "{plan:?}"
            );
            for lock in board
                .maze
                .cells()
                .filter(|&cell| board.thing(cell) == Thing::Lock)
            {
                assert_eq!(
                    distances(&world, &[world.start], |cell| cell != lock)(world.exit),
                    u32::MAX,
                    "a way round: {plan:?}"
                );
            }
            if let Some(sum) = ratings.get_mut(level as usize / 6) {
                let rating = board
                    .maze
                    .rate(world.start, world.exit, &mut [0; 512])
                    .unwrap()
                    .unwrap();
                *sum += u32::from(rating.level.number());
            }

            let catches = rig.win(|_, _| {});
            let stars = rig.world().stars();
            assert!(
                stars[1] && (stars[2] || plan.spiders > 0),
                "{stars:?} in {plan:?}"
            );
            if plan.spiders > 0 {
                with_spiders += 1;
                caught += u32::from(catches > 0);
                perfect += u32::from(stars[2]);
                most_catches = most_catches.max(catches);
            }
            assert_eq!(
                rig.app.take_new_progress().map(Progress::levels_won),
                Some(level + 1)
            );
            rig.app.press(Button::Select);
        }
    }
    let ratings = ratings.map(|sum| f64::from(sum) / (6 * seeds.clone().count()) as f64);
    println!(
        "{size}, seeds {seeds:?}: of {with_spiders} levels with spiders, caught in {caught}, at most {most_catches} times, \
         and within par in {perfect}; mean level of each six {ratings:.1?}"
    );
    assert!(ratings.is_sorted_by(|easier, harder| easier < harder));
    assert!(3 * caught < with_spiders && 2 * perfect > with_spiders);
}

#[test]
fn a_bot_wins_every_level() {
    for size in STOCK {
        check_runs(size, 0..3);
    }
}

#[test]
#[ignore = "it takes minutes; .ci/game runs it"]
fn a_bot_wins_every_level_of_hundreds_of_runs() {
    std::thread::scope(|scope| {
        for size in STOCK {
            scope.spawn(move || check_runs(size, 0..200));
        }
    });
}

#[test]
fn only_what_changed_is_redrawn_and_the_player_stays_in_view() {
    for size in [OLED, TFT, ROUND, Size::new(128, 32), Size::new(135, 240)] {
        for level in [0, 4, 9, 12, 21, 29, 38, 42, 45, 47] {
            let (mut rig, mut frame) = (begun(size, level), 0);
            rig.win(|rig, _| {
                frame += 1;
                // Each frame of some stretches, since a later redraw could hide a miss.
                if frame % 331 < if size == OLED { 120 } else { 8 } {
                    rig.check_picture();
                }
                let (world, context) = (rig.world(), &rig.app.context);
                let player = context
                    .canvas
                    .view
                    .square(world.player.spot(&world.board.maze.grid()), 7);
                assert_eq!(crate::area::overlap(player, context.area), player);
            });
            rig.check_picture();
        }
    }
}

#[test]
fn a_level_that_is_left_alone_is_paused_and_keeps_its_attempt() {
    let mut rig = begun(OLED, 3);
    let next = rig.world().exits()[0];
    rig.step_to(next);
    rig.wait(frames(600_000));
    assert!(matches!(rig.play().phase, Phase::Paused(_)));
    rig.app.press(Button::Select);
    assert_eq!(
        (rig.play().phase, rig.world().player.to),
        (Phase::Playing, next)
    );
}

fn from_pause_menu(rig: &mut Rig, nth: usize) {
    rig.app.press(Button::Select);
    for _ in 0..nth {
        rig.draw();
        rig.app.press(Button::Down);
        rig.check_picture();
    }
    rig.app.press(Button::Select);
}

#[test]
fn a_player_who_follows_the_hints_gets_every_gem_and_key_and_pays_for_them() {
    let mut rig = begun(OLED, 22);
    while rig.world().score.state != State::Won {
        let before = rig.world().score.tenths();
        from_pause_menu(&mut rig, 1);
        assert!(rig.world().score.tenths() == before + 50 && before < 6000);
        let hinted = |rig: &Rig| {
            rig.world()
                .exits()
                .into_iter()
                .find(|&next| rig.world().board.is_hinted(next))
        };
        while let Some(next) = hinted(&rig).filter(|_| rig.world().score.state != State::Won) {
            rig.buttons_to(next)
                .into_iter()
                .for_each(|button| rig.app.press(button));
            rig.wait(8);
        }
    }
    assert_eq!(rig.world().stars(), [true, true, false]);
}

#[test]
fn pausing_stops_the_clock_restarting_resets_it_and_quitting_leaves() {
    let mut rig = begun(OLED, 8);
    let start = rig.world().start;
    rig.app.press(rig.buttons_to(rig.world().exits()[0])[0]);
    rig.wait(frames(1000));
    rig.app.press(Button::Select);
    rig.wait(frames(130_000));
    rig.app.press(Button::Select);
    assert_eq!(
        (rig.play().phase, rig.world().score.tenths()),
        (Phase::Playing, 10)
    );
    from_pause_menu(&mut rig, 2);
    assert_eq!(
        (rig.world().player.to, rig.world().score.tenths()),
        (start, 0)
    );
    from_pause_menu(&mut rig, 3);
    assert_eq!(rig.app.context.mode, Mode::Preview);
}

#[test]
fn a_spider_catches_a_player_who_stands_still_and_the_level_starts_again() {
    let mut rig = begun(OLED, 8);
    let fresh = rig.world().clone();
    let to_den = distances(&fresh, &[fresh.spiders[0].walker.to], |_| true);
    while to_den(rig.world().player.to) > 7 {
        let next = rig
            .world()
            .exits()
            .into_iter()
            .min_by_key(|&next| to_den(next))
            .unwrap();
        rig.app.press(rig.buttons_to(next)[0]);
        rig.wait(7);
    }
    let is_caught = |rig: &mut Rig| {
        rig.wait(1);
        rig.world().score.state == State::Caught
    };
    assert!((0..frames(13_000)).any(|_| is_caught(&mut rig)));
    rig.wait(frames(1300));
    let world = rig.world();
    assert_eq!(
        (
            world.score.state,
            world.player.to,
            world.spiders[0].walker.to
        ),
        (State::Waiting, fresh.start, fresh.spiders[0].walker.to)
    );
    assert!(rig.app.take_new_progress().is_none());
}

#[test]
fn a_lock_stops_a_player_with_no_key() {
    let mut rig = begun(OLED, 6);
    let world = rig.world().clone();
    let to_exit = distances(&world, &[world.exit], |_| true);
    for _ in 0..200 {
        let at = rig.world().player.to;
        let exits = world.board.exits(at, None);
        let next = exits
            .iter()
            .copied()
            .min_by_key(|&next| to_exit(next))
            .unwrap();
        rig.app
            .press(crate::game::buttons_to(&world.board.maze.grid(), at, &exits, next).unwrap()[0]);
        rig.wait(7);
    }
    let beside = world.board.exits(rig.world().player.to, None);
    assert!(
        beside
            .iter()
            .any(|&next| rig.world().board.thing(next) == Thing::Lock)
    );
}

#[test]
fn darkness_shows_straight_corridors_and_nothing_behind_a_wall() {
    let mut rig = begun(OLED, 19);
    rig.win(|rig, _| {
        let world = rig.world();
        if world.player.is_moving() || world.score.state == State::Won {
            return;
        }
        let (at, board) = (world.player.to, &world.board);
        let moves = distances(world, &[at], |cell| cell != world.exit);
        for cell in board.maze.cells().filter(|&cell| cell != world.exit) {
            let apart = |place: fn(Cell) -> u16| u32::from(place(cell).abs_diff(place(at)));
            let (across, down) = (apart(Cell::x), apart(Cell::y));
            if moves(cell) != across + down || across.max(down) > 6 {
                assert!(!board.is_lit(cell), "{cell} from {at}");
            } else if across.min(down) == 0 {
                assert!(board.is_lit(cell), "{cell} from {at}");
            }
        }
    });
}

#[test]
fn the_player_is_out_of_sight_in_the_middle_of_a_tunnel() {
    let (mut rig, mut tunnels) = (begun(TFT, 36), 0);
    rig.win(|rig, _| {
        let (grid, player) = (rig.world().board.maze.grid(), rig.world().player);
        let is_under = grid.passage(player.from, player.to) == Passage::Tunnel
            && player.spot(&grid).x.abs_diff(grid.center(player.cell()).x)
                + player.spot(&grid).y.abs_diff(grid.center(player.cell()).y)
                > 900;
        if is_under || !player.is_moving() {
            let (mut tile, context) = (Tile::new(), &rig.app.context);
            tile.begin(context.canvas.view.square(player.spot(&grid), 24), false);
            rig.play().paint(&mut tile, context);
            let is_over = rig.world().score.state == State::Won;
            assert!(is_over || tile.inks().contains(&Ink::ACTOR) != is_under);
            tunnels += u32::from(is_under);
        }
    });
    assert!(tunnels > 0);
}

#[test]
fn a_button_is_always_free_for_the_stairs() {
    for (seed, level) in (0..20).flat_map(|seed| (40..44).map(move |level| (seed, level))) {
        let mut rig = Rig::at_level(TFT, seed, level);
        rig.begin();
        let board = &rig.world().board;
        let exits = |cell| board.exits(cell, None).len();
        assert_eq!(
            board.maze.grid().cells().find(|&cell| exits(cell) > 4),
            None
        );
    }
}

#[test]
fn a_won_level_can_be_played_again_in_the_same_maze_and_later_ones_are_shut() {
    let mut rig = begun(TFT, 0);
    let walls = rig.world().board.maze.as_bytes().to_vec();
    rig.win(|_, _| {});
    let saved = rig.app.take_new_progress().unwrap().to_bytes();

    let mut rig = Rig::with(TFT, Screens::only(&[Screen::PLAY]), 99);
    rig.app.restore(Progress::from_bytes(&saved).unwrap());
    for button in [Button::Select, Button::Right, Button::Right, Button::Left] {
        rig.app.press(button);
    }
    rig.begin();
    assert_eq!(
        (rig.world().plan.number, rig.world().board.maze.as_bytes()),
        (0, &walls[..])
    );
}

#[test]
fn the_highest_levels_fit_their_buffers_on_any_display() {
    for size in [
        Size::new(0, 0),
        Size::new(1, 480),
        Size::new(800, 480),
        Size::new(4096, 64),
    ] {
        for level in (FLAT_RUN as u32 - 5..LEVELS).chain([u32::MAX]) {
            begun(size, level).win(|_, _| {});
        }
    }
}

/// A saved game's best times are for its own mazes, so a seed keeps its levels.
#[test]
fn a_seed_gives_the_levels_of_the_table() {
    let mut table = String::from("display\tlevel\tmaze\tthings\n");
    for (size, level) in STOCK
        .into_iter()
        .flat_map(|size| (0..LEVELS).map(move |level| (size, level)))
    {
        let mut rig = Rig::at_level(size, 7, level);
        rig.begin();
        let (world, crc) = (rig.world(), crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC));
        let maze: Vec<u8> = world
            .board
            .maze
            .pack(world.start, world.exit)
            .unwrap()
            .collect();
        let things: Vec<u8> = world
            .board
            .maze
            .cells()
            .map(|cell| world.board.thing(cell) as u8)
            .collect();
        let [maze, things] = [maze, things].map(|bytes| crc.checksum(&bytes));
        table += &format!(
            "{}x{}\t{}\t{maze:08x}\t{things:08x}\n",
            size.width,
            size.height,
            level + 1
        );
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/stored/seeds-game.tsv"
    );
    assert!(
        std::fs::read_to_string(path).is_ok_and(|stored| stored == table),
        "the table is now:\n{table}"
    );
}
