//! How fast a robot is.

use crate::{Error, Graph, Square};

/// The longest that one command may take, in milliseconds.
pub(super) const LONGEST_COMMAND: u32 = 60_000;

/// How a robot speeds up along a line, and brakes again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Profile {
    /// In millimetres a second, each second.
    pub acceleration: u16,
    /// In millimetres a second.
    pub top_speed: u16,
}

/// A robot's speeds, and the time that each of its turns takes. Change the fields of
/// [`HALF_SIZE`](Self::HALF_SIZE) to describe your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Robot {
    /// The side of a cell, in millimetres.
    pub cell_mm: u16,
    /// The speed at which each straight and diagonal begins and ends, in millimetres a second.
    pub base_speed: u16,
    /// Along rows and columns.
    pub straight: Profile,
    /// Along diagonals.
    pub diagonal: Profile,
    /// Into or out of a diagonal, by 45°.
    pub turn45_ms: u16,
    /// A smooth quarter turn.
    pub turn90_ms: u16,
    /// Into or out of a diagonal, by 135°.
    pub turn135_ms: u16,
    /// A smooth half turn.
    pub turn180_ms: u16,
    /// From one diagonal to another.
    pub v90_ms: u16,
    /// To stop, make a quarter turn on the spot and set off again, in a cautious run.
    pub spin_ms: u16,
}

impl Robot {
    /// A robot for half-size contests, whose cells are 90 mm.
    pub const HALF_SIZE: Self = Self {
        cell_mm: 90,
        base_speed: 420,
        straight: Profile {
            acceleration: 4200,
            top_speed: 1500,
        },
        diagonal: Profile {
            acceleration: 3600,
            top_speed: 1200,
        },
        turn45_ms: 256,
        turn90_ms: 374,
        turn135_ms: 464,
        turn180_ms: 562,
        v90_ms: 388,
        spin_ms: 400,
    };

    /// The milliseconds for a straight of so many cells.
    pub(super) fn straight_ms(&self, cells: u32) -> u32 {
        self.travel_ms(
            u32::from(self.cell_mm).wrapping_mul(1000),
            cells,
            self.straight,
        )
    }

    /// The milliseconds for so many diagonal steps, each 1/√2 of a cell.
    pub(super) fn diagonal_ms(&self, steps: u32) -> u32 {
        self.travel_ms(
            u32::from(self.cell_mm).wrapping_mul(45_255) / 64,
            steps,
            self.diagonal,
        )
    }

    fn travel_ms(&self, step_micrometres: u32, steps: u32, profile: Profile) -> u32 {
        let [base, top, rate] = [
            self.base_speed,
            profile.top_speed.max(self.base_speed),
            profile.acceleration,
        ]
        .map(u64::from);
        let (length, over) = (
            u64::from(step_micrometres).wrapping_mul(steps.into()),
            |a: u64, b: u64| a.checked_div(b).unwrap_or(0),
        );
        // The micrometres that it takes to reach the top speed and brake from it.
        let ramps = over(
            (top * top).wrapping_sub(base * base).wrapping_mul(1000),
            rate,
        );
        let microseconds = match length.checked_sub(ramps) {
            _ if rate == 0 => over(length.wrapping_mul(1000), base),
            Some(level) => over(top.wrapping_sub(base).wrapping_mul(2_000_000), rate)
                .wrapping_add(over(level.wrapping_mul(1000), top)),
            None => {
                let peak = (base * base)
                    .wrapping_mul(1000)
                    .wrapping_add(rate.wrapping_mul(length))
                    .wrapping_mul(1000)
                    .isqrt();
                // The length over the mean speed.
                over(
                    length.wrapping_mul(2_000_000),
                    peak.wrapping_add(base * 1000),
                )
            }
        };
        (microseconds.min(u32::MAX.into()) as u32)
            .saturating_add(500)
            .max(1000)
            / 1000
    }

    pub(super) fn turns(&self) -> [u16; 6] {
        [
            self.turn45_ms,
            self.turn90_ms,
            self.turn135_ms,
            self.turn180_ms,
            self.v90_ms,
            self.spin_ms,
        ]
    }

    pub(super) fn check(&self, grid: Square) -> Result<(), Error> {
        let side = u32::from(grid.columns().max(grid.rows()));
        let turns = self.turns().map(u32::from);
        if self.cell_mm == 0 || self.base_speed == 0 || turns.contains(&0) {
            return Err(Error::BadRobot);
        }
        let lines = [
            self.straight_ms(side),
            self.diagonal_ms(side.wrapping_mul(2)),
        ];
        if lines
            .into_iter()
            .chain(turns)
            .any(|time| time > LONGEST_COMMAND)
        {
            return Err(Error::CostOverflow);
        }
        Ok(())
    }
}
