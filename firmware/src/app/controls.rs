//! Driving the app with fewer than its five buttons, or with a finger.

use core::fmt;

use embedded_graphics::prelude::*;

use super::App;
use super::context::{Manner, Mode};
use super::screens::ActiveScreen;
use super::screens::play::{Phase, Play};
use crate::Button::{self, Down, Left, Right, Select, Up};
use crate::clock::frames;
use crate::game::World;
use crate::input::Gesture;

/// A direction that comes sooner than this after a level's end was meant for the maze.
const SETTLING_FRAMES: u32 = frames(400);

/// What a board has to drive the app with. An image holds the code of only those that it names.
///
/// `docs/play.md` says what each button does on each screen.
#[derive(Clone, Copy)]
pub struct Controls {
    /// Acts on a button, which may be repeating.
    pub(super) act: fn(&mut App, Button, bool),
    pub(super) manner: &'static Manner,
}

impl Controls {
    /// Four directions and Select, or a [`Stick`](crate::Stick) that can be pushed in. The default.
    pub const FIVE_BUTTONS: Self = Self {
        act: App::act_on,
        manner: &Manner::BUTTONS,
    };

    /// The four directions alone, or a [`Stick`](crate::Stick) that cannot be pushed in.
    pub const FOUR_BUTTONS: Self = Self {
        act: with_four,
        manner: &Manner {
            start: "Down",
            more: "Right",
            ..Manner::BUTTONS
        },
    };

    /// [`Down`](Button::Down) goes to the next choice, and [`Select`](Button::Select) takes it.
    pub const TWO_BUTTONS: Self = Self {
        act: with_two,
        manner: &Manner {
            back: "Hold Down",
            is_aimed: true,
            ..Manner::BUTTONS
        },
    };

    /// As [`FIVE_BUTTONS`](Self::FIVE_BUTTONS), but the cards ask for [a tap](App::touch).
    pub const TOUCH: Self = Self {
        act: App::act_on,
        manner: &Manner {
            start: "Tap",
            more: "Tap",
            ..Manner::BUTTONS
        },
    };
}

impl fmt::Debug for Controls {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Controls").finish_non_exhaustive()
    }
}

/// A direction that a screen can spare stands for Select. A maze can spare only one that is walled.
fn with_four(app: &mut App, button: Button, is_repeat: bool) {
    let (mode, is_long) = (app.context.mode, app.context.holding.is_long());
    let is_select = match game(&mut app.active, mode).map(|play| (play.phase, play)) {
        Some((Phase::Playing, play)) => is_repeat && is_long && play.is_pushing_at_a_wall(),
        _ if is_repeat => false,
        Some((Phase::Card, _)) => button == Down,
        Some((Phase::Paused(_) | Phase::Over(SETTLING_FRAMES..), _)) => button == Right,
        Some(_) => false,
        None => mode == Mode::Interactive && button == Up,
    };
    if is_select {
        app.context.holding.stop_repeating();
        app.act_on(Select, false);
    } else if button != Select {
        app.act_on(button, is_repeat);
    }
}

/// Only Play needs more than Down and Select. There a long Down goes back, or pauses.
fn with_two(app: &mut App, button: Button, is_repeat: bool) {
    let (mode, is_long) = (app.context.mode, app.context.holding.is_long());
    let Some(play) = game(&mut app.active, mode) else {
        if matches!(button, Down | Select) {
            app.act_on(button, is_repeat);
        }
        return;
    };
    match (play.phase, button) {
        (_, Up | Left | Right) => {}
        (_, Down) if is_repeat && !is_long => {}
        (Phase::Card, Down) if is_repeat => app.act_on(Up, false),
        // From the first level, round to the latest.
        (Phase::Card, Down) if play.is_first_level() => app.show(app.chosen, mode),
        (Phase::Card, Down) => app.act_on(Left, false),
        (Phase::Playing, Down) if is_repeat => app.act_on(Select, false),
        (Phase::Playing, Down) => play.steer(&mut app.context, &World::aim_at_next),
        (Phase::Playing, Select) => play.steer(&mut app.context, &|world| world.press(Select)),
        _ => app.act_on(button, is_repeat),
    }
}

/// Play, if somebody is playing it.
fn game(active: &mut ActiveScreen, mode: Mode) -> Option<&mut Play> {
    match active {
        ActiveScreen::Play(play) if mode == Mode::Interactive => Some(play),
        _ => None,
    }
}

impl App {
    /// Says where a finger is on the display, or that none is. Call it with each reading of a touch screen.
    ///
    /// A swipe is a direction, which is held until the finger turns or lifts. A tap on a line of a
    /// menu takes that line, and any other tap is Select.
    pub fn touch(&mut self, place: Option<Point>) {
        let layout = self.context.layout;
        let swipe = (layout.width.min(layout.height) / 12).max(5) as u32;
        let held = self.finger.direction;
        let Some(gesture) = self.finger.sample(place, swipe) else {
            return;
        };
        held.into_iter().for_each(|button| self.release(button));
        match gesture {
            Gesture::Tap(place) => self.tap(place),
            Gesture::Swipe(button) => self.hold(button),
            Gesture::Lift => {}
        }
    }

    fn tap(&mut self, place: Point) {
        self.wake();
        self.idle_frames = 0;
        let mode = self.context.mode;
        if mode == Mode::Preview {
            let entry = self.context.menu.entry_at(place);
            return self.show(entry.unwrap_or(self.chosen), Mode::Interactive);
        }
        let play = game(&mut self.active, mode);
        let button = play.map_or(Select, |play| play.aim_tap(place, &self.context));
        self.act_on(button, false);
    }
}
