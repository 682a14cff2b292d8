//! Plays the game on a terminal, which may be at the far end of a serial cable.

use core::fmt::{self, Write};

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};
use embedded_graphics::prelude::*;
use hedgerow_core::{Direction, Error};

use crate::game::Game;
use crate::picture;

type Screen =
    Framebuffer<BinaryColor, RawU1, BigEndian, 128, 64, { buffer_size::<BinaryColor>(128, 64) }>;

const HELP: &str = "Arrows or WASD: move, strike   Space: wait   C: compass   Q: quit";
const ESCAPE: u8 = 0x1B;
const CONTROL_C: u8 = 3;

/// Takes keys until they end or one is Q, and shows the game after each.
pub fn play(
    mut seed: u64,
    mut keys: impl Iterator<Item = u8>,
    out: &mut impl Write,
) -> Result<(), Error> {
    let mut game = Game::new(seed)?;
    let mut shown = out.write_str("\x1b[2J").and(show(&game, out));
    while let Some(key) = keys.next().filter(|_| shown.is_ok()) {
        // An arrow sends Escape, a bracket and a letter from A to D.
        let key = match key {
            ESCAPE => keys
                .nth(1)
                .and_then(|letter| b"wsda".get(usize::from(letter.wrapping_sub(b'A'))).copied()),
            key => Some(key.to_ascii_lowercase()),
        };
        match key {
            Some(b'w') => game.play(Some(Direction::North))?,
            Some(b'a') => game.play(Some(Direction::West))?,
            Some(b's') => game.play(Some(Direction::South))?,
            Some(b'd') => game.play(Some(Direction::East))?,
            Some(b' ') => game.play(None)?,
            Some(b'c') => game.play(game.compass()?)?,
            Some(b'n') if game.is_over() => {
                seed = seed.wrapping_add(1);
                game = Game::new(seed)?;
            }
            Some(b'q' | CONTROL_C) => break,
            _ => continue,
        }
        shown = show(&game, out);
    }
    Ok(())
}

/// Each Braille character holds two pixels by four.
#[inline(never)] // Its screen is on the stack only while it runs.
fn show(game: &Game, out: &mut impl Write) -> fmt::Result {
    const DOTS: [(i32, i32); 8] = [
        (0, 0),
        (0, 1),
        (0, 2),
        (1, 0),
        (1, 1),
        (1, 2),
        (0, 3),
        (1, 3),
    ];
    let mut screen = Screen::new();
    let Ok(()) = picture::draw(game, &mut screen);
    out.write_str("\x1b[H")?;
    for y in (0..64).step_by(4) {
        for x in (0..128).step_by(2) {
            let is_on = |&(right, down)| {
                screen.pixel(Point::new(x + right, y + down)) == Some(BinaryColor::On)
            };
            let dots = DOTS
                .iter()
                .rfold(0, |dots, dot| dots << 1 | u32::from(is_on(dot)));
            out.write_char(char::from_u32(0x2800 + dots).unwrap_or(' '))?;
        }
        out.write_str("\r\n")?;
    }
    write!(out, "{HELP}\r\n")
}
