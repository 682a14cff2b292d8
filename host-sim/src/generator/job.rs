//! One set of settings, checked, and the mazes that it makes.

use std::io::Write;
use std::rc::Rc;

use anyhow::{Context, Result};
use hedgerow_core::difficulty::Level;
use hedgerow_core::steps::Building;
use hedgerow_core::{AnyGrid, Built, Cell, Fraction, Graph, Grid, Maze, Recipe, SeededRng};

use super::settings::{Format, Settings};
use super::{Order, advice, bind, command_line, shape};
use crate::feedback::{Feedback, Silent};
use crate::formats::mask::Mask;
use crate::formats::write::Document;
use crate::limits::buffer;
use crate::picture::book::Font;
use crate::picture::{Caption, Page, Scene};
use crate::puzzle::{Map, Opening, Puzzle, search_words, slots};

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
            };
            let grid = plan.grid()?;
            let (page, recipe) = (
                order.page(grid, format)?,
                order.recipe(grid, difficulty, feedback)?,
            );
            advice::on_settings(grid, &recipe, page, feedback)?;
            let letters = mask.as_ref().filter(|_| settings.text.is_some());
            let is_a_bridge =
                |&cell: &Cell| letters.is_some_and(|mask| !shape::keeps(mask, grid, cell));
            let bridges = letters
                .map(|_| grid.cells().filter(is_a_bridge).collect())
                .unwrap_or_default();
            if let Some(page) = page.filter(|_| letters.is_some() && settings.is_book(format)) {
                advice::on_word(page, feedback);
            }
            plans.push(Plan {
                bridges,
                recipe,
                page,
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
            .map(|plan| slots(&plan.whole_grid))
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
            && self.format.picture().is_none()
            && !self.format.has_tiles()
        {
            puzzle = puzzle.tile_for_cell(tiles, &mut mask)?;
        }
        let shows_path = settings.solution == Some(true);
        let path = if shows_path || self.format == Format::Html {
            puzzle.solve(feedback)?
        } else {
            Vec::new()
        };
        let (puzzle, path, title) = (&puzzle, &path[..], settings.name.as_deref());
        deliver(&|out| match self.format.picture().zip(plan.page) {
            Some((format, page)) => {
                // A file's mask is cropped only if its size is left to the level.
                let size = Some(plan.whole_grid)
                    .filter(|_| settings.mask.is_none() || !self.order.picks_mask_size());
                let command = command_line::of_one(settings, size, &recipe);
                let caption = Caption {
                    title: title.unwrap_or("Maze"),
                    command: Some(&command),
                    hides_path: !shows_path,
                };
                format.write(
                    out,
                    &Scene {
                        look: self.order.look(),
                        ..Scene::new(puzzle, path)
                    },
                    &page,
                    caption,
                )
            }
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
        let (mut walls, mut scratch) = (
            buffer(grid.sizes().wall_bytes())?,
            buffer(grid.sizes().recipe_words(recipe).max(search_words(&grid)))?,
        );
        let built = match grid.as_square() {
            Some(square) if self.order.settings.contest == Some(true) => {
                let mut rng = SeededRng::new(recipe.seed);
                Maze::new(square, &mut walls[..])?.carve_contest(
                    recipe.algorithm,
                    &mut scratch,
                    &mut rng,
                )?;
                return Ok((
                    Puzzle::bare(Map::Walls(Maze::from_bytes(grid, walls)?)).into_contest(),
                    None,
                ));
            }
            Some(square) => build(
                recipe,
                Maze::new(square, &mut walls[..])?,
                &mut scratch,
                feedback,
            ),
            None => build(
                recipe,
                Maze::new(grid, &mut walls[..])?,
                &mut scratch,
                feedback,
            ),
        }?;
        let maze = Maze::from_bytes(grid, walls)?;
        advice::on_level(self.settings(), recipe, built, feedback);
        let mut puzzle = Puzzle::between(maze, built.start, built.goal);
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

/// [`Recipe::build`], with a progress bar.
fn build(
    recipe: &Recipe,
    maze: Maze<impl Grid, &mut [u8]>,
    scratch: &mut [u32],
    feedback: &dyn Feedback,
) -> Result<Built> {
    let cells = maze.grid().cell_count();
    feedback.begin("carving", Some(cells.into()));
    let (mut building, mut tuned) = (Building::new(recipe, maze, scratch)?, None);
    while let Some(walls_left) = building.carve_ahead(1 << 16) {
        feedback.reach((cells - walls_left).into());
    }
    while building.step().is_some() {
        if let Some(share) = building
            .tuning_progress()
            .filter(|&share| Some(share) != tuned)
        {
            if tuned.replace(share).is_none() {
                feedback.begin("levelling", Some(Fraction::ONE.thousandths().into()));
            }
            feedback.reach(share.thousandths().into());
        }
    }
    Ok(building.built())
}
