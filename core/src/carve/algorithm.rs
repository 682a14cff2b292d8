//! The carving algorithms by name.

use core::fmt;

use crate::{Grid, GridKind};

/// A way to carve a perfect maze: one with exactly one route between any two cells.
///
/// [`Sizes::carve_words`](crate::Sizes::carve_words) gives each one's scratch size.
///
/// ```
/// # use hedgerow_core::*;
/// assert!(!Algorithm::Eller.supports(&Hex::of::<4, 4>()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Algorithm {
    /// Long winding corridors with few dead ends.
    #[default]
    Backtracker,
    /// Many short dead ends.
    Kruskal,
    /// Very many short dead ends, spreading from one point.
    Prim,
    /// Every perfect maze is equally likely.
    Wilson,
    /// As [`Wilson`](Self::Wilson), in less memory and more time.
    AldousBroder,
    /// Long corridors, in one bit a cell.
    HuntAndKill,
    /// Between [`Backtracker`](Self::Backtracker) and [`Prim`](Self::Prim).
    GrowingTree,
    /// Row by row; see also [`Endless`](crate::carve::Endless). Plain square grids only.
    Eller,
    /// One open top row, and no dead end that points up. Plain square grids only.
    Sidewinder,
    /// A strong diagonal grain. Plain square grids only.
    BinaryTree,
    /// Long straight walls that nest rooms. Plain square grids only.
    Division,
}

impl Algorithm {
    /// Every algorithm. Later releases may add to the end.
    pub const ALL: &[Self] = &[
        Self::Backtracker,
        Self::Kruskal,
        Self::Prim,
        Self::Wilson,
        Self::AldousBroder,
        Self::HuntAndKill,
        Self::GrowingTree,
        Self::Eller,
        Self::Sidewinder,
        Self::BinaryTree,
        Self::Division,
    ];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Backtracker => "backtracker",
            Self::Kruskal => "kruskal",
            Self::Prim => "prim",
            Self::Wilson => "wilson",
            Self::AldousBroder => "aldous-broder",
            Self::HuntAndKill => "hunt-and-kill",
            Self::GrowingTree => "growing-tree",
            Self::Eller => "eller",
            Self::Sidewinder => "sidewinder",
            Self::BinaryTree => "binary-tree",
            Self::Division => "division",
        }
    }

    /// Whether it can carve `grid`.
    #[inline(always)]
    pub fn supports(self, grid: &impl Grid) -> bool {
        let needs_rows = matches!(
            self,
            Self::Eller | Self::Sidewinder | Self::BinaryTree | Self::Division
        );
        !needs_rows
            || (grid.kind() == GridKind::Square && !grid.shape().is_masked && grid.is_flat())
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
