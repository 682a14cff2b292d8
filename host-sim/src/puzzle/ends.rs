//! Settling the start and the goals: from the flags, else the file's marks, else its gaps.

use anyhow::{Result, bail, ensure};
use hedgerow_core::mouse::{Position, center_goals};
use hedgerow_core::{Cell, Graph};

use super::{Map, Place, Puzzle};
use crate::feedback::Feedback;

/// A note lists no more cells than this.
const MOST_NAMED: usize = 4;

/// The flags that move a file's start and goal.
#[derive(clap::Args, Debug, Default)]
pub struct Ends {
    /// Start here instead, in the file's own coordinates; a third number is the floor
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    pub start: Option<Place>,

    /// End here instead, in the file's own coordinates; a third number is the floor
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    pub goal: Option<Place>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fallback {
    None,
    /// The middle of each gap in the border.
    Gaps(Vec<Cell>),
    /// The bottom left corner, and the centre.
    Contest,
    /// Nothing, since the file's marks are at odds; this says how.
    Unclear(String),
}

impl Puzzle<'_> {
    /// Applies `--start` and `--goal`. Gives a note on any end that is neither given nor marked.
    pub fn settle_ends(&mut self, flags: &Ends) -> Result<Option<String>> {
        let cell = |role, place: Place| {
            ensure!(
                !matches!(self.map, Map::Garden(_)),
                "a garden has no {role}"
            );
            let cell = self.coordinates.cell_on(role, place, self.layout())?;
            ensure!(
                self.map.contains(cell),
                "the {role} {} is on a wall",
                self.name(cell)
            );
            Ok(cell)
        };
        let start = flags.start.map(|place| cell("start", place)).transpose()?;
        if let Some(goal) = flags.goal {
            self.goals = vec![cell("goal", goal)?];
        }
        self.start = start.or(self.start);

        let lacked = (self.start.is_none(), self.goals.is_empty());
        let Some((reason, start)) = self.fall_back().zip(self.start).filter(|_| self.has_ends())
        else {
            return Ok(None);
        };
        let (start, goals) = (self.name(start), self.names(&self.goals));
        let (ends, flags) = match lacked {
            (true, true) => (
                format!("the start is {start} and the goal {goals}"),
                "--start and --goal",
            ),
            (true, false) => (format!("the start is {start}"), "--start"),
            (false, true) => (format!("the goal is {goals}"), "--goal"),
            (false, false) => return Ok(None),
        };
        Ok(Some(format!("{ends}, {reason}; for others, give {flags}")))
    }

    /// Fills in the missing ends if it can, and gives the grounds.
    pub(super) fn fall_back(&mut self) -> Option<&'static str> {
        match &self.fallback {
            Fallback::Contest => {
                let frame = self.frame();
                self.start.get_or_insert(Position::new(0, 0).to_cell(frame));
                if self.goals.is_empty() {
                    self.goals
                        .extend(center_goals(frame).map(|goal| goal.to_cell(frame)));
                }
                Some("as in a micromouse contest")
            }
            Fallback::Gaps(gaps) => {
                match (self.start, &self.goals[..], &gaps[..]) {
                    (None, [], &[start, goal]) => {
                        (self.start, self.goals) = (Some(start), vec![goal])
                    }
                    (Some(start), [], _) => self.goals = gaps_away_from(start, gaps),
                    (None, &[goal, ..], _) => {
                        if let [start] = gaps_away_from(goal, gaps)[..] {
                            self.start = Some(start);
                        }
                    }
                    _ => {}
                }
                Some("where the border is open")
            }
            Fallback::None | Fallback::Unclear(_) => None,
        }
    }

    fn names(&self, cells: &[Cell]) -> String {
        let names: Vec<String> = cells
            .iter()
            .take(MOST_NAMED)
            .map(|&cell| self.name(cell).to_string())
            .collect();
        names.join(" or ")
            + if cells.len() > MOST_NAMED {
                " or others"
            } else {
                ""
            }
    }

    /// The start, if there is one, and the goals.
    pub fn ends(&self) -> impl Iterator<Item = Cell> {
        self.start.iter().chain(&self.goals).copied()
    }

    pub fn has_ends(&self) -> bool {
        self.start.is_some() && !self.goals.is_empty()
    }

    /// The start, or an error that says which end is missing and how to give it.
    pub fn required_start(&self) -> Result<Cell> {
        let (missing, flags) = match (self.start, &self.map) {
            (_, Map::Garden(_)) => {
                bail!("this is a garden, which has no start or goal: try `hedgerow regions`")
            }
            (Some(start), _) if self.has_ends() => return Ok(start),
            (Some(_), _) => ("goal", "--goal X,Y"),
            (None, _) if self.goals.is_empty() => ("start and goal", "--start X,Y and --goal X,Y"),
            (None, _) => ("start", "--start X,Y"),
        };
        let (first, last) = (self.map.cells().next(), self.map.cells().last());
        let hint = match (&self.fallback, first.zip(last)) {
            (Fallback::Unclear(fault), _) => bail!("{fault}: give {flags}"),
            (Fallback::Gaps(gaps), _) if !gaps.is_empty() => {
                format!("; the border is open at {}", self.names(gaps))
            }
            (_, Some((first, last))) => format!(
                "; its cells run from {} to {}",
                self.name(first),
                self.name(last)
            ),
            _ => String::new(),
        };
        bail!("this file names no {missing}: give {flags}{hint}")
    }

    /// The start, once it is certain that a search can begin there and has somewhere to go.
    /// A mouse matrix may have its start on a blocked tile.
    pub fn enter(&mut self, feedback: &dyn Feedback) -> Result<Cell> {
        let start = self.required_start()?;
        let name = self.name(start);
        if let Map::Tiles(tiles) = &mut self.map
            && !tiles.contains(start)
        {
            feedback.warning(&format_args!(
                "the start {name} is blocked; entering it anyway"
            ));
            tiles.set_blocked(start, false)?;
        }
        Ok(start)
    }
}

/// The gaps other than the one at which `end` stands, unless there is no other.
fn gaps_away_from(end: Cell, gaps: &[Cell]) -> Vec<Cell> {
    let is_away = |gap: &Cell| *gap != end && gap.direction_to(end).is_none();
    let away: Vec<Cell> = gaps.iter().copied().filter(is_away).collect();
    if away.is_empty() {
        return gaps.iter().copied().filter(|&gap| gap != end).collect();
    }
    away
}
