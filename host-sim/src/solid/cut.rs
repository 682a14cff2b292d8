//! The outlines that a cutter follows: the walls, and beside them the plate to glue them on.

use std::io::{self, Write};

use anyhow::Result;

use super::Solid;
use super::outline::{PER_MM, Plan, Point, Shapes, bounds, units};
use crate::picture::Caption;

/// Round the parts and between them, in millimetres.
const MARGIN: f64 = 5.0;

pub struct Sheet {
    /// Each with its name and its shift from the plan to the sheet.
    parts: [(&'static str, Shapes, Point); 2],
    size: [f64; 2],
}

impl Sheet {
    pub fn new(plan: &Plan, solid: Solid) -> Result<Self> {
        // The beam takes half of the kerf from each side of its line.
        let thickness = solid.wall + solid.kerf;
        let (walls, base, margin) = (plan.walls(thickness)?, plan.base(thickness)?, units(MARGIN));
        let [least, most] = bounds(&base);
        let (first, width) = (
            Point::new(margin - least.x, margin - least.y),
            most.x - least.x,
        );
        let second = Point::new(first.x + width + margin, first.y);
        Ok(Self {
            parts: [("walls", walls, first), ("base", base, second)],
            size: [2 * width + 3 * margin, most.y - least.y + 2 * margin]
                .map(|side| f64::from(side) / PER_MM),
        })
    }

    /// Each contour in millimetres, with its part's name. Holes come first, since a part that is cut free may move.
    fn contours(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = [f64; 2]>)> {
        self.parts.iter().flat_map(|(name, shapes, shift)| {
            let place = |point: &Point| {
                [point.x + shift.x, point.y + shift.y].map(|length| f64::from(length) / PER_MM)
            };
            let contours = shapes.iter().flat_map(|shape| shape.iter().rev());
            contours.map(move |contour| (*name, contour.iter().map(place)))
        })
    }

    /// Release 12 of the format, which cutters and CAD programs all read.
    pub fn write_dxf(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size;
        // 4 stands for millimetres.
        let header = "9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n9\n$EXTMIN\n10\n0\n20\n0";
        writeln!(out, "0\nSECTION\n2\nHEADER\n{header}")?;
        writeln!(out, "9\n$EXTMAX\n10\n{width}\n20\n{height}\n0\nENDSEC")?;
        let line = "0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid\n72\n65\n73\n0\n40\n0";
        writeln!(out, "0\nSECTION\n2\nTABLES")?;
        writeln!(out, "0\nTABLE\n2\nLTYPE\n70\n1\n{line}\n0\nENDTAB")?;
        writeln!(out, "0\nTABLE\n2\nLAYER\n70\n2")?;
        // Red and blue, since cutters tell layers by their colours.
        for ((name, ..), colour) in self.parts.iter().zip([1, 5]) {
            let layer = name.to_uppercase();
            writeln!(
                out,
                "0\nLAYER\n2\n{layer}\n70\n0\n62\n{colour}\n6\nCONTINUOUS"
            )?;
        }
        writeln!(out, "0\nENDTAB\n0\nENDSEC\n0\nSECTION\n2\nENTITIES")?;
        for (name, points) in self.contours() {
            let layer = name.to_uppercase();
            // Group 66 says that vertices follow, and 70 that the line is closed.
            writeln!(
                out,
                "0\nPOLYLINE\n8\n{layer}\n66\n1\n10\n0\n20\n0\n30\n0\n70\n1"
            )?;
            for [x, y] in points {
                writeln!(out, "0\nVERTEX\n8\n{layer}\n10\n{x}\n20\n{y}")?;
            }
            writeln!(out, "0\nSEQEND\n8\n{layer}")?;
        }
        writeln!(out, "0\nENDSEC\n0\nEOF")
    }

    pub fn write_svg(&self, out: &mut dyn Write, caption: Caption<'_>) -> io::Result<()> {
        let [width, height] = self.size;
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" role="img">"##
        )?;
        caption.write_svg(out)?;
        for (name, points) in self.contours() {
            write!(
                out,
                r##"<path class="{name}" fill="none" stroke="#000000" stroke-width="0.1" d=""##
            )?;
            for (nth, [x, y]) in points.enumerate() {
                write!(
                    out,
                    "{}{x} {:.3}",
                    if nth == 0 { 'M' } else { 'L' },
                    height - y
                )?;
            }
            writeln!(out, r#"Z"/>"#)?;
        }
        writeln!(out, "</svg>")
    }
}
