//! The game on any display of 128×64 pixels in one colour.

use embedded_graphics::image::{ImageDrawableExt, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_5X8};
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use hedgerow_core::sight::Visibility;
use hedgerow_core::{Cell, Graph};
use hedgerow_firmware::{MazeDrawing, MazeStyle};

use crate::game::{FLOORS, Game};

const TILE: u16 = 8;
const VIEW: Rectangle = Rectangle::new(Point::new(0, 8), Size::new(128, 56));

/// The places of the tiles in [`SHEET`].
#[derive(Clone, Copy)]
enum Art {
    Floor,
    Rock,
    Gate,
    Lever,
    Stairs,
    Hero,
    Rat,
    /// It has four, in reading order.
    Troll,
}

/// One tile below another, with a byte for each row of pixels.
#[rustfmt::skip]
const SHEET: ImageRaw<'static, BinaryColor> = ImageRaw::new(&[
    0x00, 0x00, 0x00, 0x00, 0x08, 0x00, 0x00, 0x00,
    0xFE, 0xFE, 0xFE, 0x00, 0xEF, 0xEF, 0xEF, 0x00,
    0xFF, 0x66, 0x66, 0xFF, 0x66, 0x66, 0xFF, 0x66,
    0x06, 0x06, 0x0C, 0x08, 0x18, 0x10, 0x7E, 0x7E,
    0x00, 0xC0, 0xC0, 0xD8, 0xD8, 0xDB, 0xDB, 0x00,
    0x18, 0x18, 0x7E, 0x99, 0x18, 0x3C, 0x24, 0x66,
    0x00, 0x00, 0x40, 0x7C, 0xBE, 0xFD, 0x29, 0x06,
    0x08, 0x0F, 0x0D, 0x0F, 0x06, 0x3F, 0x7F, 0xEF,
    0x10, 0xF0, 0xB0, 0xF0, 0x60, 0xFC, 0xFE, 0xF7,
    0xCF, 0xCF, 0xEF, 0x0F, 0x0E, 0x0C, 0x1C, 0x3C,
    0xF3, 0xF3, 0xF7, 0xF0, 0x70, 0x30, 0x38, 0x3C,
], TILE as u32);

/// Draws the floor round the hero, under a line of text.
pub fn draw<D: DrawTarget<Color = BinaryColor>>(
    game: &Game,
    display: &mut D,
) -> Result<(), D::Error> {
    display.clear(BinaryColor::Off)?;
    if let Ok(drawing) = MazeDrawing::of_tiles(&game.map, VIEW, MazeStyle::new(BinaryColor::On)) {
        let area_of = |tile| {
            Rectangle::new(
                Point::new(0, art(game, tile) * 8),
                Size::new_equal(TILE.into()),
            )
        };
        drawing
            .with_cell_size(TILE)
            .with_focus(game.hero)
            .with_cells(|tile| game.fog.at(tile).into())
            .with_images(|tile| Some(SHEET.sub_image(&area_of(tile))))
            .draw(display)?;
    }
    let mut status = *b"Floor 0   Health 0";
    (status[6], status[17]) = (b'0' + game.floor, b'0' + game.health);
    let text = match (game.health, game.floor > FLOORS) {
        (0, _) => "You died. N: new game",
        (_, true) => "You got out! N: new game",
        _ => str::from_utf8(&status).unwrap_or_default(),
    };
    let font = MonoTextStyle::new(&FONT_5X8, BinaryColor::On);
    Text::with_baseline(text, Point::zero(), font, Baseline::Top).draw(display)?;
    Ok(())
}

/// The place in the sheet of what shows on `tile`. The hero remembers the map, but not its monsters.
fn art(game: &Game, tile: Cell) -> i32 {
    let is_in_view = game.fog.at(tile) == Visibility::Visible;
    let monster = game
        .monsters
        .iter()
        .find(|monster| is_in_view && monster.covers(tile));
    (match (monster, game.lock) {
        _ if tile == game.hero => Art::Hero,
        (Some(troll), _) if troll.side == 2 => {
            let (right, down) = troll.place.offset_to(tile);
            return Art::Troll as i32 + right + 2 * down;
        }
        (Some(_), _) => Art::Rat,
        (_, Some((lever, _))) if tile == lever => Art::Lever,
        (_, Some((_, gate))) if gate.contains(tile) => Art::Gate,
        _ if tile == game.stairs => Art::Stairs,
        _ if game.map.contains(tile) => Art::Floor,
        _ => Art::Rock,
    }) as i32
}
