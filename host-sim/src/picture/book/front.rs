//! A book's title page and its contents.

use anyhow::Result;

use super::Book;
use super::layout::{HEADING_SIZE, SMALL_SIZE, TITLE_SIZE};
use super::sheet::{CENTRE, Figure, LEFT, Link, RIGHT, Sheet};
use super::spread::Chapter;
use crate::picture::{Look, Markers, Page, Size};

/// On A4, in millimetres.
const NAME_SIZE: f64 = 17.0;
const CONTENTS_SIZE: f64 = 5.0;
const MOST_NAME_LINES: usize = 3;

impl<'a> Book<'a> {
    /// How many sheets come before the first maze.
    pub(super) fn front_sheets(&self, chapters: usize) -> usize {
        if self.has_front() {
            1 + chapters.div_ceil(self.contents_lines().2)
        } else {
            0
        }
    }

    pub(super) fn front(&'a self, chapters: &[Chapter]) -> Vec<Result<Sheet<'a>>> {
        if !self.has_front() {
            return Vec::new();
        }
        let contents = chapters
            .chunks(self.contents_lines().2)
            .zip(1..)
            .map(|(chapters, index)| Ok(self.contents(chapters, index)));
        [self.title_page()].into_iter().chain(contents).collect()
    }

    fn title_page(&'a self) -> Result<Sheet<'a>> {
        let (layout, look) = (self.layout(), self.parts[0].look);
        let (mut sheet, [left, width], height) = (
            Sheet::new(&self.font, look),
            layout.body(0),
            layout.paper.0[1],
        );
        let size = layout.type_size(NAME_SIZE).min(height / 14.0);
        let mut baseline = 0.12 * height;
        for line in self.wrapped(self.title(), width / size) {
            baseline += 1.25 * size;
            sheet.write(&line, [left, baseline], width, size, CENTRE);
        }
        let (count, levels) = (
            self.items().count(),
            self.items().filter_map(|item| item.entry.level),
        );
        let summary = match levels.clone().min().zip(levels.max()) {
            Some((least, most)) if least < most => {
                format!("{count} mazes, levels {least} to {most}")
            }
            _ if count == 1 => String::new(),
            _ => format!("{count} mazes"),
        };
        baseline += size;
        sheet.write(
            &summary,
            [left, baseline],
            width,
            layout.type_size(TITLE_SIZE),
            CENTRE,
        );
        // The maze from the middle of the book stands for them all.
        if let Some(item) = self.items().nth(count / 2) {
            let (puzzle, top) = (item.entry.puzzle, baseline + size);
            let room = [0.8 * width, 0.9 * height - top];
            let page = Page::in_box(
                puzzle.layout(),
                Size::default(),
                [left + 0.1 * width, top],
                room,
            )?;
            let look = Look {
                markers: Markers::None,
                ..item.part.look
            };
            sheet.figures.push(Figure {
                puzzle,
                path: Vec::new(),
                page,
                look,
            });
        }
        Ok(sheet)
    }

    /// `text` in a few lines, each at most `ems` wide if its words allow.
    fn wrapped(&self, text: &str, ems: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_full = lines.len() == MOST_NAME_LINES;
            match lines.last_mut() {
                Some(line) if is_full || self.font.width(&format!("{line} {word}")) <= ems => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// The first baseline of the contents, the distance to the next, and the lines on a sheet.
    fn contents_lines(&self) -> (f64, f64, usize) {
        let layout = self.layout();
        let (top, pitch) = (
            layout.margin() + 3.0 * layout.type_size(HEADING_SIZE),
            2.4 * layout.type_size(CONTENTS_SIZE),
        );
        (
            top,
            pitch,
            1 + ((layout.paper.0[1] - layout.margin() - top) / pitch) as usize,
        )
    }

    fn contents(&'a self, chapters: &[Chapter], index: usize) -> Sheet<'a> {
        let (layout, (top, pitch, _)) = (self.layout(), self.contents_lines());
        let (mut sheet, [left, width]) = (
            Sheet::new(&self.font, self.parts[0].look),
            layout.body(index),
        );
        let [left, width, size] = [
            left + 0.05 * width,
            0.9 * width,
            layout.type_size(CONTENTS_SIZE),
        ];
        self.write_heading(&mut sheet, "Contents", index);
        for (chapter, nth) in chapters.iter().zip(0..) {
            let baseline = top + f64::from(nth) * pitch;
            sheet.write(&chapter.title, [left, baseline], 0.6 * width, size, LEFT);
            sheet.write(
                &chapter.note,
                [left + 0.64 * width, baseline],
                0.25 * width,
                layout.type_size(SMALL_SIZE),
                LEFT,
            );
            sheet.write(
                &(chapter.sheet + 1).to_string(),
                [left, baseline],
                width,
                size,
                RIGHT,
            );
            sheet.links.push(Link(
                [
                    [left, baseline - size],
                    [left + width, baseline + size / 2.0],
                ],
                chapter.sheet,
            ));
        }
        sheet
    }
}
