//! The menu: the list of screens, beside a live preview of the chosen one.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::layout::{Layout, TextSize};
use super::{Screen, logo};
use crate::area::{parts, rect};
use crate::paint::{Face, Font, Ink, Tile};

/// The most characters in a name, and in a caption.
const NAME_LENGTH: i32 = 9;
const CAPTION_LENGTH: i32 = 24;

/// Where the parts of the menu lie.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    logo: Rectangle,
    logo_scale: i32,
    /// The first entry. The others follow below it.
    row: Rectangle,
    count: i32,
    font: Font,
    style: Style,
    footer: Rectangle,
    layout: Layout,
    /// Where the chosen screen runs in miniature.
    pub preview: Rectangle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Left,
    Centered,
    /// Only the chosen entry, over a dot for each.
    OneAtATime,
}

impl Menu {
    pub fn new(layout: Layout, count: i32) -> Self {
        let Layout { width, height, .. } = layout;
        let nothing = Rectangle::zero();
        let mut menu = Self {
            logo: nothing,
            logo_scale: 1,
            row: nothing,
            count,
            font: layout.large_font(),
            style: Style::Left,
            footer: nothing,
            layout,
            preview: nothing,
        };
        if layout.is_round || (height < 60 && width < 2 * height) {
            menu.arrange_as_dial();
        } else if height < 60 {
            menu.arrange_as_strip();
        } else if 10 * height >= 13 * width {
            menu.arrange_as_column();
        } else if layout.text == TextSize::Small {
            menu.arrange_compactly();
        } else {
            menu.arrange_side_by_side();
        }
        menu
    }

    /// The logo over the list on the left, and the preview at full height.
    fn arrange_compactly(&mut self) {
        let Layout { width, height, .. } = self.layout;
        let top = ((height - 64) / 2).max(0);
        (self.logo, self.row) = (
            rect(0, top, 60, 12),
            rect(0, top + 14.min(height - 50), 60, 10),
        );
        self.preview = rect(63, 0, width - 63, height);
    }

    /// The logo across the top, and the list beside the preview.
    fn arrange_side_by_side(&mut self) {
        let (layout, font, margin) = (self.layout, self.font, self.layout.pick(2, 6));
        let (top, bottom) = self.add_header_and_footer(layout.height / 54);
        let (width, height) = (
            NAME_LENGTH * font.advance() + layout.pick(7, 13),
            bottom - top,
        );
        let pitch = (height / self.count.max(1)).min(font.height() * 7 / 4);
        self.row = rect(
            margin,
            top + (height - pitch * self.count) / 2,
            width,
            pitch,
        );
        self.preview = rect(
            width + 2 * margin,
            top,
            layout.width - width - 3 * margin,
            height,
        );
    }

    /// The logo, the preview and the list, one above another.
    fn arrange_as_column(&mut self) {
        let (layout, margin) = (self.layout, self.layout.pick(2, 6));
        if layout.text == TextSize::Medium {
            self.font.face = &Face::LARGE;
        }
        let (top, bottom) = self.add_header_and_footer(layout.height / 70);
        let (pitch, width) = (self.font.height() * 4 / 3, layout.width - 2 * margin);
        let list_top = bottom - pitch * self.count;
        (self.row, self.style) = (rect(margin, list_top, width, pitch), Style::Centered);
        self.preview = rect(margin, top, width, list_top - top - 2 * margin);
    }

    /// For a display too short for the list.
    fn arrange_as_strip(&mut self) {
        let Layout { width, height, .. } = self.layout;
        let top = (height - 32) / 2;
        (self.logo, self.row, self.style) = (
            rect(0, top, 62, 11),
            rect(0, top + 14, 62, 11),
            Style::OneAtATime,
        );
        self.preview = rect(65, 0, width - 65, height);
    }

    /// Everything down the middle, where a circle has room.
    fn arrange_as_dial(&mut self) {
        let (layout, font) = (self.layout, self.font);
        let (_, top, _, side) = parts(layout.dial());
        let inset = if layout.is_round { side / 9 } else { 0 };
        let (width, pitch, gap) = (
            (NAME_LENGTH + 1) * font.advance(),
            font.height() + layout.pick(1, 9),
            layout.pick(2, 7),
        );
        self.logo_scale = (side / 110).max(1);
        self.logo = rect(0, top + inset, layout.width, logo::HEIGHT * self.logo_scale);
        let (below_logo, row_top) = (
            top + inset + logo::HEIGHT * self.logo_scale + gap,
            top + side - inset - pitch - layout.pick(5, 7),
        );
        (self.row, self.style) = (
            rect((layout.width - width) / 2, row_top, width, pitch),
            Style::OneAtATime,
        );
        let width = if layout.is_round {
            side * 2 / 3
        } else {
            layout.width
        };
        self.preview = rect(
            (layout.width - width) / 2,
            below_logo,
            width,
            row_top - gap - below_logo,
        );
    }

    /// Gives the top and the bottom of the room between them.
    fn add_header_and_footer(&mut self, largest_scale: i32) -> (i32, i32) {
        let Layout { width, height, .. } = self.layout;
        self.logo_scale = ((width - 12) / logo::WIDTH).min(largest_scale).max(1);
        let top = self.logo_scale * 31 / 2;
        self.logo = rect(0, 0, width, top);
        let has_captions = CAPTION_LENGTH * self.layout.small_font().advance() <= width;
        let footer = if has_captions {
            self.layout.pick(6, 26)
        } else {
            0
        };
        self.footer = rect(0, height - footer, width, footer);
        (top, height - footer - self.layout.pick(2, 10))
    }

    /// The entry of the list that lies at `place`, if the list shows them all.
    pub fn entry_at(&self, place: Point) -> Option<usize> {
        let (x, y, width, pitch) = parts(self.row);
        (0..self.count)
            .position(|nth| rect(x, y + nth * pitch, width, pitch).contains(place))
            .filter(|_| self.style != Style::OneAtATime)
    }

    pub fn paint(&self, tile: &mut Tile, screens: &[Screen], chosen: &Screen) {
        logo::paint(tile, self.logo, self.logo_scale);
        let (x, y, width, pitch) = parts(self.row);
        for (nth, screen) in (0..).zip(screens) {
            if self.style != Style::OneAtATime {
                self.paint_entry(tile, screen, y + nth * pitch, screen.entry == chosen.entry);
                continue;
            }
            let (side, is_chosen) = (self.layout.pick(2, 4), screen.entry == chosen.entry);
            let dot = rect(
                x + (width - side) / 2 + (nth - self.count / 2) * 3 * side,
                y + pitch + self.layout.pick(2, 8),
                side,
                side,
            );
            if is_chosen {
                self.paint_entry(tile, screen, y, true);
                tile.fill(dot.offset(1), Ink::PATH);
            } else {
                tile.fill(dot, Ink::FAINT_TEXT);
            }
        }
        tile.within(self.footer, |tile| {
            tile.fill(self.footer, Ink::BAR);
            self.layout
                .small_font()
                .center(tile, chosen.caption, self.footer, Ink::FAINT_TEXT);
        });
    }

    fn paint_entry(&self, tile: &mut Tile, screen: &Screen, top: i32, is_chosen: bool) {
        let (x, _, width, pitch) = parts(self.row);
        let (row, name) = (rect(x, top, width, pitch), screen.name);
        tile.within(row, |tile| {
            if is_chosen {
                let corner = self.layout.pick(1, 2);
                tile.fill(rect(x + corner, top, width - 2 * corner, pitch), Ink::PATH);
                tile.fill(rect(x, top + corner, width, pitch - 2 * corner), Ink::PATH);
            }
            let ink = if is_chosen { Ink::GROUND } else { Ink::TEXT };
            if self.style == Style::Left {
                let corner = Point::new(
                    x + self.layout.pick(3, 7),
                    top + (pitch - self.font.height() + 1) / 2,
                );
                self.font.write(tile, name, corner, ink);
            } else {
                self.font.center(tile, name, row, ink);
            }
        });
    }
}
