use std::collections::HashSet;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use hedgerow_core::{Algorithm, Graph, Grid, GridKind, SeededRng, rand_core::Rng, shortest_path};

use super::screens::play;
use super::steering::tests::buttons_to;
use super::*;
use crate::area::overlap;
use crate::test_display::{TestDisplay, Unplugged};

const OLED: Size = Size::new(128, 64);
const TFT: Size = Size::new(240, 240);
/// Only the round display has this size in these tests.
const ROUND: Size = Size::new(242, 242);

struct Rig {
    app: App,
    display: TestDisplay<Rgb888>,
    theme: Theme<Rgb888>,
    now: u32,
}

impl Rig {
    fn new(size: Size) -> Self {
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
        let mut app = App::with_shape(size, shape, 7);
        app.tick(0);
        Self {
            app,
            display: TestDisplay::new(size),
            theme,
            now: 0,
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
        assert!(
            patched == self.display.pixels,
            "{:?} at {} ms on {}",
            self.app,
            self.now,
            self.display.size()
        );
    }

    fn play(&self) -> &play::Play {
        let ActiveScreen::Play(play) = &self.app.active else {
            panic!("not in Play")
        };
        play
    }

    fn wait_for_level(&mut self) {
        while !matches!(self.play().phase, play::Phase::Walking(_)) {
            self.wait(1);
        }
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
            if rig.app.context.mode == Mode::Tour && seen.last() != Some(&rig.app.entry) {
                seen.push(rig.app.entry);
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
fn watch_goes_through_every_algorithm_on_every_grid_that_it_suits() {
    let mut rig = Rig::open(TFT, Entry::Watch);
    let mut seen = HashSet::new();
    for round in 0..(Algorithm::ALL.len() * GridKind::ALL.len()) as u32 {
        while rig.app.rounds[Entry::Watch as usize] == round {
            let ActiveScreen::Watch(watch) = &rig.app.active else {
                panic!("not in Watch")
            };
            seen.insert((watch.recipe.algorithm, rig.app.context.canvas.grid().kind()));
            rig.app.idle_frames = 0;
            rig.wait(1);
        }
    }
    assert_eq!(seen.len(), Algorithm::ALL.len() + 7 * 3);
}

#[test]
fn levels_grow_scroll_and_can_all_be_won() {
    for size in [
        OLED,
        TFT,
        ROUND,
        Size::new(128, 32),
        Size::new(239, 239),
        Size::new(135, 240),
    ] {
        let mut rig = Rig::open(size, Entry::Play);
        let (mut sizes, mut scrolled) = (Vec::new(), false);
        for level in 0..13 {
            assert_eq!(rig.app.rounds[Entry::Play as usize], level);
            rig.wait_for_level();
            let (maze, origin) = (
                rig.app.context.canvas.maze,
                rig.app.context.canvas.view.origin,
            );
            let (goal, mut scratch) = (maze.cells().last().unwrap(), [0; 256]);
            for next in shortest_path(&maze, rig.play().at, goal, &mut scratch)
                .unwrap()
                .unwrap()
                .skip(1)
            {
                for button in buttons_to(&maze, rig.play().at, next).unwrap() {
                    rig.app.press(button);
                    rig.draw();
                }
                rig.wait(8);
                let Context { canvas, area, .. } = &rig.app.context;
                let player = canvas.marker_area(next);
                assert_eq!((rig.play().at, overlap(player, *area)), (next, player));
                scrolled |= canvas.view.origin != origin;
                if (next.x() + next.y()) % 8 == 0 {
                    rig.check_picture();
                }
            }
            assert!(matches!(rig.play().phase, play::Phase::Won(_)));
            sizes.push(maze.cells().count());
            rig.app.press(Button::Select);
        }
        assert!(
            scrolled && sizes[0] >= 30 && sizes[0] < sizes[3] && sizes[3] < sizes[6],
            "{size}: {sizes:?}"
        );
    }
}

#[test]
fn a_player_who_follows_the_hints_wins() {
    let mut rig = Rig::open(OLED, Entry::Play);
    rig.wait_for_level();
    for _ in 0..10 {
        if matches!(rig.play().phase, play::Phase::Won(_)) {
            return;
        }
        rig.app.press(Button::Select);
        for next in rig.play().hint.clone() {
            rig.check_picture();
            rig.app
                .press(buttons_to(&rig.app.context.canvas.maze, rig.play().at, next).unwrap()[0]);
        }
    }
    panic!("the hints lead nowhere");
}

#[test]
fn it_survives_a_million_random_presses_and_ticks() {
    let (mut rig, mut rng) = (Rig::new(OLED), SeededRng::new(1));
    let mut opened = [false; Entry::ALL.len()];
    for press in 0..1_000_000 {
        rig.press_at_random(&mut rng);
        // Now and then the clock leaps, and so it wraps round too.
        rig.now = rig
            .now
            .wrapping_add(rng.next_u32() >> if press % 1000 == 0 { 0 } else { 26 });
        rig.app.tick(rig.now);
        opened[rig.app.entry as usize] |= rig.app.context.mode == Mode::Interactive;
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
fn the_highest_levels_still_fit_their_buffers() {
    for size in [
        Size::new(1, 1),
        OLED,
        TFT,
        Size::new(800, 480),
        Size::new(4096, 64),
    ] {
        for level in [30, 31, 32, u32::MAX] {
            let mut rig = Rig::open(size, Entry::Play);
            rig.app.rounds[Entry::Play as usize] = level;
            rig.app.start_round();
            rig.wait_for_level();
            assert!(rig.app.context.canvas.maze.cells().count() <= canvas::MOST_CELLS);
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
