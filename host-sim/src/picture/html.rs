//! One self-contained page: the SVG, and a checkbox that shows the solution with no script.

use std::io::{self, Write};

use super::page::Page;
use super::svg::{self, Escaped};
use super::{Caption, Scene};

const STYLE: &str = "\
body { margin: 1.5rem; font: 1rem system-ui, sans-serif; color: #1f3d2b; background: #fff; text-align: center }
h1 { margin: 0 0 .5rem; font-size: 1.6rem; overflow-wrap: anywhere }
input, label { accent-color: #c96a00; cursor: pointer }
svg { display: block; margin: 1rem auto; max-width: 100%; height: auto }
footer { font: .75rem ui-monospace, monospace; color: #56665c; overflow-wrap: anywhere }
#show-solution:not(:checked) ~ svg .solution { display: none }
@page { margin: 12mm }
@media print {
  body { margin: 0 }
  input, label { display: none }
  svg { width: 100%; max-height: 78vh; break-inside: avoid }
}";

pub fn write(
    out: &mut dyn Write,
    scene: &Scene<'_>,
    page: &Page,
    caption: Caption<'_>,
) -> io::Result<()> {
    let title = Escaped(caption.title);
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">"
    )?;
    writeln!(
        out,
        r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#
    )?;
    writeln!(
        out,
        "<title>{title}</title>\n<style>\n{STYLE}\n</style>\n</head>\n<body>\n<h1>{title}</h1>"
    )?;
    if !scene.path.is_empty() {
        let checked = if caption.hides_path { "" } else { " checked" };
        writeln!(
            out,
            r#"<input type="checkbox" id="show-solution"{checked}>"#
        )?;
        writeln!(out, r#"<label for="show-solution">Show solution</label>"#)?;
    }
    svg::write(out, scene, page, caption)?;
    if let Some(command) = caption.command {
        writeln!(out, "<footer>{}</footer>", Escaped(command))?;
    }
    writeln!(out, "</body>\n</html>")
}
