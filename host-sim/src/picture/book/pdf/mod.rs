//! A book as a PDF, in vectors, with the glyphs that it uses inside.

mod glyphs;

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{ActionType, AnnotationType, LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::Book;
use super::sheet::{Label, Link, Sheet};
use crate::picture::length::MM_PER_INCH;
use crate::picture::page::Xy;
use crate::picture::pen::{Canvas, Ink, Op, cubics};
use crate::picture::theme::Colour;
use glyphs::Glyphs;

const POINTS_PER_MM: f32 = 72.0 / MM_PER_INCH as f32;
const COMPRESSION: u8 = 4;
const FONT: Name<'_> = Name(b"Sans");

pub fn write(out: &mut dyn Write, book: &Book<'_>) -> Result<()> {
    let (mut pdf, mut next, mut glyphs) = (Pdf::new(), Ref::new(1), Glyphs::new(&book.font));
    let [catalog, info, tree, font, outline] = [(); 5].map(|()| next.bump());
    let [width, height] = book
        .layout()
        .paper
        .0
        .map(|side| side as f32 * POINTS_PER_MM);
    let (chapters, sheets) = book.sheets();
    // The contents point ahead, so the sheets that they name get their numbers first.
    let openers: BTreeMap<usize, Ref> = chapters
        .iter()
        .map(|chapter| (chapter.sheet, next.bump()))
        .collect();
    let mut pages = Vec::new();
    for (index, sheet) in sheets.enumerate() {
        let (sheet, stream) = (sheet?, next.bump());
        let content = draw(&sheet, height, &mut glyphs)?;
        pdf.stream(
            stream,
            &compress_to_vec_zlib(&content.finish(), COMPRESSION),
        )
        .filter(Filter::FlateDecode);
        let links: Vec<Ref> = sheet.links.iter().map(|_| next.bump()).collect();
        for (&id, &Link(corners, target)) in links.iter().zip(&sheet.links) {
            let [[left, top], [right, bottom]] =
                corners.map(|corner| corner.map(|length| length as f32 * POINTS_PER_MM));
            let mut link = pdf.annotation(id);
            link.subtype(AnnotationType::Link)
                .rect(Rect::new(left, height - bottom, right, height - top))
                .border(0.0, 0.0, 0.0, None);
            link.action()
                .action_type(ActionType::GoTo)
                .destination()
                .page(openers[&target])
                .fit();
        }
        let id = openers.get(&index).copied().unwrap_or_else(|| next.bump());
        let mut page = pdf.page(id);
        page.parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(stream);
        if !links.is_empty() {
            page.annotations(links);
        }
        page.resources().fonts().pair(FONT, font);
        pages.push(id);
    }
    let marks: Vec<_> = chapters
        .iter()
        .map(|chapter| (next.bump(), &chapter.title[..], openers[&chapter.sheet]))
        .collect();
    bookmark(&mut pdf, outline, &marks)?;
    pdf.catalog(catalog).pages(tree).outlines(outline);
    pdf.pages(tree).count(pages.len().try_into()?).kids(pages);
    pdf.document_info(info)
        .title(TextStr(book.title()))
        .subject(TextStr(book.command.unwrap_or_default()))
        .creator(TextStr("Hedgerow"));
    glyphs.embed(&mut pdf, font, &mut next)?;
    Ok(out.write_all(&pdf.finish())?)
}

fn draw(sheet: &Sheet<'_>, height: f32, glyphs: &mut Glyphs<'_>) -> Result<Content> {
    let mut content = Content::new();
    // Millimetres, from the top left.
    content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, height]);
    content
        .set_line_cap(LineCapStyle::RoundCap)
        .set_line_join(LineJoinStyle::RoundJoin);
    set_colour(&mut content, sheet.colour, false);
    for Label {
        text,
        at: [x, y],
        size,
    } in &sheet.labels
    {
        content
            .begin_text()
            .set_font(FONT, *size as f32)
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, *x as f32, *y as f32]);
        content.show(Str(&glyphs.encode(text))).end_text();
    }
    for figure in &sheet.figures {
        figure.scene().draw(&mut content, &figure.page)?;
    }
    Ok(content)
}

/// Each of `marks` has its own number, a title and a page.
fn bookmark(pdf: &mut Pdf, outline: Ref, marks: &[(Ref, &str, Ref)]) -> Result<()> {
    pdf.outline(outline)
        .first(marks[0].0)
        .last(marks[marks.len() - 1].0)
        .count(marks.len().try_into()?);
    for (nth, &(id, title, page)) in marks.iter().enumerate() {
        let mut item = pdf.outline_item(id);
        item.parent(outline).title(TextStr(title));
        if let Some(before) = marks.get(nth.wrapping_sub(1)) {
            item.prev(before.0);
        }
        if let Some(after) = marks.get(nth + 1) {
            item.next(after.0);
        }
        item.dest().page(page).fit();
    }
    Ok(())
}

fn set_colour(content: &mut Content, colour: Colour, is_stroke: bool) {
    let [_, red, green, blue] = colour.to_be_bytes().map(|value| f32::from(value) / 255.0);
    // A press makes an RGB grey from all four inks.
    match (is_stroke, red == green && green == blue) {
        (true, true) => content.set_stroke_gray(red),
        (true, false) => content.set_stroke_rgb(red, green, blue),
        (false, true) => content.set_fill_gray(red),
        (false, false) => content.set_fill_rgb(red, green, blue),
    };
}

impl Canvas for Content {
    fn draw(&mut self, ink: Ink, ops: &[Op]) -> io::Result<()> {
        set_colour(self, ink.colour, ink.stroke.is_some());
        if let Some(width) = ink.stroke.map(|width| width as f32) {
            self.set_line_width(width).set_dash_pattern(
                [0.0, 2.0 * width].into_iter().filter(|_| ink.is_dotted),
                0.0,
            );
        }
        // To the micrometre, which keeps the numbers short.
        let (short, mut at) = (
            |length: f64| ((length * 1000.0).round() / 1000.0) as f32,
            Xy::default(),
        );
        for &op in ops {
            match op {
                Op::Move([x, y]) => _ = self.move_to(short(x), short(y)),
                Op::Line([x, y]) => _ = self.line_to(short(x), short(y)),
                Op::Arc {
                    to,
                    radius,
                    clockwise,
                } => {
                    for [[x1, y1], [x2, y2], [x, y]] in cubics(at, to, radius, clockwise) {
                        self.cubic_to(x1, y1, x2, y2, x, y);
                    }
                }
            }
            at = op.end();
        }
        _ = if ink.stroke.is_some() {
            self.stroke()
        } else {
            self.fill_nonzero()
        };
        Ok(())
    }
}
