//! The whole app by each kind of control, with presses that take as long as a hand's.

use hedgerow_core::Cell;

use super::*;
use crate::Button::{Down, Left, Right, Select, Up};
use crate::Stick;
use crate::app::screens::play::{Choice, Phase};
use crate::game::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// Presses that take no time.
    Five,
    Four,
    Two,
    /// One that cannot be pushed in, with noisy readings.
    Stick,
    Finger,
}

impl Hand {
    pub const FEWER: [Self; 4] = [Self::Four, Self::Two, Self::Stick, Self::Finger];

    fn controls(self) -> Controls {
        match self {
            Self::Five => Controls::FIVE_BUTTONS,
            Self::Four | Self::Stick => Controls::FOUR_BUTTONS,
            Self::Two => Controls::TWO_BUTTONS,
            Self::Finger => Controls::TOUCH,
        }
    }
}

impl Rig {
    pub fn with_hand(mut self, hand: Hand) -> Self {
        self.hand = hand;
        self.app.set_controls(hand.controls());
        self
    }

    /// Works the control that stands for `button`, for so many frames.
    pub fn work(&mut self, button: Button, frames: u32) {
        let way = Point::from([(0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)][button as usize]);
        match self.hand {
            Hand::Five if frames == 1 => self.app.press(button),
            Hand::Five | Hand::Four | Hand::Two => {
                self.app.hold(button);
                self.wait(frames);
                self.app.release(button);
            }
            Hand::Stick => {
                let (mut stick, mut rng) = (Stick::new(1023), SeededRng::new(self.now.into()));
                let mut was_held = [false; 5];
                for lean in (0..frames).map(|_| 400).chain([0]) {
                    let mut read = |way: i32| (422 + way * lean + rng.below(180) as i32) as u16;
                    let held = stick.held(read(way.x), read(way.y), false);
                    for (button, change) in Button::ALL.into_iter().zip(was_held.iter().zip(held)) {
                        match change {
                            (false, true) => self.app.hold(button),
                            (true, false) => self.app.release(button),
                            _ => {}
                        }
                    }
                    was_held = held;
                    self.wait((lean > 0).into());
                }
            }
            Hand::Finger => {
                // Clear of every line that can be tapped, and drifting as it goes.
                let size = self.display.size();
                let start = Point::new(size.width as i32 - 1, size.height as i32 * 5 / 8);
                self.app.touch(Some(start));
                self.app.touch(Some(start + way * 30 + Point::new(-2, 3)));
                self.wait(frames);
                self.app.touch(None);
            }
        }
    }

    fn taps(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.work(button, 3);
            self.wait(3);
        }
    }

    /// Does Select's job, or works `stand_in` where there is no Select.
    pub fn select(&mut self, stand_in: Button) {
        let has_none = matches!(self.hand, Hand::Four | Hand::Stick);
        self.work(if has_none { stand_in } else { Select }, 1);
    }

    /// Sets out for `next`, and gives the buttons that did it.
    pub fn step_to(&mut self, next: Cell) -> Vec<Button> {
        let mut buttons = Vec::new();
        while self.hand == Hand::Two && self.world().aim() != Some(next) {
            if self.world().score.state == State::Caught {
                return buttons;
            }
            assert!(buttons.len() < 6, "{next} cannot be aimed at");
            self.work(Down, 1);
            buttons.push(Down);
        }
        let last = match self.hand {
            Hand::Two => vec![Select],
            _ => self.buttons_to(next),
        };
        last.iter().for_each(|&button| self.work(button, 1));
        [buttons, last].concat()
    }

    fn place(&self) -> (Entry, Mode) {
        (self.entry(), self.app.context.mode)
    }
}

#[test]
fn a_bot_wins_play_with_each_kind_of_control() {
    for (seed, hand) in (20..).zip(Hand::FEWER) {
        for size in [OLED, TFT] {
            let mut rig = Rig::at_level(size, seed, 0).with_hand(hand);
            for level in 0..49 {
                rig.begin();
                rig.win(|_, _| {});
                assert!(rig.world().stars()[1], "{hand:?} left a gem in {level}");
                rig.wait(frames(500));
                rig.select(Right);
                assert_eq!(rig.play().phase, Phase::Card);
            }
            assert_eq!(rig.app.progress().levels_won(), 49);
        }
    }
}

#[test]
fn every_screen_opens_goes_on_and_closes_with_each_kind_of_control() {
    for hand in Hand::FEWER {
        let mut rig = Rig::new(TFT).with_hand(hand);
        for entry in Screens::ALL.0.iter().map(|screen| screen.entry) {
            rig.select(Right);
            assert_eq!(rig.place(), (entry, Mode::Interactive), "{hand:?}");
            if entry == Entry::Play {
                let back = if hand == Hand::Two { Down } else { Up };
                rig.work(back, frames(1500));
            } else {
                if entry != Entry::TestCard {
                    rig.taps(&[Down]);
                    assert_eq!(rig.app.rounds[entry as usize], 1);
                }
                rig.select(Up);
            }
            assert_eq!(rig.place(), (entry, Mode::Preview), "{hand:?}");
            rig.taps(&[Down]);
        }
    }
}

#[test]
fn a_level_is_chosen_paused_hinted_and_left_with_each_kind_of_control() {
    for hand in Hand::FEWER {
        let mut rig = Rig::at_level(OLED, 7, 2).with_hand(hand);
        match hand {
            Hand::Two => rig.taps(&[Down; 4]),
            _ => rig.taps(&[Left, Left, Right]),
        }
        rig.begin();
        assert_eq!(rig.world().plan.number, 1, "{hand:?}");
        for choice in [Choice::Hint, Choice::Quit] {
            // The start is in the top left corner.
            match hand {
                Hand::Finger => rig.taps(&[Select]),
                Hand::Two => rig.work(Down, frames(2000)),
                _ => rig.work(Left, frames(2000)),
            }
            rig.taps(&vec![Down; choice as usize]);
            assert_eq!(rig.play().phase, Phase::Paused(choice), "{hand:?}");
            rig.check_picture();
            assert_eq!(rig.world().score.hints, (choice == Choice::Quit).into());
            rig.select(Right);
        }
        assert_eq!(rig.place(), (Entry::Play, Mode::Preview), "{hand:?}");
    }
}

#[test]
fn a_long_run_pauses_nothing_and_two_buttons_run_too() {
    for (hand, button) in [
        (Hand::Four, Right),
        (Hand::Finger, Right),
        (Hand::Two, Select),
    ] {
        let mut rig = in_a_corridor(hand);
        rig.work(button, frames(5000));
        rig.check_picture();
        let found = (rig.play().phase, rig.world().player.to.x());
        assert_eq!(found, (Phase::Playing, 6), "{hand:?}");
    }
}

#[test]
fn a_tap_takes_the_line_that_it_lands_on() {
    for size in [OLED, TFT, Size::new(128, 32), Size::new(135, 240)] {
        let mut rig = Rig::new(size);
        let mut progress = Progress::default();
        progress.add_win(3, 1, 1);
        rig.app.restore(progress);
        let tap = |rig: &mut Rig, words: &str, along: u32| {
            let texts = rig.texts();
            let text = texts.iter().find(|text| text.words.starts_with(words));
            let area = text.expect(words).area;
            let place = Size::new(area.size.width * along / 10, area.size.height / 2);
            rig.app.touch(Some(area.top_left + place));
            rig.app.touch(None);
        };
        if size.height == 32 {
            rig.app.press(Down);
        }
        tap(&mut rig, "Play", 5);
        tap(&mut rig, "< Level 5", 0);
        tap(&mut rig, "< Level 4", 0);
        tap(&mut rig, "< Level 3", 9);
        rig.begin();
        assert_eq!(rig.world().plan.number, 3);
        for line in ["Hint", "Quit"] {
            tap(&mut rig, "L", 0);
            assert_eq!(rig.world().score.hints, (line == "Quit").into());
            tap(&mut rig, line, 5);
        }
        assert_eq!(rig.place(), (Entry::Play, Mode::Preview));
    }
}
