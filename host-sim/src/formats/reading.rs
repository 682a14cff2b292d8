//! What a reader makes of a file, and the choice between two readings of it.

use anyhow::{Error, Result};
use hedgerow_core::{Cell, Graph};

use super::original::Layout;
use crate::feedback::Feedback;
use crate::puzzle::{Ends, Puzzle};

/// What a command wants to know. Two readings that agree on it are as good as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Path,
    Regions,
    /// All of the maze.
    Maze,
    /// All of it, as a micromouse counts it.
    Contest,
}

pub struct Reading<'mask> {
    pub puzzle: Puzzle<'mask>,
    /// Where the cells lie in the file, if a path can be marked there.
    pub layout: Option<Layout>,
    pub(super) rival: Option<Rival>,
}

/// A second reading that the file does not rule out.
pub(super) struct Rival {
    pub puzzle: Puzzle<'static>,
    pub doubt: Doubt,
    /// Names the cause, and the flag that settles it.
    pub refusal: Error,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Which symbols are wall.
    Walls,
    /// The same, where the rival goes against custom, and so must be borne out to count.
    Custom,
    /// Whether spaces at the right are part of the maze.
    Margin,
}

impl<'mask> From<Puzzle<'mask>> for Reading<'mask> {
    fn from(puzzle: Puzzle<'mask>) -> Self {
        Self {
            puzzle,
            layout: None,
            rival: None,
        }
    }
}

impl Reading<'_> {
    /// Settles the ends, and then takes one reading or refuses both.
    pub(super) fn settle(
        mut self,
        ends: &Ends,
        question: Question,
        feedback: &dyn Feedback,
    ) -> Result<Self> {
        let mut note = self.puzzle.settle_ends(ends);
        if let Some(mut rival) = self.rival.take() {
            let rival_note = rival.puzzle.settle_ends(ends);
            let own = Trial::of(&self.puzzle, note.is_ok())?;
            let other = Trial::of(&rival.puzzle, rival_note.is_ok())?;
            let agree = match question {
                Question::Path => own.path == other.path,
                Question::Regions => own.regions == other.regions,
                Question::Maze | Question::Contest => {
                    rival.doubt == Doubt::Margin
                        && own.path == other.path
                        && own.regions == other.regions
                }
            };
            let is_inverse = rival.doubt == Doubt::Custom;
            if is_inverse && own.path.is_none() && other.is_solved() {
                (self.puzzle, note) = (rival.puzzle, rival_note);
            } else if note.is_ok() && !agree && !(is_inverse && own.outweighs(&other)) {
                return Err(rival.refusal);
            }
        }
        if let Some(note) = note?.filter(|_| question != Question::Regions) {
            feedback.note(&note);
        }
        Ok(self)
    }
}

/// How well a reading does as a maze.
struct Trial {
    /// `None` unless it has both ends on its floor, and empty if nothing joins them.
    path: Option<Vec<Cell>>,
    regions: u32,
    floor: usize,
}

impl Trial {
    fn of(puzzle: &Puzzle<'_>, takes_the_flags: bool) -> Result<Self> {
        let start = puzzle.required_start().ok().filter(|_| takes_the_flags);
        Ok(Self {
            path: start
                .map(|start| puzzle.map.shortest_path(start, &puzzle.goals))
                .transpose()?,
            regions: puzzle.map.count_regions()?,
            floor: puzzle.map.cells().count(),
        })
    }

    fn is_solved(&self) -> bool {
        self.path.as_ref().is_some_and(|path| !path.is_empty())
    }

    /// A maze's ends are joined and, failing any, its floor hangs together.
    fn outweighs(&self, other: &Self) -> bool {
        let is_more_whole = (self.regions, other.floor) < (other.regions, self.floor);
        !other.is_solved() && (self.path.is_some() || is_more_whole)
    }
}
