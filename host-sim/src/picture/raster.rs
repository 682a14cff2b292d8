//! PNG, drawn by tiny-skia.

use std::io::{self, Write};

use anyhow::{Context, Result};
use tiny_skia::{
    Color, FillRule, IntSize, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash,
    Transform,
};

use super::page::{Page, Xy};
use super::pen::{Canvas, Ink, Op, cubics};
use super::theme::{self, Colour};
use super::tiling::{self, Tiling};
use super::{Caption, Scene};
use crate::limits::buffer;
use crate::pixels::encode_with;
use crate::puzzle::Map;

/// The name of the text chunk which says that a maze is not flat.
pub const LAYERS_KEYWORD: &str = "Hedgerow layers";

pub fn write(
    out: &mut dyn Write,
    scene: &Scene<'_>,
    page: &Page,
    caption: Caption<'_>,
) -> Result<()> {
    let [width, height] = [page.width, page.height].map(|side| side as u32);
    let pixels = buffer(4 * width as usize * height as usize)?;
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(pixels, size));
    let mut pixmap = pixmap.context("the picture is too wide for a PNG")?;
    pixmap.fill(colour(theme::PAPER));
    scene.draw(&mut pixmap, page)?;

    let set_up = |encoder: &mut png::Encoder<'_, &mut Vec<u8>>| {
        let per_metre = page.per_mm.map(|dots| (dots * 1000.0).round() as u32);
        encoder.set_pixel_dims(per_metre.map(|dots| png::PixelDimensions {
            xppu: dots,
            yppu: dots,
            unit: png::Unit::Meter,
        }));
        encoder.add_itxt_chunk("Title".into(), caption.title.into())?;
        if let Some(command) = caption.command {
            encoder.add_itxt_chunk("Description".into(), command.into())?;
        }
        if let Map::Layered(_) = scene.puzzle.map {
            encoder.add_text_chunk(LAYERS_KEYWORD.into(), "bridges, floors or a seam".into())?;
        }
        if let Some(tiling) = Tiling::new(scene.puzzle, page, pixmap.data()) {
            encoder.add_text_chunk(tiling::KEYWORD.into(), serde_json::to_string(&tiling)?)?;
        }
        Ok(())
    };
    let rows = pixmap.pixels().chunks(width as usize).map(|row| {
        let row: Vec<[u8; 3]> = row
            .iter()
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
            .collect();
        row.into_flattened()
    });
    encode_with(out, [width, height], set_up, rows)
}

fn colour(colour: Colour) -> Color {
    let [_, red, green, blue] = colour.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}

impl Canvas for Pixmap {
    fn draw(&mut self, ink: Ink, ops: &[Op]) -> io::Result<()> {
        let mut path = PathBuilder::new();
        let mut at = Xy::default();
        for &op in ops {
            match op {
                Op::Move([x, y]) => path.move_to(x as f32, y as f32),
                Op::Line([x, y]) => path.line_to(x as f32, y as f32),
                Op::Arc {
                    to,
                    radius,
                    clockwise,
                } => {
                    for [[x1, y1], [x2, y2], [x, y]] in cubics(at, to, radius, clockwise) {
                        path.cubic_to(x1, y1, x2, y2, x, y);
                    }
                }
            }
            at = op.end();
        }
        let Some(path) = path.finish() else {
            return Ok(());
        };
        let mut paint = Paint::default();
        paint.set_color(colour(ink.colour));
        match ink.stroke {
            Some(width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke {
                    width: width as f32,
                    line_cap,
                    line_join,
                    dash: StrokeDash::new(vec![0.0, 2.0 * width as f32], 0.0)
                        .filter(|_| ink.is_dotted),
                    ..Stroke::default()
                };
                self.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
            None => self.fill_path(
                &path,
                &paint,
                FillRule::Winding,
                Transform::identity(),
                None,
            ),
        }
        Ok(())
    }
}
