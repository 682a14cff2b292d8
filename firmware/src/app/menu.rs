//! The menu: the list of screens, beside a live preview of the chosen one.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{layout::Layout, logo};
use crate::area::{parts, rect};
use crate::paint::{Ink, Tile};

/// A screen that the menu offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Watch,
    Play,
    Garden,
    Mouse,
    TestCard,
}

impl Entry {
    pub const ALL: [Self; 5] = [
        Self::Watch,
        Self::Play,
        Self::Garden,
        Self::Mouse,
        Self::TestCard,
    ];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn previous(self) -> Self {
        Self::ALL[(self as usize + Self::ALL.len() - 1) % Self::ALL.len()]
    }

    fn name_and_caption(self) -> (&'static str, &'static str) {
        match self {
            Self::Watch => ("Watch", "Carve, search and solve"),
            Self::Play => ("Play", "Find the way yourself"),
            Self::Garden => ("Garden", "Flood and count the beds"),
            Self::Mouse => ("Mouse", "A robot learns the maze"),
            Self::TestCard => ("Test card", "Check the display"),
        }
    }
}

/// The space for the list and the preview, side by side.
fn body(layout: Layout) -> Rectangle {
    let (margin, top) = (layout.pick(0, 6), layout.pick(0, 62));
    let bottom = layout.height - layout.pick(0, 36);
    rect(margin, top, layout.width - 2 * margin, bottom - top)
}

fn list_width(layout: Layout) -> i32 {
    layout.pick(60, 94)
}

/// Where the chosen screen runs in miniature.
pub fn preview(layout: Layout) -> Rectangle {
    let (x, y, width, height) = parts(body(layout));
    let taken = list_width(layout) + layout.pick(3, 6);
    rect(x + taken, y, width - taken, height)
}

pub fn paint(tile: &mut Tile, layout: Layout, chosen: Entry) {
    let (x, y, _, height) = parts(body(layout));
    let (width, pitch) = (list_width(layout), layout.pick(10, 26));
    // A display too short for the list scrolls to the chosen entry.
    let y = y - layout.pick((14 + pitch * (chosen as i32 + 1) - height).max(0), 0);
    let title = if layout.is_compact() {
        rect(x, y, width, 12)
    } else {
        rect(0, 0, layout.width, y)
    };
    logo::paint(tile, title, layout.pick(1, 4));

    let font = layout.large_font();
    let spare = height - pitch * Entry::ALL.len() as i32;
    let mut top = y + if layout.is_compact() { 14 } else { spare / 2 };
    for entry in Entry::ALL {
        let mut ink = Ink::TEXT;
        if entry == chosen {
            let corner = layout.pick(1, 2);
            tile.fill(rect(x + corner, top, width - 2 * corner, pitch), Ink::PATH);
            tile.fill(rect(x, top + corner, width, pitch - 2 * corner), Ink::PATH);
            ink = Ink::GROUND;
        }
        let corner = Point::new(x + layout.pick(3, 7), top + (pitch - font.height() + 1) / 2);
        font.write(tile, entry.name_and_caption().0, corner, ink);
        top += pitch;
    }

    let footer = layout.pick(0, 26);
    let footer = rect(0, layout.height - footer, layout.width, footer);
    tile.within(footer, |tile| {
        tile.fill(footer, Ink::BAR);
        layout
            .small_font()
            .center(tile, chosen.name_and_caption().1, footer, Ink::FAINT_TEXT);
    });
}
