//! SVG, streamed.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::page::Page;
use super::pen::{Canvas, Ink, Op};
use super::{Caption, Scene, plot, theme};

pub fn write(
    out: &mut dyn Write,
    scene: &Scene<'_>,
    page: &Page,
    caption: Caption<'_>,
) -> io::Result<()> {
    let Page { width, height, .. } = page;
    let unit = if page.per_mm.is_some() { "mm" } else { "" };
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}""#
    )?;
    writeln!(
        out,
        r#" role="img" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    caption.write_svg(out)?;
    // A plotter or a laser would trace the paper's edge.
    if !scene.look.is_bare() {
        writeln!(
            out,
            r##"<rect width="{width}" height="{height}" fill="#{:06x}"/>"##,
            theme::PAPER
        )?;
    }
    draw(out, scene, page)?;
    writeln!(out, "</svg>")
}

impl Caption<'_> {
    pub fn write_svg(self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "<title>{}</title>", Escaped(self.title))?;
        (self.command).map_or(Ok(()), |command| {
            writeln!(out, "<desc>{}</desc>", Escaped(command))
        })
    }
}

/// Writes the shapes alone.
pub fn draw(out: &mut dyn Write, scene: &Scene<'_>, page: &Page) -> io::Result<()> {
    let decimals = if page.cell < 4.0 || page.per_mm.is_some() {
        4
    } else {
        2
    };
    let canvas = &mut Svg {
        out,
        decimals,
        is_plotted: plot::is_worthwhile(scene, page),
        data: String::new(),
    };
    scene.draw(canvas, page)
}

/// Text that stays text in XML and HTML.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(c),
        })
    }
}

struct Svg<'a> {
    out: &'a mut dyn Write,
    decimals: u32,
    /// Whether walls go in the order that suits a plotter.
    is_plotted: bool,
    data: String,
}

impl Svg<'_> {
    /// A length in units of the last decimal. Steps between these are exact, so paths never drift.
    fn units(&self, pixels: f64) -> i64 {
        (pixels * f64::from(10_u32.pow(self.decimals))).round() as i64
    }

    fn number(&self, units: i64) -> Decimal {
        Decimal {
            units,
            decimals: self.decimals,
        }
    }

    fn add(&mut self, op: Op, at: &mut [i64; 2]) -> fmt::Result {
        let to = op.end().map(|pixels| self.units(pixels));
        let step = [to[0] - at[0], to[1] - at[1]];
        let ([x, y], [right, down]) = (
            to.map(|units| self.number(units)),
            step.map(|units| self.number(units)),
        );
        *at = to;
        match (op, step) {
            (Op::Move(_), _) => write!(self.data, "M{x} {y}"),
            (Op::Line(_), [_, 0]) => write!(self.data, "h{right}"),
            (Op::Line(_), [0, _]) => write!(self.data, "v{down}"),
            (Op::Line(_), _) => write!(self.data, "l{right} {down}"),
            (
                Op::Arc {
                    radius, clockwise, ..
                },
                _,
            ) => {
                let radius = self.number(self.units(radius));
                write!(
                    self.data,
                    "A{radius} {radius} 0 0 {} {x} {y}",
                    u8::from(clockwise)
                )
            }
        }
    }
}

impl Canvas for Svg<'_> {
    fn takes_whole(&self, ink: Ink) -> bool {
        self.is_plotted && ink.class == "walls"
    }

    fn draw(&mut self, ink: Ink, ops: &[Op]) -> io::Result<()> {
        let Ink {
            class,
            colour,
            stroke,
            is_dotted,
        } = ink;
        let plotted = self.takes_whole(ink).then(|| plot::ordered(ops));
        let ops = plotted.as_deref().unwrap_or(ops);
        self.data.clear();
        let mut at = [0, 0];
        ops.iter()
            .try_for_each(|&op| self.add(op, &mut at))
            .map_err(io::Error::other)?;
        let paint = match stroke {
            Some(width) => {
                let [width, gap] =
                    [width, 2.0 * width].map(|length| self.number(self.units(length)));
                let dots = if is_dotted {
                    format!(r#" stroke-dasharray="0 {gap}""#)
                } else {
                    String::new()
                };
                format!(r##"fill="none" stroke="#{colour:06x}" stroke-width="{width}"{dots}"##)
            }
            None => format!(r##"fill="#{colour:06x}""##),
        };
        writeln!(
            self.out,
            r#"<path class="{class}" {paint} d="{}"/>"#,
            self.data
        )
    }
}

/// `units` / 10^`decimals`, without trailing zeros.
struct Decimal {
    units: i64,
    decimals: u32,
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut units, mut decimals) = (self.units, self.decimals);
        while decimals > 0 && units % 10 == 0 {
            (units, decimals) = (units / 10, decimals - 1);
        }
        if decimals == 0 {
            return units.fmt(f);
        }
        let (sign, one, width) = (
            if units < 0 { "-" } else { "" },
            10_i64.pow(decimals),
            decimals as usize,
        );
        write!(
            f,
            "{sign}{}.{:0width$}",
            units.abs() / one,
            units.abs() % one
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_short_and_exact() {
        for (units, expected) in [
            (0, "0"),
            (1200, "12"),
            (-50, "-0.5"),
            (1205, "12.05"),
            (-1, "-0.01"),
        ] {
            assert_eq!(Decimal { units, decimals: 2 }.to_string(), expected);
        }
    }
}
