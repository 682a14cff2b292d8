use std::collections::HashSet;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use hedgerow_core::{Algorithm, Grid, SeededRng, rand_core::Rng};

use super::*;
use crate::test_display::{TestDisplay, Unplugged};
use controls::Hand;

mod bot;
mod controls;
mod play;
mod steering;
mod text;

const OLED: Size = Size::new(128, 64);
const TFT: Size = Size::new(240, 240);
/// Only the round display has this size in these tests.
const ROUND: Size = Size::new(242, 242);

struct Rig {
    app: App,
    display: TestDisplay<Rgb888>,
    theme: Theme<Rgb888>,
    now: u32,
    hand: controls::Hand,
}

impl Rig {
    fn new(size: Size) -> Self {
        Self::with(size, Screens::ALL, 7)
    }

    fn with(size: Size, screens: Screens, seed: u64) -> Self {
        let theme = if size == OLED {
            Theme::mono(Rgb888::BLACK, Rgb888::WHITE)
        } else {
            Theme::color()
        };
        let shape = if size == ROUND {
            DisplayShape::Round
        } else {
            DisplayShape::Rectangle
        };
        let mut app = App::with_screens(size, shape, screens, seed);
        app.tick(0);
        Self {
            app,
            display: TestDisplay::new(size),
            theme,
            now: 0,
            hand: controls::Hand::Five,
        }
    }

    fn open(size: Size, entry: Entry) -> Self {
        let mut rig = Self::new(size);
        (0..entry as usize).for_each(|_| rig.app.press(Button::Down));
        rig.app.press(Button::Select);
        rig
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now = self.now.wrapping_add(App::FRAME_MS);
            self.app.tick(self.now);
        }
    }

    /// Gives the number of pixels that were sent.
    fn draw(&mut self) -> usize {
        self.app.draw(&mut self.display, &self.theme).unwrap();
        std::mem::take(&mut self.display.pixels_sent)
    }

    /// Checks that drawing only the changes has given what a full redraw gives.
    #[track_caller]
    fn check_picture(&mut self) {
        self.draw();
        let patched = self.display.pixels.clone();
        self.app.invalidate();
        assert_eq!(self.draw(), patched.len());
        let width = self.display.size().width as usize;
        let stale: Vec<_> = (0..patched.len())
            .filter(|&nth| patched[nth] != self.display.pixels[nth])
            .map(|nth| (nth % width, nth / width))
            .take(8)
            .collect();
        assert!(
            stale.is_empty(),
            "{:?} at {} ms on {} left {stale:?} in {:?}",
            self.app,
            self.now,
            self.display.size(),
            self.app.context.canvas.grid(),
        );
    }

    fn entry(&self) -> Entry {
        self.app.screen().unwrap().entry
    }

    fn press_at_random(&mut self, rng: &mut SeededRng) {
        // Select is rare, so that screens get to run.
        let choice = rng.next_u32() as usize % 41;
        self.app.press(if choice == 40 {
            Button::Select
        } else {
            Button::ALL[choice % 4]
        });
    }
}

/// In a level that begins with a corridor of six moves along its top, which ends at a junction with a way down.
fn in_a_corridor(hand: Hand) -> Rig {
    let mut rig = Rig::at_level(OLED, 7, 3).with_hand(hand);
    rig.begin();
    let ActiveScreen::Play(play) = &mut rig.app.active else {
        unreachable!()
    };
    play.steer(&mut rig.app.context, &|world| {
        for x in 0..=6 {
            let (maze, cell) = (&mut world.board.maze, (x, 0).into());
            maze.set_open(cell, (x + 1, 0).into(), true).unwrap();
            maze.set_open(cell, (x, 1).into(), x == 6).unwrap();
        }
    });
    rig
}

fn begun(size: Size, level: u32) -> Rig {
    let mut rig = Rig::at_level(size, 7, level);
    rig.begin();
    rig
}

#[test]
fn the_tour_shows_every_demo_and_redraws_only_what_changed() {
    for size in [OLED, TFT] {
        let mut rig = Rig::new(size);
        let (mut seen, mut sent, frames) = (Vec::new(), 0, frames(240_000));
        for frame in 0..frames {
            rig.wait(1);
            sent += rig.draw();
            if frame % 47 == 0 {
                rig.check_picture();
            }
            if rig.app.context.mode == Mode::Tour && seen.last() != Some(&rig.entry()) {
                seen.push(rig.entry());
            }
        }
        assert_eq!(seen[..2 * TOUR.len()], TOUR.repeat(2));
        assert!(
            sent / (frames as usize) < rig.display.pixels.len() / 10,
            "{sent} pixels"
        );

        rig.app.press(Button::Left);
        assert_eq!(rig.app.context.mode, Mode::Preview);
    }
}

#[test]
fn the_button_that_ends_the_tour_goes_on_from_the_menus_choice() {
    for (button, entry) in [
        (Button::Down, Entry::Garden),
        (Button::Up, Entry::Watch),
        (Button::Select, Entry::Play),
    ] {
        let mut rig = Rig::new(OLED);
        rig.app.press(Button::Down);
        rig.wait(frames(40_000));
        assert_eq!(rig.app.context.mode, Mode::Tour);
        rig.app.hold(button);
        rig.wait(frames(600));
        assert_eq!((rig.entry(), rig.app.context.mode), (entry, Mode::Preview));
    }
}

#[test]
fn watch_goes_through_every_algorithm_on_every_grid_that_it_suits() {
    let mut rig = Rig::open(TFT, Entry::Watch);
    let mut seen = HashSet::new();
    // The four kinds of grid, and three layouts.
    for round in 0..(Algorithm::ALL.len() * 7) as u32 {
        while rig.app.rounds[Entry::Watch as usize] == round {
            let ActiveScreen::Watch(watch) = &rig.app.active else {
                panic!("not in Watch")
            };
            let grid = rig.app.context.canvas.grid();
            let layout = (grid.is_woven(), grid.floors(), grid.is_wrapped());
            seen.insert((watch.recipe.algorithm, grid.kind(), layout));
            rig.app.idle_frames = 0;
            rig.wait(1);
        }
    }
    assert_eq!(seen.len(), Algorithm::ALL.len() + 7 * 6);
}

#[test]
fn watch_redraws_all_that_changes_in_each_layout() {
    for (size, round) in [OLED, TFT]
        .into_iter()
        .flat_map(|size| (4..7).map(move |round| (size, round)))
    {
        let mut rig = Rig::open(size, Entry::Watch);
        (0..round).for_each(|_| rig.app.press(Button::Right));
        assert!(!rig.app.context.canvas.grid().is_flat());
        while rig.app.rounds[Entry::Watch as usize] == round {
            rig.wait(if size == OLED { 1 } else { 7 });
            rig.check_picture();
        }
    }
}

#[test]
fn an_app_with_some_screens_tours_only_those() {
    for screens in [
        Screens::only(&[Screen::PLAY]),
        Screens::only(&[Screen::TEST_CARD]),
        Screens::only(&[Screen::GARDEN, Screen::PLAY]),
    ] {
        let (mut rig, mut rng) = (Rig::with(OLED, screens, 7), SeededRng::new(3));
        rig.wait(frames(60_000));
        let has_demo = screens.0.iter().any(|screen| TOUR.contains(&screen.entry));
        assert_eq!(rig.app.context.mode == Mode::Tour, has_demo);
        for _ in 0..200 {
            rig.press_at_random(&mut rng);
            rig.wait(3);
            rig.check_picture();
        }
    }
}

#[test]
fn a_held_direction_repeats_in_the_menu_and_select_does_not() {
    let mut rig = Rig::new(OLED);
    rig.app.hold(Button::Down);
    rig.wait(frames(520));
    rig.app.release(Button::Down);
    rig.wait(frames(500));
    rig.app.hold(Button::Select);
    rig.wait(frames(2000));
    assert_eq!(
        (rig.entry(), rig.app.context.mode),
        (Entry::TestCard, Mode::Interactive)
    );
}

#[test]
fn it_survives_a_million_random_presses_and_ticks() {
    let (mut rig, mut rng) = (Rig::new(OLED), SeededRng::new(1));
    let mut opened = [false; Screens::MOST];
    for press in 0..1_000_000 {
        if press % 50_000 == 0 {
            rig = rig.with_hand(controls::Hand::FEWER[press / 50_000 % 4]);
        }
        rig.press_at_random(&mut rng);
        let mut place = || [i32::MIN, 3, 20, 40, 60, 90, i32::MAX][rng.below(7) as usize];
        rig.app
            .touch((press % 61 < 2).then(|| Point::new(place(), place())));
        // Now and then the clock leaps, and so it wraps round too.
        rig.now = rig
            .now
            .wrapping_add(rng.next_u32() >> if press % 1000 == 0 { 0 } else { 26 });
        rig.app.tick(rig.now);
        opened[rig.entry() as usize] |= rig.app.context.mode == Mode::Interactive;
        match press % 5000 {
            0..20 => _ = rig.draw(),
            20 => rig.check_picture(),
            _ => {}
        }
    }
    assert_eq!(opened, [true; _]);
}

#[test]
fn a_clock_that_wraps_round_changes_nothing() {
    let pictures = [0, 0_u32.wrapping_sub(1016)].map(|start| {
        let mut rig = Rig::open(OLED, Entry::Watch);
        rig.now = start;
        rig.app.last_frame_ms = Some(start);
        rig.wait(100);
        rig.draw();
        rig.display.pixels
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn every_screen_fills_any_display_and_stays_inside_it() {
    let sizes = [
        (0, 0),
        (1, 1),
        (2, 9),
        (1, 480),
        (800, 1),
        (17, 13),
        (64, 48),
        (128, 32),
        (84, 48),
        (135, 240),
        (239, 239),
        (242, 242),
        (320, 240),
        (800, 480),
    ];
    let mut rng = SeededRng::new(2);
    for (width, height) in sizes {
        let mut rig = Rig::new(Size::new(width, height));
        for stop in 0..60 {
            if stop < 30 {
                rig.wait(211);
            } else {
                (0..20).for_each(|_| rig.press_at_random(&mut rng));
                rig.wait(9);
            }
            if width * height < 100_000 || stop % 4 == 0 {
                rig.check_picture();
            }
        }
        assert!(rig.display.pixels.iter().all(Option::is_some));
    }
}

#[test]
fn a_round_display_loses_nothing_but_background() {
    let (mut rig, theme) = (Rig::new(ROUND), Theme::<Rgb888>::color());
    let backgrounds =
        [crate::paint::Ink::GROUND, crate::paint::Ink::BAR].map(|ink| Some(theme.color_of(ink)));
    // The menu, and then a whole tour.
    for _ in 0..100 {
        rig.wait(frames(1000));
        rig.draw();
        for (point, pixel) in rig.display.bounding_box().points().zip(&rig.display.pixels) {
            let from_middle = point * 2 + Point::new_equal(1) - ROUND;
            let is_seen =
                from_middle.x.pow(2) + from_middle.y.pow(2) <= (ROUND.width as i32).pow(2);
            assert!(
                is_seen || backgrounds.contains(pixel),
                "{:?} at {point}",
                rig.app
            );
        }
    }
}

#[test]
fn after_an_error_at_any_call_the_next_draw_is_whole() {
    let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
    for calls in 0..4 {
        let (mut app, mut display) = (App::new(OLED, 7), TestDisplay::new(OLED));
        display.calls_left = Some(calls);
        assert_eq!(app.draw(&mut display, &theme), Err(Unplugged));
        display.init().unwrap();
        app.draw(&mut display, &theme).unwrap();
        assert!(display.pixels.iter().all(Option::is_some));
    }
}
