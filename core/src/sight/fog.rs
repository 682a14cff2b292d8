//! What a player sees now, and remembers.

use super::{Scenery, field_of_view};
use crate::bits::{Bits, bytes_for};
use crate::error::{claim, require};
use crate::graph::Bounds;
use crate::{Cell, Error, Graph, Sizes, Square};

impl Sizes {
    /// Bytes for a [`Fog`]: 2 bits a cell.
    pub const fn fog_bytes(self) -> usize {
        bytes_for(2, self.shape.slots())
    }
}

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Visibility {
    /// It has never been in view.
    Unseen,
    /// It has been, but is not now.
    Remembered,
    /// It is in view.
    Visible,
}

/// A cell's two bits.
const EVER_SEEN: u32 = 1;
const IN_VIEW: u32 = 2;

/// The [`Visibility`] of each cell of a map. See the [module's example](super).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fog<S> {
    frame: Square,
    cells: S,
}

impl<S: AsRef<[u8]>> Fog<S> {
    /// The fog that [`as_bytes`](Self::as_bytes) gave, over the same map.
    ///
    /// # Errors
    /// Those of [`new`](Self::new).
    pub fn from_bytes(map: &impl Graph, cells: S) -> Result<Self, Error> {
        let frame = Square::new(map.columns(), map.rows())?;
        require(cells.as_ref(), frame.sizes().fog_bytes())?;
        Ok(Self { frame, cells })
    }

    /// Its bits, for a saved game.
    pub fn as_bytes(&self) -> &[u8] {
        let bytes = self.cells.as_ref().get(..self.frame.sizes().fog_bytes());
        bytes.unwrap_or_default()
    }

    /// What is known of `cell`. One outside the map is unseen.
    pub fn at(&self, cell: Cell) -> Visibility {
        match self.cells.as_ref().field(2, self.frame.index(cell)) {
            _ if !self.frame.spans(cell) => Visibility::Unseen,
            0 => Visibility::Unseen,
            EVER_SEEN => Visibility::Remembered,
            _ => Visibility::Visible,
        }
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> Fog<S> {
    /// Fog over all of `map`. `storage` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::fog_bytes`], [`Error::Empty`] or [`Error::TooLarge`].
    pub fn new(map: &impl Graph, storage: S) -> Result<Self, Error> {
        let mut fog = Self::from_bytes(map, storage)?;
        claim(fog.cells.as_mut(), fog.frame.sizes().fog_bytes())?;
        Ok(fog)
    }

    /// Makes the [`field_of_view`] from `eye` visible, and all else that was visible remembered.
    ///
    /// # Errors
    /// [`Error::Outside`]; the fog is then unchanged.
    pub fn look(&mut self, map: &impl Scenery, eye: Cell, radius: u8) -> Result<(), Error> {
        if !self.frame.spans(eye) || !map.spans(eye) {
            return Err(Error::Outside(eye));
        }
        let bytes = self.cells.as_mut().iter_mut();
        bytes
            .take(self.frame.sizes().fog_bytes())
            .for_each(|four| *four &= 0x55 * EVER_SEEN as u8);
        self.reveal(map, eye, radius)
    }

    /// Adds another eye's or a lamp's view to what is visible.
    ///
    /// # Errors
    /// Those of [`field_of_view`].
    pub fn reveal(&mut self, map: &impl Scenery, eye: Cell, radius: u8) -> Result<(), Error> {
        let (frame, cells) = (self.frame, self.cells.as_mut());
        field_of_view(map, eye, radius, |cell| {
            if frame.spans(cell) {
                cells.set_field(2, frame.index(cell), EVER_SEEN | IN_VIEW);
            }
        })
    }
}
