//! The colours of a maze.

/// How a [`MazeDrawing`](crate::MazeDrawing) looks.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// use hedgerow_firmware::MazeStyle;
///
/// let style = MazeStyle::new(Rgb565::GREEN)
///     .with_background(Rgb565::BLACK)
///     .with_path_color(Rgb565::YELLOW)
///     .with_end_colors(Rgb565::CYAN, Rgb565::RED);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MazeStyle<C> {
    pub(super) wall: C,
    pub(super) wall_width: Option<u16>,
    pub(super) background: Option<C>,
    pub(super) remembered: Option<C>,
    pub(super) path: C,
    pub(super) start: C,
    pub(super) goal: C,
    pub(super) marks: C,
}

impl<C: Copy> MazeStyle<C> {
    /// Everything in one colour, with no background, and walls as wide as suits the cells.
    pub const fn new(color: C) -> Self {
        Self {
            wall: color,
            wall_width: None,
            background: None,
            remembered: None,
            path: color,
            start: color,
            goal: color,
            marks: color,
        }
    }

    /// Fills the drawing's whole area first.
    #[must_use]
    pub const fn with_background(self, color: C) -> Self {
        Self {
            background: Some(color),
            ..self
        }
    }

    /// Draws [remembered](crate::drawing::CellLook::Remembered) walls in this colour, and not dotted.
    #[must_use]
    pub const fn with_remembered_color(self, color: C) -> Self {
        Self {
            remembered: Some(color),
            ..self
        }
    }

    /// Gives the path a colour of its own.
    #[must_use]
    pub const fn with_path_color(self, path: C) -> Self {
        Self { path, ..self }
    }

    /// Gives the start and the goal colours of their own.
    #[must_use]
    pub const fn with_end_colors(self, start: C, goal: C) -> Self {
        Self {
            start,
            goal,
            ..self
        }
    }

    /// Gives the rails of bridges, and stairs, a colour of their own.
    #[must_use]
    pub const fn with_mark_color(self, marks: C) -> Self {
        Self { marks, ..self }
    }

    /// Fixes the width of walls, in pixels.
    #[must_use]
    pub const fn with_wall_width(self, pixels: u16) -> Self {
        Self {
            wall_width: Some(pixels),
            ..self
        }
    }
}
