//! Sharing a book's mazes and answers among its sheets.

use anyhow::Result;
use hedgerow_core::Grid;

use super::layout::{HEADING_SIZE, SMALL_SIZE};
use super::sheet::{CENTRE, Figure, LEFT, RIGHT, Sheet};
use super::{Book, Entry, Part};
use crate::picture::{Page, Size, page};

const ANSWERS: &str = "Answers";
/// In millimetres. Answers share a page only while their cells are this large.
const LEAST_ANSWER_CELL: f64 = 1.7;

/// A maze, with its number in the book.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub number: usize,
    pub part: &'a Part<'a>,
    pub entry: &'a Entry<'a>,
}

/// The mazes of one sheet.
pub(super) struct Leaf<'a> {
    items: Vec<Item<'a>>,
    boxes: usize,
    /// The chapter that it is in, and whether that begins here.
    chapter: Option<&'a str>,
    is_first: bool,
    is_answer: bool,
}

/// A line of the contents, and a bookmark.
pub(super) struct Chapter {
    pub title: String,
    /// The numbers of its mazes, if the title does not give them.
    pub note: String,
    /// The index of its first sheet.
    pub sheet: usize,
}

impl Item<'_> {
    /// An answer is as large as it can be.
    fn size(self, is_answer: bool) -> Size {
        let size = self.part.layout.size;
        if is_answer {
            Size {
                width: None,
                height: None,
                cell: None,
                stroke: None,
                ..size
            }
        } else {
            size
        }
    }
}

impl<'a> Book<'a> {
    pub(super) fn items(&'a self) -> impl Iterator<Item = Item<'a>> + Clone {
        let entries = self
            .parts
            .iter()
            .flat_map(|part| part.entries.iter().map(move |entry| (part, entry)));
        entries.zip(1..).map(|((part, entry), number)| Item {
            number,
            part,
            entry,
        })
    }

    /// Its chapters, and then each sheet in turn.
    pub(super) fn sheets(&'a self) -> (Vec<Chapter>, impl Iterator<Item = Result<Sheet<'a>>>) {
        let (leaves, mut chapters) = self.leaves();
        let front = self.front_sheets(chapters.len());
        chapters
            .iter_mut()
            .for_each(|chapter| chapter.sheet += front);
        let is_numbered = front + leaves.len() > 1;
        let sheets = leaves
            .into_iter()
            .zip(front..)
            .map(move |(leaf, index)| self.sheet(&leaf, index, is_numbered));
        let front = self.front(&chapters);
        (chapters, front.into_iter().chain(sheets))
    }

    fn leaves(&'a self) -> (Vec<Leaf<'a>>, Vec<Chapter>) {
        let (items, mut leaves, mut chapters) =
            (self.items().collect::<Vec<_>>(), Vec::new(), Vec::new());
        let is_one_part = |a: &Item<'_>, b: &Item<'_>| std::ptr::eq(a.part, b.part);
        for items in items.chunk_by(|a, b| {
            is_one_part(a, b) || (a.part.chapter.is_some() && a.part.chapter == b.part.chapter)
        }) {
            let (chapter, sheet) = (items[0].part.chapter, leaves.len());
            let numbers = match items {
                [first, .., last] => format!("Mazes {}–{}", first.number, last.number),
                _ => format!("Maze {}", items[0].number),
            };
            let [title, note] = chapter.map_or([numbers.clone(), String::new()], |title| {
                [title.into(), numbers]
            });
            chapters.push(Chapter { title, note, sheet });
            // Parts with as many to a page share their pages.
            for run in items.chunk_by(|a, b| a.part.layout.per_page == b.part.layout.per_page) {
                let boxes = run[0].part.layout.per_page;
                for items in run.chunks(boxes) {
                    leaves.push(Leaf {
                        items: items.to_vec(),
                        boxes,
                        chapter,
                        is_first: leaves.len() == sheet,
                        is_answer: false,
                    });
                }
            }
        }
        let (answered, sheet) = (
            items
                .into_iter()
                .filter(|item| item.part.has_answers)
                .collect::<Vec<_>>(),
            leaves.len(),
        );
        let mut rest = &answered[..];
        chapters.extend((!rest.is_empty()).then(|| Chapter {
            title: ANSWERS.into(),
            note: String::new(),
            sheet,
        }));
        while let [first, ..] = rest {
            let is_first = leaves.len() == sheet;
            let is_legible = |&count: &usize| {
                let room = self
                    .layout()
                    .slots(count, is_first, &spans(&rest[..count]))
                    .room;
                let page = |item: &Item<'_>| {
                    Page::in_box(item.entry.puzzle.layout(), item.size(true), [0.0; 2], room)
                };
                rest[..count]
                    .iter()
                    .all(|item| count <= item.part.layout.per_page)
                    || rest[..count]
                        .iter()
                        .all(|item| page(item).is_ok_and(|page| page.cell >= LEAST_ANSWER_CELL))
            };
            let counts = [first.part.layout.per_page.max(4), 2].map(|count| count.min(rest.len()));
            let (items, later) = rest.split_at(counts.into_iter().find(is_legible).unwrap_or(1));
            leaves.push(Leaf {
                items: items.to_vec(),
                boxes: items.len(),
                chapter: Some(ANSWERS),
                is_first,
                is_answer: true,
            });
            rest = later;
        }
        (leaves, chapters)
    }

    fn sheet(&'a self, leaf: &Leaf<'a>, index: usize, is_numbered: bool) -> Result<Sheet<'a>> {
        let layout = self.layout();
        let (mut sheet, [left, width]) = (
            Sheet::new(&self.font, leaf.items[0].part.look),
            layout.body(index),
        );
        let heading = leaf.chapter.filter(|_| leaf.is_first);
        if let Some(heading) = heading {
            self.write_heading(&mut sheet, heading, index);
        }
        let slots = layout.slots(leaf.boxes, heading.is_some(), &spans(&leaf.items));
        for (nth, &item) in leaf.items.iter().enumerate() {
            let (
                [left, top],
                Item {
                    part,
                    entry: Entry { puzzle, level },
                    ..
                },
            ) = (slots.corner(left, nth), item);
            let place = |drop| {
                Page::in_box(
                    puzzle.layout(),
                    item.size(leaf.is_answer),
                    [left, top + slots.title_height() + drop],
                    slots.room,
                )
            };
            let page = place(0.0)?;
            let page =
                place((slots.room[1] - page.height) / if leaf.boxes == 1 { 2.0 } else { 4.0 })?;
            // Titles line up with the maze, unless it is too narrow for them.
            let spare = (slots.room[0] - page.width).min(slots.room[0] * 0.2);
            let level = level
                .map(|level| format!("Level {level}"))
                .unwrap_or_default();
            sheet.write_title(
                [&self.title_of(item), &level],
                [left + spare / 2.0, top + slots.title_size],
                slots.room[0] - spare,
                slots.title_size,
            );
            let path = match puzzle.start.filter(|_| leaf.is_answer || part.shows_paths) {
                Some(start) => puzzle.map.shortest_path(start, &puzzle.goals)?,
                None => Vec::new(),
            };
            sheet.figures.push(Figure {
                puzzle,
                path,
                page,
                look: part.look,
            });
        }
        let (baseline, size) = (
            layout.paper.0[1] - layout.margin(),
            layout.type_size(SMALL_SIZE),
        );
        if !leaf.is_answer {
            let above = [left, baseline - 1.4 * size];
            sheet.write(&rules(&leaf.items), above, width, size, CENTRE);
        }
        if is_numbered {
            sheet.write(
                &(index + 1).to_string(),
                [left, baseline],
                width,
                size,
                CENTRE,
            );
            // The chapter is named at the outer edge.
            let [indent, align] = if index.is_multiple_of(2) {
                [0.6 * width, RIGHT]
            } else {
                [0.0, LEFT]
            };
            let chapter = leaf.chapter.filter(|_| !leaf.is_first).unwrap_or_default();
            sheet.write(chapter, [left + indent, baseline], 0.4 * width, size, align);
        }
        Ok(sheet)
    }

    pub(super) fn write_heading(&self, sheet: &mut Sheet<'_>, heading: &str, index: usize) {
        let layout = self.layout();
        let ([left, width], size) = (layout.body(index), layout.type_size(HEADING_SIZE));
        sheet.write(
            heading,
            [left, layout.margin() + 0.8 * size],
            width,
            size,
            CENTRE,
        );
    }

    fn title_of(&self, Item { number, part, .. }: Item<'_>) -> String {
        let is_on_the_title_page = self.has_front() && part.name == self.parts[0].name;
        match part.name.filter(|_| !is_on_the_title_page) {
            _ if !self.has_front() && part.entries.len() == 1 => self.title().into(),
            // The number leads, since a long name is cut.
            Some(name) => format!("{number}. {name}"),
            None => format!("Maze {number}"),
        }
    }
}

/// What a solver must be told about the mazes that are not flat.
fn rules(items: &[Item<'_>]) -> String {
    let layouts = || items.iter().map(|item| item.entry.puzzle.layout());
    let rules = [
        (
            layouts().any(|grid| grid.is_woven()),
            "Go straight under bridges.",
        ),
        (
            layouts().any(|grid| grid.floors() > 1),
            "Letters pair the stairs.",
        ),
        (
            layouts().any(|grid| grid.is_wrapped()),
            "Numbers pair the gaps.",
        ),
    ];
    let rules = rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1);
    Vec::from_iter(rules).join(" ")
}

fn spans(items: &[Item<'_>]) -> Vec<page::Xy> {
    let layouts = items.iter().map(|item| item.entry.puzzle.layout());
    layouts.map(page::span).collect()
}
