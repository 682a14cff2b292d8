//! A book as one web page, with an SVG for each sheet.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::Book;
use super::sheet::{Label, Link};
use crate::picture::svg::{self, Escaped};

pub fn write(out: &mut dyn Write, book: &Book<'_>) -> Result<()> {
    let ([width, height], title) = (book.layout().paper.0, Escaped(book.title()));
    let own_font = match book.font.is_built_in {
        true => String::new(),
        false => format!(
            "@font-face {{ font-family: Book; src: url(data:font/sfnt;base64,{}) }}\n",
            BASE64_STANDARD.encode(book.font.file)
        ),
    };
    writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="{}">
<title>{title}</title>
<style>
{own_font}@page {{ size: {width}mm {height}mm; margin: 0 }}
body {{ margin: 0 }}
svg {{ display: block; font-family: Book, "DejaVu Sans", Verdana, sans-serif; stroke-linecap: round; stroke-linejoin: round }}
@media screen {{
  body {{ background: #dfe3df }}
  svg {{ width: {width}mm; max-width: 100%; margin: 1rem auto; background: #fff; box-shadow: 0 1px 4px #0004 }}
}}
@media print {{
  svg {{ width: 100%; height: calc({height}mm - 1px) }}
  svg + svg {{ break-before: page }}
}}
</style>
</head>
<body>"#,
        Escaped(book.command.unwrap_or("hedgerow"))
    )?;
    for (index, sheet) in book.sheets().1.enumerate() {
        let sheet = sheet?;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" id="page-{}" viewBox="0 0 {width} {height}">"#,
            index + 1
        )?;
        for Label {
            text,
            at: [x, y],
            size,
        } in &sheet.labels
        {
            writeln!(
                out,
                r##"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" fill="#{:06x}">{}</text>"##,
                sheet.colour,
                Escaped(text)
            )?;
        }
        for &Link([[left, top], [right, bottom]], target) in &sheet.links {
            writeln!(
                out,
                r##"<a href="#page-{}"><path d="M{left:.2} {top:.2}H{right:.2}V{bottom:.2}H{left:.2}" fill-opacity="0"/></a>"##,
                target + 1
            )?;
        }
        for figure in &sheet.figures {
            svg::draw(out, &figure.scene(), &figure.page)?;
        }
        writeln!(out, "</svg>")?;
    }
    Ok(writeln!(out, "</body>\n</html>")?)
}
