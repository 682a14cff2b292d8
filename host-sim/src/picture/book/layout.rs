//! Where the mazes and their titles go on each sheet, in millimetres.

use anyhow::{Result, ensure};
use hedgerow_core::layout::AnyLayout;

use super::Paper;
use crate::picture::page::{self, Xy};
use crate::picture::{Page, Size};

/// On A4. Smaller paper has smaller margins and type, down to what a printer and an eye can take.
const MARGIN: f64 = 15.0;
const GAP: f64 = 10.0;
pub const TITLE_SIZE: f64 = 6.0;
pub const SMALL_SIZE: f64 = 3.4;
pub const HEADING_SIZE: f64 = 9.0;
const LEAST_MARGIN: f64 = 8.0;
pub const LEAST_TYPE: f64 = 2.6;
const LEAST_SLOT: f64 = 15.0;
const LEAST_CELL: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub paper: Paper,
    pub per_page: usize,
    pub size: Size,
    /// What is added to the margin on the side of the binding.
    pub gutter: f64,
    /// Whether a page may begin a chapter.
    pub has_heading: bool,
}

/// Equal boxes in rows and columns, each with a title above a maze.
#[derive(Clone, Copy)]
pub struct Slots {
    /// Where the first begins.
    top: f64,
    columns: usize,
    /// From one box to the next, and the room in one for its maze.
    pitch: Xy,
    pub room: Xy,
    pub title_size: f64,
}

impl Slots {
    pub fn title_height(self) -> f64 {
        1.8 * self.title_size
    }

    /// The top left of box `nth`, on a page whose text begins at `left`.
    pub fn corner(self, left: f64, nth: usize) -> Xy {
        [
            left + (nth % self.columns) as f64 * self.pitch[0],
            self.top + (nth / self.columns) as f64 * self.pitch[1],
        ]
    }
}

impl Layout {
    fn scale(self) -> f64 {
        self.paper.0[0].min(self.paper.0[1]) / Paper::A4.0[0]
    }

    pub fn margin(self) -> f64 {
        (MARGIN * self.scale()).clamp(LEAST_MARGIN, MARGIN)
    }

    /// Where the text begins on the sheet with this index, and its width. The first sheet is a right-hand page.
    pub fn body(self, index: usize) -> [f64; 2] {
        let inner = if index.is_multiple_of(2) {
            self.gutter
        } else {
            0.0
        };
        [
            self.margin() + inner,
            self.paper.0[0] - 2.0 * self.margin() - self.gutter,
        ]
    }

    pub fn type_size(self, on_a4: f64) -> f64 {
        (on_a4 * self.scale().sqrt()).max(LEAST_TYPE)
    }

    /// The arrangement of `count` boxes, below a heading, in which the smallest cell of mazes with these `spans` comes out largest.
    pub fn slots(self, count: usize, has_heading: bool, spans: &[Xy]) -> Slots {
        let (margin, gap) = (
            self.margin(),
            GAP * self.scale() / (count as f64 / 4.0).sqrt().max(1.0),
        );
        let heading = if has_heading {
            1.9 * self.type_size(HEADING_SIZE)
        } else {
            0.0
        };
        let footer = 2.0 * self.type_size(SMALL_SIZE);
        let body = [
            self.body(0)[1],
            self.paper.0[1] - 2.0 * margin - heading - footer,
        ];
        let title_size = self.type_size((TITLE_SIZE / (count as f64).powf(0.25)).max(SMALL_SIZE));
        let with_columns = |columns: usize| {
            let pitch = [
                (body[0] + gap) / columns as f64,
                (body[1] + gap) / count.div_ceil(columns) as f64,
            ];
            let slots = Slots {
                top: margin + heading,
                columns,
                pitch,
                room: pitch,
                title_size,
            };
            Slots {
                room: [pitch[0] - gap, pitch[1] - gap - slots.title_height()],
                ..slots
            }
        };
        let scale = |slots: &Slots| {
            let scales = spans
                .iter()
                .flat_map(|span| [0, 1].map(|n| slots.room[n] / span[n]));
            scales.fold(f64::MAX, f64::min)
        };
        (1..=count)
            .map(with_columns)
            .max_by(|a, b| scale(a).total_cmp(&scale(b)))
            .unwrap_or(with_columns(1))
    }

    /// The width of a maze that fills its box, over its height.
    pub fn aspect(self) -> f64 {
        let [width, height] = self.slots(self.per_page, false, &[[1.0, 1.0]]).room;
        (width / height).clamp(0.25, 4.0)
    }

    /// Refuses a grid that will not go in its box.
    pub fn check(self, grid: AnyLayout<'_>) -> Result<Page> {
        let slots = self.slots(self.per_page, self.has_heading, &[page::span(grid)]);
        ensure!(
            slots.room[0].min(slots.room[1]) >= LEAST_SLOT,
            "{} mazes do not fit on a page of this size{}",
            self.per_page,
            if self.gutter > 0.0 {
                ", with this gutter"
            } else {
                ""
            }
        );
        let page = Page::in_box(grid, self.size, [0.0; 2], slots.room)?;
        ensure!(
            page.cell >= LEAST_CELL,
            "this maze does not fit on the page: its cells would be {:.1}mm, and a pencil needs {LEAST_CELL}mm; give a larger --page, or fewer cells",
            (page.cell * 10.0).floor() / 10.0
        );
        Ok(page)
    }
}
