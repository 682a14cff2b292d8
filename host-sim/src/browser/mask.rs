//! A mask's file, as a thumbnail and a guess at which part is the shape.

use std::io::Cursor;

use anyhow::Result;
use hedgerow_core::{Cell, Graph};

use super::Reply;
use crate::formats::mask::Mask;
use crate::pixels;
use crate::puzzle::slots;

const THUMBNAIL_SIDE: u32 = 192;
const GREEN: [u8; 4] = [0x2a, 0x73, 0x42, u8::MAX];

/// The thumbnail is green where the maze will be.
pub fn preview(name: &str, is_inverted: bool, file: Vec<u8>, reply: &mut Reply) -> Result<()> {
    let mask = Mask::read(name, Cursor::new(file))?;
    reply.size = [mask.columns(), mask.rows()].map(u32::from);
    let kept = mask.cells().count();
    if kept == 0 || kept == slots(&mask) {
        reply.summary = "No shape stands out from the ground of this file.".into();
    } else {
        reply.is_silhouette = is_silhouette(&mask);
    }

    let step = reply.size[0].max(reply.size[1]).div_ceil(THUMBNAIL_SIDE);
    let [width, height] = reply.size.map(|side| side.div_ceil(step));
    let pixel = |nth: u32| {
        let mark = Cell::new((nth % width * step) as u16, (nth / width * step) as u16);
        if mask.contains(mark) == is_inverted {
            [u8::MAX; 4]
        } else {
            GREEN
        }
    };
    reply.file = "mask.png".into();
    let pixels = (0..width * height).map(pixel);
    pixels::encode(&mut reply.bytes, [width, height], pixels)
}

/// Whether what the mask keeps is the ground round a shape. The corners decide, or else the rim.
fn is_silhouette(mask: &Mask) -> bool {
    let (right, bottom) = (mask.columns() - 1, mask.rows() - 1);
    let is_kept = |&place: &(u16, u16)| mask.contains(place.into());
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    let rim = (0..=right)
        .flat_map(|x| [(x, 0), (x, bottom)])
        .chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    match corners.into_iter().filter(is_kept).count() {
        2 => 2 * rim.clone().filter(is_kept).count() > rim.count(),
        kept => kept > 2,
    }
}
