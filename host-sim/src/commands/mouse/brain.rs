//! The core's two mice, as one kind of thing to drive.

use anyhow::{Result, ensure};
use hedgerow_core::mouse::race::{Racer, Robot};
use hedgerow_core::mouse::{Action, Explorer, Phase, Position, Reading, Wall};
use hedgerow_core::{Direction, Graph, Square};

use crate::limits::buffer;
use crate::puzzle::slots;

/// A mouse plans again at each wall that spoils its plan, so its time grows faster than the cells.
const MAX_CELLS: usize = 256 * 256;
const MAX_RACING_CELLS: usize = 64 * 64;

pub enum Brain {
    Explorer(Explorer<Vec<u32>>),
    Racer(Racer<Vec<u32>>),
}

macro_rules! on_either {
    ($brain:expr, |$mouse:ident| $body:expr) => {
        match $brain {
            Brain::Explorer($mouse) => $body,
            Brain::Racer($mouse) => $body,
        }
    };
}

impl Brain {
    /// A racer if there is a `robot`, or else an explorer.
    pub fn new(
        grid: Square,
        (start, heading): (Position, Direction),
        goals: impl Iterator<Item = Position> + Clone,
        robot: Option<Robot>,
    ) -> Result<Self> {
        let (columns, rows, limit) = (
            grid.columns(),
            grid.rows(),
            robot.map_or(MAX_CELLS, |_| MAX_RACING_CELLS),
        );
        ensure!(
            slots(&grid) <= limit,
            "{columns} by {rows} is past the mouse's limit of {limit} cells"
        );
        let Some(robot) = robot else {
            return Ok(Self::Explorer(Explorer::new(
                grid,
                start,
                heading,
                goals,
                buffer(grid.sizes().explorer_words())?,
            )?));
        };
        let racer = Racer::new(
            grid,
            start,
            heading,
            goals,
            robot,
            buffer(grid.sizes().racer_words())?,
        )
        .map_err(|error| match error {
            hedgerow_core::Error::CostOverflow => anyhow::anyhow!(
                "this robot is too slow: one turn, or a line across the maze, takes over a minute"
            ),
            other => other.into(),
        })?;
        Ok(Self::Racer(racer))
    }

    pub fn pose(&self) -> (Position, Direction) {
        on_either!(self, |mouse| (mouse.position(), mouse.heading()))
    }

    pub fn wall(&self, position: Position, side: Direction) -> Wall {
        on_either!(self, |mouse| mouse.wall(position, side))
    }

    pub fn decide(&mut self, reading: Reading) -> Action {
        on_either!(self, |mouse| {
            mouse.sense(reading);
            mouse.next_action()
        })
    }

    pub fn bump(&mut self) {
        on_either!(self, |mouse| mouse.bump());
    }

    pub fn is_lost(&self) -> bool {
        on_either!(self, |mouse| mouse.phase()) == Phase::Lost
    }

    /// Says that the robot is where the mouse thinks it is.
    pub fn confirm_pose(&mut self) -> Result<()> {
        if let Self::Racer(racer) = self {
            racer.set_pose(racer.position(), racer.heading())?;
        }
        Ok(())
    }

    pub fn restart(&mut self) {
        on_either!(self, |mouse| mouse.restart());
    }
}
