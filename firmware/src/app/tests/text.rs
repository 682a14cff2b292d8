//! No word is cut, covered or left out, on any display that a ready-made image can drive.

use super::controls::Hand;
use super::*;
use crate::app::screens::play::Phase;
use crate::area::overlap;
use crate::paint::written::{self, Text};
use crate::wiring::Display;

/// Every known display, each way up that `hedgerow uf2` allows.
fn displays() -> Vec<(Size, DisplayShape)> {
    let turned = |display: Display| [0, 1].map(|turns| Display { turns, ..display });
    let all = Display::KNOWN.into_iter().flat_map(turned);
    let all: HashSet<_> = all
        .map(|display| (display.size(), display.shape()))
        .collect();
    let is_allowed = |(size, _): &(Size, _)| size.width >= Display::LEAST_WIDTH;
    all.into_iter().filter(is_allowed).collect()
}

impl Rig {
    fn shaped((size, shape): (Size, DisplayShape)) -> Self {
        let mut rig = Self::new(size);
        rig.app = App::with_screens(size, shape, Screens::ALL, 7);
        rig
    }

    pub fn texts(&mut self) -> Vec<Text> {
        self.app.invalidate();
        written::during(|| while self.app.next_patch(&self.theme).is_some() {})
    }

    /// Checks that all text is whole, and that each of `wanted` is among it.
    #[track_caller]
    fn check_text(&mut self, wanted: &[&str]) {
        let (texts, size) = (self.texts(), self.display.size());
        let is_seen = |point: Point| {
            let from_middle = point * 2 + Point::new_equal(1) - size;
            !self.app.context.layout.is_round
                || from_middle.x.pow(2) + from_middle.y.pow(2) <= (size.width as i32).pow(2)
        };
        for (
            nth,
            Text {
                words,
                area,
                pixels_shown,
            },
        ) in texts.iter().enumerate()
        {
            let is_whole = *pixels_shown == area.size.width * area.size.height;
            assert!(
                is_whole && area.points().all(is_seen),
                "{words:?} is cut on {size}"
            );
            for other in &texts[..nth] {
                let is_clear = overlap(*area, other.area).is_zero_sized();
                assert!(is_clear, "{words:?} covers {:?} on {size}", other.words);
            }
        }
        if self.app.context.mode == Mode::Interactive && self.entry() == Entry::Play {
            let card = self.play().card(&self.app.context);
            let area = card.map(|card| card.area(&self.app.context));
            let is_inside = area.is_none_or(|area| overlap(area, self.app.context.area) == area);
            assert!(is_inside, "a card is cut on {size}: {texts:?}");
        }
        for word in wanted {
            let is_there = texts.iter().any(|text| text.words.contains(word));
            assert!(is_there, "{word:?} is missing on {size}: {texts:?}");
        }
    }
}

#[test]
fn the_menu_and_the_demonstrations_show_whole_words() {
    for display in displays() {
        let mut rig = Rig::shaped(display);
        for screen in Screens::ALL.0 {
            rig.check_text(&[screen.name]);
            rig.app.press(Button::Select);
            // Each algorithm's name, and a mouse to the end of its race.
            let (rounds, seconds) = match screen.entry {
                Entry::Watch => (Algorithm::ALL.len(), 9),
                Entry::Mouse => (1, 40),
                Entry::Garden => (1, 9),
                Entry::Play | Entry::TestCard => (1, 0),
            };
            for _ in 0..rounds {
                rig.check_text(&[]);
                for _ in 0..seconds / 3 {
                    rig.wait(frames(3000));
                    rig.check_text(&[]);
                }
                rig.app.run(&|_, _| Ok(Outcome::Next));
            }
            rig.app.run(&|_, _| Ok(Outcome::Leave));
            rig.app.press(Button::Down);
        }
    }
}

#[test]
fn play_shows_whole_words_and_every_prompt() {
    let mut progress = Progress::default();
    (0..120).for_each(|level| progress.add_win(level, 3, 16_383));
    for display in displays() {
        for (hand, start, more) in [
            (Hand::Five, "Select", "Select"),
            (Hand::Two, "Select", "Select"),
            (Hand::Four, "Down", "Right"),
            (Hand::Finger, "Tap", "Tap"),
        ] {
            let mut rig = Rig::shaped(display);
            rig.app.restore(progress.clone());
            rig.app.press(Button::Down);
            rig.app.press(Button::Select);
            let mut rig = rig.with_hand(hand);
            // Every lesson, and then a level with two keys to carry.
            let lessons = (0..37).filter(|_| hand == Hand::Five);
            for level in lessons.chain([120, 22]) {
                rig.app.rounds[Entry::Play as usize] = level;
                rig.app.start_round(0);
                rig.check_text(&[&(level + 1).to_string(), start]);
            }
            rig.begin();
            rig.app.act_on(Button::Select, false);
            rig.check_text(&["Resume", "Hint +5s", "Restart", "Quit"]);
            rig.app.act_on(Button::Select, false);
            // Slowly, so that the clock has three figures.
            rig.step_to(rig.world().exits()[0]);
            rig.wait(frames(101_000));
            let mut score = None;
            rig.win(|rig, _| {
                let now = Some((rig.world().score.gems, rig.world().score.keys));
                if std::mem::replace(&mut score, now) != now && rig.play().phase == Phase::Playing {
                    rig.check_text(&["/"]);
                }
            });
            rig.check_text(&["Every gem", "Par", more]);
        }
    }
}
