//! Settling the start and the goals: from the flags, else the file's marks, else its gaps.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use hedgerow_core::mouse::{Position, center_goals};
use hedgerow_core::{Cell, Graph, Grid};

use super::{Map, Place, Puzzle};
use crate::feedback::Feedback;

/// A note lists no more cells than this.
const MOST_NAMED: usize = 4;

/// The flags that move a file's start and goal.
#[derive(clap::Args, Debug, Default)]
pub struct Ends {
    /// Start here instead, in the file's own coordinates; a third number is the floor
    #[arg(long, value_name = "A,B|centre", allow_hyphen_values = true)]
    pub start: Option<End>,

    /// End here instead, in the file's own coordinates; a third number is the floor
    #[arg(long, value_name = "A,B|centre", allow_hyphen_values = true)]
    pub goal: Option<End>,
}

#[derive(Clone, Copy, Debug)]
pub enum End {
    At(Place),
    Centre,
}

impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if matches!(&*text.trim().to_lowercase(), "centre" | "center" | "middle") {
            return Ok(Self::Centre);
        }
        text.parse().map(Self::At)
    }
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
        let cell = |role, end: End| {
            ensure!(
                !matches!(self.map, Map::Garden(_)),
                "a garden has no {role}"
            );
            let place = match end {
                End::At(place) => place,
                End::Centre => self.centre().context("this maze is all wall")?,
            };
            let cell = self.coordinates.cell_on(role, place, self.layout())?;
            ensure!(
                self.map.contains(cell),
                "the {role} {} is on a wall",
                self.name(cell)
            );
            Ok(cell)
        };
        let start = flags.start.map(|end| cell("start", end)).transpose()?;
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

    /// The open cell nearest to the middle, on no floor in particular.
    fn centre(&self) -> Option<Place> {
        let layout = self.layout();
        let cells = || self.map.cells().filter(|&cell| layout.floor_of(cell) == 0);
        let spot = |cell| {
            let spot = layout.center(cell);
            [spot.x, spot.y].map(i64::from)
        };
        let middle = |axis: usize| {
            let places = || cells().map(|cell| spot(cell)[axis]);
            Some(match self.map {
                // How much floor lies on each side says nothing of a map's shape.
                Map::Tiles(_) => places().min()?.midpoint(places().max()?),
                _ => places().sum::<i64>().checked_div(places().count() as i64)?,
            })
        };
        let middle = [middle(0)?, middle(1)?];
        let away = |&cell: &Cell| (0..2).fold(0, |sum, n| sum + (spot(cell)[n] - middle[n]).pow(2));
        let at = self.name(cells().min_by_key(away)?).at;
        Some(Place { at, floor: None })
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
            (Fallback::Gaps(gaps), _) if gaps.len() == 1 && self.ends().next().is_none() => bail!(
                "this file names no goal, and its one gap is at {}: give --goal centre, or --goal X,Y",
                self.names(gaps)
            ),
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
