//! One set of settings, checked, and the mazes that it makes.

use std::io::Write;
use std::rc::Rc;

use anyhow::{Context, Result};
use hedgerow_core::difficulty::Level;
use hedgerow_core::{AnyGrid, Cell, Graph, Recipe, SeededRng};

use super::building::{build_fastest, scratch_for};
use super::settings::{Format, Settings};
use super::{Order, advice, bind, command_line, shape};
use crate::feedback::{Feedback, Silent};
use crate::formats::mask::Mask;
use crate::formats::write::Document;
use crate::picture::book::Font;
use crate::picture::{Caption, Page, Scene};
use crate::puzzle::{Map, Opening, Puzzle, slots, walled};
use crate::solid::Solid;

/// Something that writes a finished file.
pub type Writer<'a> = &'a dyn Fn(&mut dyn Write) -> Result<()>;

/// The files that an order names.
#[derive(Default)]
pub struct Inputs {
    pub mask: Option<Mask>,
    pub font: Option<Rc<[u8]>>,
}

pub struct Job {
    order: Order,
    format: Format,
    font: Option<Rc<[u8]>>,
    /// One for each level, in turn.
    plans: Vec<Plan>,
}

pub(super) struct Plan {
    whole_grid: AnyGrid<'static>,
    mask: Option<Vec<u8>>,
    bridges: Vec<Cell>,
    recipe: Recipe,
    page: Option<Page>,
    solid: Option<Solid>,
}

impl Plan {
    pub(super) fn grid(&self) -> Result<AnyGrid<'_>> {
        Ok(self
            .mask
            .as_deref()
            .map_or(Ok(self.whole_grid), |mask| self.whole_grid.with_mask(mask))?)
    }
}

impl Job {
    /// Finds every fault in the settings, so that none shows up with files half written.
    pub fn new(
        order: Order,
        format: Format,
        inputs: Inputs,
        feedback: &dyn Feedback,
    ) -> Result<Self> {
        let format = match format {
            Format::Text if order.settings.dungeon.is_some() => Format::Tiles,
            format => format,
        };
        let settings = &order.settings;
        let font = Font::new(inputs.font.as_deref()).with_context(|| {
            settings
                .font
                .clone()
                .unwrap_or_default()
                .display()
                .to_string()
        });
        let font = font.map_err(|error| order.blame("font", error))?;
        if format == Format::Pdf {
            font.check_labels()
                .map_err(|error| order.blame("font", error))?;
            for (option, title) in [("name", &settings.name), ("chapter", &settings.chapter)] {
                font.check(title.as_deref().unwrap_or_default())
                    .map_err(|error| order.blame(option, error))?;
            }
        }
        let (mask, mut plans) = (order.mask(inputs.mask, &font)?, Vec::new());
        for difficulty in settings.difficulties() {
            let (level, feedback) = (
                difficulty.map(Level::nearest),
                if plans.is_empty() { feedback } else { &Silent },
            );
            let (whole_grid, bits) = match &mask {
                Some(mask) => order
                    .cut(mask, level, feedback)
                    .map(|(grid, bits)| (grid, Some(bits)))?,
                None => (order.whole_grid(level, settings.is_book(format))?, None),
            };
            let plan = Plan {
                whole_grid,
                mask: bits,
                bridges: Vec::new(),
                recipe: Recipe::default(),
                page: None,
                solid: None,
            };
            let grid = plan.grid()?;
            let layout = order.lay_out(grid)?;
            let (page, solid, recipe) = (
                order.page(layout, format)?,
                order.solid(layout, format)?,
                order.recipe(layout, difficulty, feedback)?,
            );
            advice::on_settings(grid, &recipe, page, feedback)?;
            let letters = mask.as_ref().filter(|_| settings.text.is_some());
            let is_a_bridge =
                |&cell: &Cell| letters.is_some_and(|mask| !shape::keeps(mask, grid, cell));
            let bridges = letters
                .map(|_| grid.cells().filter(is_a_bridge).collect())
                .unwrap_or_default();
            let book_page = page.filter(|_| settings.is_book(format));
            if let Some((word, page)) = settings.text.as_ref().zip(book_page) {
                advice::on_word(word, page, feedback);
            }
            plans.push(Plan {
                bridges,
                recipe,
                page,
                solid,
                ..plan
            });
        }
        Ok(Self {
            order,
            format,
            font: inputs.font,
            plans,
        })
    }

    pub(super) fn order(&self) -> &Order {
        &self.order
    }

    pub(super) fn font(&self) -> Result<Font<'_>> {
        Font::new(self.font.as_deref())
    }

    pub fn is_book(&self) -> bool {
        self.settings().is_book(self.format)
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn settings(&self) -> &Settings {
        &self.order.settings
    }

    /// The columns times rows of its largest maze.
    pub fn most_cells(&self) -> usize {
        self.plans
            .iter()
            .map(|plan| slots(&plan.whole_grid) * self.order.layers().floors as usize)
            .max()
            .unwrap_or(0)
    }

    /// The number of files, if they are to be numbered.
    pub fn file_count(&self) -> Option<u32> {
        self.settings().count().filter(|_| !self.is_book())
    }

    /// The plan and the recipe of maze `nth`. Each level gets an equal share, and the last maze the last level.
    pub(super) fn plan(&self, first_seed: u64, nth: u32) -> (&Plan, Recipe) {
        let (count, levels) = (
            self.settings().count().unwrap_or(1) as usize,
            self.plans.len(),
        );
        let plan = &self.plans[match count {
            _ if count >= levels => nth as usize * levels / count,
            _ => (nth as usize * (levels - 1) + (count - 1) / 2) / (count - 1).max(1),
        }];
        (
            plan,
            plan.recipe.with_seed(first_seed.wrapping_add(nth.into())),
        )
    }

    /// Makes what goes in file `nth`, and hands `deliver` a function that writes it.
    ///
    /// A Tiled map takes its tiles from the picture named `tileset`, or else holds them itself.
    pub fn run(
        &self,
        first_seed: u64,
        nth: u32,
        tileset: Option<&str>,
        feedback: &dyn Feedback,
        deliver: impl FnOnce(Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        let settings = self.settings();
        if self.is_book() {
            return bind(&[(self, first_seed)], feedback, deliver);
        }
        let (plan, recipe) = self.plan(first_seed, nth);
        let mut mask = Vec::new();
        let (mut puzzle, _) = self.make(plan, &recipe, feedback)?;
        // A small dungeon may by chance look like a maze in tiles, and would then be halved.
        if let Map::Tiles(tiles) = &puzzle.map
            && (self.format.picture().is_none() || plan.solid.is_some())
            && !self.format.has_tiles()
        {
            puzzle = puzzle.tile_for_cell(tiles, &mut mask)?;
        }
        // A file's mask is cropped only if its size is left to the level.
        let size = Some(plan.whole_grid)
            .filter(|_| settings.mask.is_none() || !self.order.picks_mask_size());
        let command = command_line::of_one(settings, size, &recipe);
        let shows_path = settings.solution == Some(true);
        let path = if shows_path || self.format == Format::Html {
            puzzle.solve(feedback)?
        } else {
            Vec::new()
        };
        let (puzzle, path, title) = (&puzzle, &path[..], settings.name.as_deref());
        let caption = Caption {
            title: title.unwrap_or("Maze"),
            command: Some(&command),
            hides_path: !shows_path,
        };
        if let Some(solid) = plan.solid {
            return deliver(&|out| solid.write(out, puzzle, caption, feedback));
        }
        deliver(&|out| match self.format.picture().zip(plan.page) {
            Some((format, page)) => format.write(
                out,
                &Scene {
                    look: self.order.look(),
                    ..Scene::new(puzzle, path)
                },
                &page,
                caption,
            ),
            None => {
                let document = Document {
                    puzzle,
                    path,
                    title,
                    recipe: settings.dungeon.is_none().then_some(&recipe),
                };
                match tileset {
                    Some(picture) => document.write_tiled(out, picture, feedback),
                    None => document.write(out, self.format, feedback),
                }
            }
        })
    }

    /// The maze, and its level if one was asked for.
    pub(super) fn make<'a>(
        &self,
        plan: &'a Plan,
        recipe: &Recipe,
        feedback: &dyn Feedback,
    ) -> Result<(Puzzle<'a>, Option<Level>)> {
        let grid = plan.grid()?;
        if let Some((kind, square)) = self.settings().dungeon.zip(grid.as_square()) {
            feedback.begin("digging", None);
            return Ok((self.order.dig(kind, square, recipe.seed)?, None));
        }
        if let Some(square) = grid.as_square().filter(|_| self.order.is_contest()) {
            let (mut maze, mut rng) = (walled(square)?, SeededRng::new(recipe.seed));
            let scratch = &mut scratch_for(square, recipe)?;
            maze.carve_contest(recipe.algorithm, scratch, &mut rng)?;
            let map = maze.on_layout(grid.into())?.into();
            return Ok((Puzzle::bare(map).into_contest(), None));
        }
        let grid = self.order.lay_out(grid)?;
        let (maze, built) = build_fastest(recipe, grid, self.order.layers(), feedback)?;
        advice::on_level(self.settings(), recipe, built, feedback);
        let mut puzzle = Puzzle::between(maze.into(), built.start, built.goal);
        puzzle.bridges = plan.bridges.clone();
        if recipe.has_outer_ends {
            let entrance = Opening::beside(built.start, grid, None);
            puzzle.openings = entrance
                .into_iter()
                .chain(Opening::beside(built.goal, grid, entrance))
                .collect();
        }
        Ok((puzzle, built.level))
    }
}
