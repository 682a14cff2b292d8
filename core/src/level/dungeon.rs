//! Rooms and corridors, as in Rogue: a room to each plot, and the plots joined as the cells of a maze.
//!
//! A corridor bends only in the gutter between two plots, so it never grazes a room or another corridor.
//! Each room has a generator of its own, so it can be worked out again and need not be stored.

use rand_core::Rng;

use super::Room;
use crate::carve::Endless;
use crate::error::require;
use crate::{Cell, Error, Graph, SeededRng, Tiles};

/// One plot in this many has a junction in place of a room, and one closed wall in this many makes a loop.
const JUNCTION_ODDS: u32 = 8;
const LOOP_ODDS: u32 = 4;

impl<S: AsRef<[u8]> + AsMut<[u8]>> Tiles<S> {
    /// Replaces the tiles with rooms, joined by corridors that are `width` tiles wide, inside a
    /// blocked border. It calls `added` with each room, of which there is at least one.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// const GRID: Square = Square::of::<48, 24>();
    /// let mut tiles = Tiles::new(GRID, [0; GRID.sizes().tile_bytes()])?;
    /// let (mut scratch, mut stairs) = ([0; GRID.sizes().chokepoint_words()], Cell::default());
    /// tiles.dig_rooms(2, &mut scratch, &mut SeededRng::new(7), |room| stairs = room.center())?;
    /// assert!(tiles.contains(stairs));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`dig_cave`](Self::dig_cave).
    pub fn dig_rooms(
        &mut self,
        width: u8,
        scratch: &mut [u32],
        rng: &mut impl Rng,
        mut added: impl FnMut(Room),
    ) -> Result<(), Error> {
        self.inside(width)?;
        require(scratch, self.grid().sizes().chokepoint_words())?;
        let width = u32::from(width);
        let plan = Plan {
            axes: [
                Axis::new(self.columns(), 8, width),
                Axis::new(self.rows(), 4, width),
            ],
            width,
            salt: rng.next_u32(),
        };
        self.block_all();
        let [columns, rows] = plan.axes.map(|axis| axis.plots as u16);
        let (mut links, mut y) = (Endless::new(columns, scratch)?, 0_u16);
        let mut dig = |open: crate::carve::Openings| {
            let plot = Cell::new(open.x, y);
            let (spans, is_room, mut rng) = plan.room(plot);
            self.open_all(rectangle(spans));
            if is_room {
                added(rectangle(spans));
            }
            let is_inner = [open.x.wrapping_add(1) < columns, y.wrapping_add(1) < rows];
            for (is_down, is_open) in [(false, open.east), (true, open.south)] {
                if is_inner[usize::from(is_down)] && (is_open || rng.below(LOOP_ODDS) == 0) {
                    plan.corridor(plot, is_down, &mut rng)
                        .into_iter()
                        .for_each(|leg| self.open_all(leg));
                }
            }
            y = y.wrapping_add((!is_inner[0]).into());
        };
        for _ in 1..rows {
            links.next_row(rng, &mut dig);
        }
        links.last_row(rng, dig);
        Ok(())
    }
}

/// The first tile along one axis, and how many there are.
type Span = (u32, u32);

fn rectangle([(x, columns), (y, rows)]: [Span; 2]) -> Room {
    Room::new(Cell::new(x as u16, y as u16), columns as u16, rows as u16)
}

/// How the plots divide the map in one direction. Each ends in a gutter with rock on both sides.
#[derive(Clone, Copy)]
struct Axis {
    plots: u32,
    /// The map's length, with a last gutter that lies beyond its edge.
    length: u32,
}

impl Axis {
    fn new(tiles: u16, least_plot: u32, width: u32) -> Self {
        let length = u32::from(tiles).wrapping_add(width);
        let plots = length.checked_div(width.wrapping_mul(3).wrapping_add(least_plot));
        Self {
            plots: plots.unwrap_or(0).max(1),
            length,
        }
    }

    fn start(self, plot: u32) -> u32 {
        let before = plot.wrapping_mul(self.length).checked_div(self.plots);
        before.unwrap_or(0).wrapping_add(1)
    }

    /// The first tile of the gutter that follows a plot.
    fn gutter(self, plot: u32, width: u32) -> u32 {
        self.start(plot.wrapping_add(1))
            .wrapping_sub(width)
            .wrapping_sub(1)
    }
}

struct Plan {
    axes: [Axis; 2],
    width: u32,
    salt: u32,
}

impl Plan {
    /// What is open in a plot, whether that is a room, and the generator for the plot's other choices.
    #[inline(never)]
    fn room(&self, plot: Cell) -> ([Span; 2], bool, SeededRng) {
        let mut rng = SeededRng::new(u64::from(self.salt) << 32 | u64::from(plot.0));
        let is_room = plot == Cell::default() || rng.below(JUNCTION_ODDS) != 0;
        let spans = [(self.axes[0], plot.x()), (self.axes[1], plot.y())].map(|(axis, plot)| {
            let first = axis.start(plot.into());
            let space = axis
                .gutter(plot.into(), self.width)
                .wrapping_sub(first)
                .wrapping_sub(1);
            let least = (space / 2).max(self.width.wrapping_add(2)).min(space);
            let length = match is_room {
                true => least.wrapping_add(rng.below(space.wrapping_sub(least).wrapping_add(1))),
                false => self.width,
            };
            (place_in((first, space), length, &mut rng), length)
        });
        (spans, is_room, rng)
    }

    /// The three legs from a plot's room to the next one across or down: to the gutter, along it, and on.
    fn corridor(&self, plot: Cell, is_down: bool, rng: &mut SeededRng) -> [Room; 3] {
        let (along, across, width) = (usize::from(is_down), usize::from(!is_down), self.width);
        let [near, far] =
            [plot, plot.shifted(across as i32, along as i32)].map(|plot| self.room(plot).0);
        let gutter = self.axes[along].gutter([plot.x(), plot.y()][along].into(), width);
        let [out, into] = [near, far].map(|room| place_in(room[across], width, rng));
        let between = |a: u32, b: u32| (a.min(b), a.abs_diff(b).wrapping_add(width));
        let leg = |lengthwise, crosswise| {
            rectangle(if is_down {
                [crosswise, lengthwise]
            } else {
                [lengthwise, crosswise]
            })
        };
        [
            leg(between(near[along].0, gutter), (out, width)),
            leg((gutter, width), between(out, into)),
            leg(between(gutter, far[along].0), (into, width)),
        ]
    }
}

/// A random first tile for `length` tiles within a span.
fn place_in((first, space): Span, length: u32, rng: &mut SeededRng) -> u32 {
    first.wrapping_add(rng.below(space.wrapping_sub(length).wrapping_add(1)))
}
