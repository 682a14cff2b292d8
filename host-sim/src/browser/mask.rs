//! A mask's file, as a thumbnail and a guess at which part is the shape.

use std::io::Cursor;

use anyhow::Result;
use hedgerow_core::{Cell, Graph};

use super::Reply;
use crate::formats::mask::{Mask, ground};
use crate::pixels;
use crate::puzzle::slots;

const THUMBNAIL_SIDE: u32 = 192;
const GREEN: [u8; 4] = [0x2a, 0x73, 0x42, u8::MAX];

/// The thumbnail is green where the maze will be.
pub fn preview(name: &str, is_inverted: bool, file: Vec<u8>, reply: &mut Reply) -> Result<()> {
    let mask = Mask::read(name, Cursor::new(file))?.into_shape(is_inverted);
    reply.size = [mask.columns(), mask.rows()].map(u32::from);
    let kept = mask.cells().count();
    if kept == 0 || kept == slots(&mask) {
        reply.summary = "No shape stands out from the ground of this file.".into();
    } else {
        reply.is_silhouette = ground::is_kept(&mask);
    }

    let step = reply.size[0].max(reply.size[1]).div_ceil(THUMBNAIL_SIDE);
    let [width, height] = reply.size.map(|side| side.div_ceil(step));
    let pixel = |nth: u32| {
        let mark = Cell::new((nth % width * step) as u16, (nth / width * step) as u16);
        if mask.contains(mark) {
            GREEN
        } else {
            [u8::MAX; 4]
        }
    };
    reply.file = "mask.png".into();
    let pixels = (0..width * height).map(pixel);
    pixels::encode(&mut reply.bytes, [width, height], pixels)
}
