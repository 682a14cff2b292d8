//! The colours of pictures.

/// Red, green and blue, as `0xRRGGBB`.
pub type Colour = u32;

pub const PAPER: Colour = 0xffffff;
/// The cells of a masked maze, to tell them from its holes.
pub const FLOOR: Colour = 0xf3f6e8;
pub const LETTERS: Colour = 0xd3e8b8;
pub const BLACK: Colour = 0x000000;
pub const HEDGE: Colour = 0x1f3d2b;
/// Walls that the mouse never saw.
pub const UNSEEN: Colour = 0xcfd6d0;
pub const VISITED: Colour = 0xdcefd0;
pub const PATH: Colour = 0xf08c1a;
pub const MARKS: Colour = 0x6a3d9a;
pub const START: Colour = 0x1f6fd0;
pub const GOAL: Colour = 0xd6312b;
pub const START_HALO: Colour = 0xa9d3f5;
pub const GOAL_HALO: Colour = 0xf7b8b3;
pub const GREY_HALO: Colour = 0xd0d0d0;

/// Regions take these in turn. There are a prime number, so that a regular pattern mixes them.
pub const REGIONS: [Colour; 11] = [
    0xb9e0a5, 0xffd98e, 0xa9d3f5, 0xf7b2ad, 0xd3bdf0, 0x9fe2d4, 0xfff0a0, 0xf9c0e0, 0xd9c5a0,
    0xb4bdf5, 0xffbf94,
];

/// `colour` at `percent` of its strength, on white.
pub fn tint(colour: Colour, percent: u32) -> Colour {
    Colour::from_be_bytes(
        colour
            .to_be_bytes()
            .map(|value| 255 - ((255 - u32::from(value)) * percent / 100) as u8),
    ) & PAPER
}

/// The colour of stairs and of a seam's numbers.
pub fn for_marks(look: super::Look) -> Colour {
    look.walls
        .unwrap_or(if look.is_black { BLACK } else { MARKS })
}

/// Black or white, for text on `ground`.
pub fn readable_on(ground: Colour) -> Colour {
    let [_, red, green, blue] = ground.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1280 {
        BLACK
    } else {
        PAPER
    }
}
