//! A budget of moves, and being home within it.

use super::exploring::Aim;
use super::racer::Racer;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub(super) moves_left: Option<u32>,
    /// No less than the moves home by known passages. Each flood from home makes it exact.
    pub(super) moves_home: u32,
}

impl Clock {
    pub(super) const STOPPED: Self = Self {
        moves_left: None,
        moves_home: 0,
    };

    /// Whether one more move away from home could make the robot late.
    pub(super) fn is_tight(&self) -> bool {
        self.moves_left
            .is_some_and(|left| left < self.moves_home.saturating_add(2))
    }

    pub(super) fn tick(&mut self, is_homeward: bool) {
        self.moves_left = self.moves_left.map(|left| left.saturating_sub(1));
        self.moves_home = match is_homeward {
            true => self.moves_home.saturating_sub(1),
            false => self.moves_home.saturating_add(1),
        };
    }

    pub(super) fn take_back(&mut self) {
        self.moves_left = self.moves_left.map(|left| left.saturating_add(1));
        self.lose_way_home();
    }

    pub(super) fn lose_way_home(&mut self) {
        self.moves_home = u32::MAX;
    }
}

impl<S: AsRef<[u32]>> Racer<S> {
    /// What is left of the [budget](Self::set_moves_left), if there is one.
    pub fn moves_left(&self) -> Option<u32> {
        self.state.clock.moves_left
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// Gives the moves that the robot may still make, the way home included, or `None` for no limit.
    /// The racer then explores only what it has the moves for. It can be called at any time.
    pub fn set_moves_left(&mut self, moves: Option<u32>) {
        let before = core::mem::replace(&mut self.state.clock.moves_left, moves);
        if moves.unwrap_or(u32::MAX) > before.unwrap_or(u32::MAX) {
            self.state.plans.note_new_budget();
        }
    }

    /// The moves from the robot to the start by known passages, or `None` if they do not lead there.
    pub fn moves_home(&mut self) -> Option<u32> {
        let mut mind = self.mind();
        mind.flood(Aim::Home).then_some(mind.state.clock.moves_home)
    }
}
