//! What every screen works with: an area of the display, the canvas, memory and seeds.

use embedded_graphics::primitives::Rectangle;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Cell, Error, GridKind, Recipe};

use super::canvas::{Canvas, drawable_pitch, largest_grid};
use super::holding::Holding;
use super::layout::Layout;
use super::memory::Memory;
use super::menu::Menu;
use crate::area::overlap;
use crate::drawing::View;
use crate::paint::{Damage, Ink};
use crate::save::Progress;

/// Why a screen is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// It is the small preview beside the menu.
    Preview,
    /// Nobody has pressed a button for a while.
    Tour,
    /// Somebody chose it.
    Interactive,
}

/// How the controls change what screens show.
pub struct Manner {
    /// What starts a level, what goes on from its stars, and how to leave its card.
    pub start: &'static str,
    pub more: &'static str,
    pub back: &'static str,
    /// Whether the player aims at an exit, and Select takes it.
    pub is_aimed: bool,
}

impl Manner {
    pub const BUTTONS: Self = Self {
        start: "Select",
        more: "Select",
        back: "Up: menu",
        is_aimed: false,
    };
}

pub struct Context {
    pub layout: Layout,
    pub menu: Menu,
    pub area: Rectangle,
    pub mode: Mode,
    seed: u64,
    pub manner: &'static Manner,
    pub holding: Holding,
    pub progress: Progress,
    pub is_progress_new: bool,
    pub canvas: Canvas,
    pub damage: Damage,
    pub memory: Memory,
}

impl Context {
    #[inline(always)] // As `App::new`.
    pub fn new(layout: Layout, entries: usize, seed: u64) -> Self {
        Self {
            layout,
            menu: Menu::new(layout, entries as i32),
            // Were this zero too, the compiler would build it and the scratch in a copy on the stack.
            area: layout.display(),
            mode: Mode::Preview,
            damage: Damage::new(layout.display().size),
            canvas: Canvas::new(),
            memory: Memory::Scratch([0; _]),
            seed,
            manner: &Manner::BUTTONS,
            holding: Holding::default(),
            progress: Progress::default(),
            is_progress_new: false,
        }
    }

    /// The seed of the next maze. Previews have their own, so lingering in the menu uses none up.
    pub fn take_seed(&mut self, round: u32) -> u64 {
        if self.mode == Mode::Preview {
            return round.into();
        }
        let seed = self.seed;
        self.seed = seed.wrapping_add(1);
        seed
    }

    /// Changes only the low 32 bits, so that a short seed stays short enough to type.
    pub fn stir(&mut self, entropy: u32) {
        let mixed = (self.seed as u32)
            .rotate_left(13)
            .wrapping_add(entropy)
            .wrapping_mul(0x9e37_79b9);
        self.seed = self.seed >> 32 << 32 | u64::from(mixed);
    }

    /// Covers the screen's area with a grid of cells about `pitch` pixels apart, all walled in.
    pub fn cover(
        &mut self,
        kind: GridKind,
        pitch: i32,
        allows: fn(usize, usize) -> bool,
        floor: Ink,
    ) -> Result<AnyGrid<'static>, Error> {
        let grid = largest_grid(kind, self.area.size, drawable_pitch(kind, pitch), allows)?;
        self.canvas
            .reset(grid.into(), View::fit(&grid, self.area, None), floor)?;
        Ok(grid)
    }

    pub fn redraw(&mut self, area: Rectangle) {
        self.damage.add(overlap(area, self.area));
    }

    /// Redraws a cell and its walls.
    pub fn redraw_cell(&mut self, cell: Cell) {
        self.redraw(self.canvas.cell_area(cell));
    }

    pub fn redraw_marker(&mut self, cell: Cell) {
        self.redraw(self.canvas.marker_area(cell));
    }

    /// Lays the trail between two cells, and redraws it with both their markers.
    pub fn lay_trail(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.canvas.lay_trail(from, to)?;
        self.redraw(self.canvas.link_area(from, to));
        Ok(())
    }

    pub fn set_floor(&mut self, cell: Cell, ink: Ink) {
        self.canvas.floors[self.canvas.index(cell)] = ink;
        self.redraw_cell(cell);
    }

    /// Logs the settings of a maze, unless it is only a preview.
    #[cfg_attr(not(feature = "defmt"), expect(unused_variables))]
    pub fn log_maze(&self, grid: AnyLayout<'static>, recipe: &Recipe, moves: u32) {
        #[cfg(feature = "defmt")]
        if self.mode != Mode::Preview {
            super::maze_log::log(grid, recipe, moves);
        }
    }
}
