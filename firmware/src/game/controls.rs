//! From taps and a held button to the player's next cell.

use hedgerow_core::Cell;
use hedgerow_core::layout::AnyLayout;

use super::board::{Exits, only};
use super::steering::{Way, leads, steer};
use super::walker::Walker;
use crate::Button;
use crate::clock::frames;

/// A press may come this many cells before its turning.
const EARLY_CELLS: u32 = 2;
/// One finger takes up to this long to get from one button to the next.
const CHANGE_FRAMES: u32 = frames(240);

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// A press that waits for the end of the step. Select stands for the way that is aimed at.
    tap: Option<Button>,
    /// Whether that press came before its turning, so that it must not turn the player round.
    is_early: bool,
    /// Whether the player has stopped in a corridor, where a press that goes on would start a run.
    pub may_run: bool,
    /// Whether the last press met a wall, and moved nobody.
    pub is_blocked: bool,
    /// Two cells between which the next button chooses.
    pub fork: Option<[Cell; 2]>,
    pub rest_frames: u32,
    /// How many exits the aim has been moved on by, in this cell.
    pub turns: usize,
}

impl Controls {
    pub fn press(&mut self, button: Button) {
        self.tap = Some(button);
        (self.is_early, self.may_run, self.is_blocked) = (false, false, false);
    }

    /// Whether the player is pressing faster than they walk.
    pub fn is_hurried(&self) -> bool {
        self.tap.is_some() && !self.is_early
    }

    /// The exit that is aimed at. The way back comes last.
    pub fn aim(&self, player: &Walker, exits: &[Cell]) -> Option<Cell> {
        let back = exits.iter().position(|&next| next == player.from);
        let nth = (back.map_or(0, |nth| nth + 1) + self.turns).checked_rem(exits.len())?;
        exits.get(nth).copied()
    }

    /// Where to go from the end of a step. One who `is_running` follows a corridor by themselves.
    pub fn choose(
        &mut self,
        grid: &AnyLayout<'_>,
        player: &Walker,
        exits_of: &dyn Fn(Cell) -> Exits,
        is_running: bool,
    ) -> Option<Cell> {
        let (exits, onward) = (
            exits_of(player.to),
            onward(exits_of, player.from, player.to),
        );
        let (tap, was_early) = (self.tap.take(), self.is_early);
        self.may_run = tap.is_none() && !is_running && onward.len() == 1;
        let mut goes_on = is_running;
        match tap {
            // A press in mid-step was not aimed at any branch of a junction.
            Some(Button::Select) if self.rest_frames == 0 && onward.len() != 1 => return None,
            Some(Button::Select) => return self.aim(player, &exits),
            Some(button) => {
                let exits = if was_early { &onward } else { &exits };
                match steer(grid, player.to, exits, self.fork.take(), button) {
                    Way::To(next) => return Some(next),
                    Way::Fork(pair) => {
                        self.fork = Some(pair);
                        return None;
                    }
                    Way::Blocked => {}
                }
                goes_on |= self.rest_frames <= CHANGE_FRAMES
                    && is_turning_ahead(grid, player, exits_of, button);
            }
            None => {}
        }
        match onward[..] {
            [next] if goes_on => {
                (self.tap, self.is_early) = (tap, true);
                Some(next)
            }
            _ => {
                self.is_blocked = tap.is_some() && !was_early;
                None
            }
        }
    }
}

#[inline(never)]
fn onward(exits_of: &dyn Fn(Cell) -> Exits, from: Cell, to: Cell) -> Exits {
    only(&exits_of(to), &|next| next != from)
}

/// Whether the corridor that the player is going along soon has a turning that `button` takes.
fn is_turning_ahead(
    grid: &AnyLayout<'_>,
    player: &Walker,
    exits_of: &dyn Fn(Cell) -> Exits,
    button: Button,
) -> bool {
    let Walker { from, mut to, .. } = *player;
    // One more press the same way is one too many, and no turn.
    if from == to || leads(grid, from, to, button) {
        return false;
    }
    let mut ways = onward(exits_of, from, to);
    for _ in 0..EARLY_CELLS {
        match ways[..] {
            [next] if !leads(grid, next, to, button) => {
                (ways, to) = (onward(exits_of, to, next), next);
            }
            _ => return false,
        }
        if steer(grid, to, &ways, None, button) != Way::Blocked {
            return true;
        }
    }
    false
}
