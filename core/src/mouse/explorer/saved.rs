//! An explorer's map as bytes, to outlast a reset.

use super::map::MapMut;
use super::state::Explorer;
use crate::mouse::Phase;
use crate::mouse::saved::{EXPLORER, Header, Saved};
use crate::mouse::wall::each_wall;
use crate::{Error, Sizes};

impl Sizes {
    /// Bytes for a [saved](Explorer::save) map.
    pub const fn saved_map_bytes(self) -> usize {
        EXPLORER.bytes(self)
    }
}

impl<S: AsRef<[u32]>> Explorer<S> {
    /// Writes the map, start and goals to the front of `bytes`, and gives that part.
    ///
    /// | Bytes | Content |
    /// |---|---|
    /// | 4 | `HMM`, then the version: 1 |
    /// | 8 | columns, rows, start x and y, as little-endian `u16` |
    /// | 1 | start heading: 0 south, 1 west, 2 north, 3 east |
    /// | 1 | 1 if a goal has been reached, else 0 |
    /// | ½ a cell | south, then west wall, from the top left: 0 unknown, 1 open, 2 closed |
    /// | ⅛ a cell | a bit set for each goal |
    /// | 2 | CRC-16/IBM-3740 of all that, little-endian |
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::saved_map_bytes`].
    pub fn save<'a>(&self, bytes: &'a mut [u8]) -> Result<&'a [u8], Error> {
        let (grid, map) = (self.grid, self.map());
        let header = Header {
            grid,
            start: self.start(),
            heading: self.start_heading,
            has_arrived: self.phase != Phase::Seeking,
        };
        EXPLORER.write(
            bytes,
            header,
            |cell, direction| map.wall(cell, direction) as u32,
            |cell| map.is_goal(cell),
        )
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Explorer<S> {
    /// An explorer at its start, with the map that [`save`](Self::save) wrote. Anything after
    /// that in `bytes`, such as the rest of a flash page, is ignored.
    ///
    /// The [grid](Self::grid), [start](Self::start) and [goals](Self::goals) are the saved ones.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # use hedgerow_core::mouse::*;
    /// # const GRID: Square = Square::of::<1, 3>();
    /// # let (start, goals) = (Position::new(0, 0), center_goals(GRID));
    /// # let mut mouse = Explorer::new(GRID, start, Direction::North, goals, [0; 16])?;
    /// let mut page = [0; GRID.sizes().saved_map_bytes()];
    /// mouse.save(&mut page)?;
    /// let restored = Explorer::restore(&page, [0; GRID.sizes().explorer_words()])?;
    /// assert_eq!(restored.start(), mouse.start());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Damaged`], as for blank or half-written flash; [`Error::UnknownVersion`]; or
    /// [`Error::BufferTooSmall`] under [`Sizes::explorer_words`].
    pub fn restore(bytes: &[u8], buffer: S) -> Result<Self, Error> {
        let saved = Saved::parse(EXPLORER, bytes)?;
        let Header {
            grid,
            start,
            heading,
            has_arrived,
        } = saved.header;
        let mut explorer = Self::new(grid, start, heading, saved.goals(), buffer)?;
        for (cell, direction) in each_wall(grid) {
            MapMut(grid, explorer.buffer.as_mut()).set_wall(
                cell,
                direction,
                saved.wall(cell, direction)?,
            );
        }
        explorer.phase = if has_arrived {
            Phase::Proving
        } else {
            Phase::Seeking
        };
        explorer.replan();
        Ok(explorer)
    }
}
