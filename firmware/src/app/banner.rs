//! Two lines of text in a box, over the middle of the screen's area.

use super::context::Context;
use crate::area::{parts, rect};
use crate::paint::{Ink, Tile};

pub fn paint(tile: &mut Tile, context: &Context, title: &str, detail: &str) {
    let layout = context.layout;
    let (large, small, padding) = (layout.large_font(), layout.small_font(), layout.pick(3, 10));
    let padding =
        padding.min((context.area.size.height as i32 - large.height() - small.height()) * 2 / 5);
    let width = large.width(title).max(small.width(detail)) + 3 * padding;
    let height = large.height() + small.height() + padding * 5 / 2;
    let (left, top, area_width, area_height) = parts(context.area);
    let (x, y) = (
        left + (area_width - width) / 2,
        top + (area_height - height) / 2,
    );

    tile.fill(rect(x - 2, y - 2, width + 4, height + 4), Ink::GROUND);
    tile.fill(rect(x, y, width, height), Ink::BAR);
    tile.outline(rect(x, y, width, height), layout.pick(1, 2), Ink::PATH);
    large.center(
        tile,
        title,
        rect(x, y + padding, width, large.height()),
        Ink::PATH,
    );
    small.center(
        tile,
        detail,
        rect(
            x,
            y + height - padding - small.height(),
            width,
            small.height(),
        ),
        Ink::TEXT,
    );
}
