//! One set of settings, checked, and the mazes that it makes.

use std::io::Write;

use anyhow::Result;
use hedgerow_core::difficulty::Level;
use hedgerow_core::steps::Building;
use hedgerow_core::{AnyGrid, Built, Fraction, Grid, Maze, Recipe, SeededRng};

use super::settings::{Format, Settings};
use super::{Order, advice, command_line};
use crate::feedback::{Feedback, Silent};
use crate::formats::mask::Mask;
use crate::formats::write::Document;
use crate::limits::buffer;
use crate::picture::book::{self, Book, Entry};
use crate::picture::{Caption, Page, Scene};
use crate::puzzle::{Map, Opening, Puzzle, search_words, slots};

/// Something that writes a finished file.
pub type Writer<'a> = &'a dyn Fn(&mut dyn Write) -> Result<()>;

pub struct Job {
    order: Order,
    format: Format,
    mask: Option<Vec<u8>>,
    /// One for each level, in turn.
    plans: Vec<Plan>,
}

struct Plan {
    whole_grid: AnyGrid<'static>,
    recipe: Recipe,
    page: Option<Page>,
}

impl Job {
    /// Finds every fault in the settings, so that none shows up with files half written.
    pub fn new(
        order: Order,
        format: Format,
        mask: Option<Mask>,
        feedback: &dyn Feedback,
    ) -> Result<Self> {
        let format = match format {
            Format::Text if order.settings.dungeon.is_some() => Format::Tiles,
            format => format,
        };
        let levels: Vec<_> = order
            .settings
            .level
            .map_or(vec![None], |levels| levels.each().map(Some).collect());
        let place = |&level| {
            let whole_grid =
                order.whole_grid(mask.as_ref(), level, order.settings.is_book(format))?;
            Ok((level, whole_grid, order.page(whole_grid, format)?))
        };
        let placed = levels.iter().map(place).collect::<Result<Vec<_>>>()?;
        // A mask sets the size, whatever the level.
        let mask = mask
            .map(|mask| order.cut(placed[0].1, mask, feedback))
            .transpose()?;
        let mut plans = Vec::new();
        for (level, whole_grid, page) in placed {
            let grid = masked(whole_grid, mask.as_deref())?;
            let recipe = order.recipe(grid, level)?;
            advice::on_settings(
                grid,
                &recipe,
                page,
                if plans.is_empty() { feedback } else { &Silent },
            )?;
            plans.push(Plan {
                whole_grid,
                recipe,
                page,
            });
        }
        if format == Format::Pdf {
            book::check_title(order.settings.name.as_deref().unwrap_or_default(), feedback);
        }
        Ok(Self {
            order,
            format,
            mask,
            plans,
        })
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
        self.settings()
            .count()
            .filter(|_| !self.settings().is_book(self.format))
    }

    /// The plan and the recipe of maze `nth`. Each level gets an equal share, and the last maze the last level.
    fn plan(&self, first_seed: u64, nth: u32) -> (&Plan, Recipe) {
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
        if settings.is_book(self.format) {
            return self.run_book(first_seed, feedback, deliver);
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
                let command = command_line::of_one(settings, plan.whole_grid, &recipe);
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

    fn run_book(
        &self,
        first_seed: u64,
        feedback: &dyn Feedback,
        deliver: impl FnOnce(Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        let (settings, mut puzzles) = (self.settings(), Vec::new());
        let count = settings.count().unwrap_or(1);
        for nth in 0..count {
            feedback.item(nth as usize + 1, count as usize);
            let (plan, recipe) = self.plan(first_seed, nth);
            let (puzzle, mut level) = self.make(plan, &recipe, feedback)?;
            if level.is_none() {
                let start = puzzle.required_start()?;
                let nearest = puzzle.map.shortest_path(start, &puzzle.goals)?.pop();
                level = puzzle
                    .rate(start, nearest.unwrap_or(start))?
                    .map(|rating| rating.level);
            }
            puzzles.push((puzzle, level));
        }
        let book = Book {
            name: settings.name.as_deref(),
            command: Some(&command_line::of_book(settings, first_seed)),
            entries: puzzles
                .iter()
                .map(|(puzzle, level)| Entry {
                    puzzle,
                    level: *level,
                })
                .collect(),
            layout: self.order.layout(),
            look: self.order.look(),
            shows_paths: settings.solution == Some(true),
            has_answers: settings.answers == Some(true),
        };
        deliver(&|out| {
            if self.format == Format::Pdf {
                book.write_pdf(out)
            } else {
                book.write_html(out)
            }
        })
    }

    /// The maze, and its level if one was asked for.
    fn make(
        &self,
        plan: &Plan,
        recipe: &Recipe,
        feedback: &dyn Feedback,
    ) -> Result<(Puzzle<'_>, Option<Level>)> {
        let grid = masked(plan.whole_grid, self.mask.as_deref())?;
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
        let rating = recipe
            .level
            .map(|_| maze.rate(built.start, built.goal, &mut scratch))
            .transpose()?
            .flatten();
        let level = rating.map(|rating| advice::on_level(recipe, built, rating.level, feedback));
        advice::on_difficulty(&maze, recipe, built, &mut scratch, feedback)?;
        let mut puzzle = Puzzle::between(maze, built.start, built.goal);
        if recipe.has_outer_ends {
            let entrance = Opening::beside(built.start, grid, None);
            puzzle.openings = entrance
                .into_iter()
                .chain(Opening::beside(built.goal, grid, entrance))
                .collect();
        }
        Ok((puzzle, level))
    }
}

fn masked<'a>(grid: AnyGrid<'a>, mask: Option<&'a [u8]>) -> Result<AnyGrid<'a>> {
    Ok(mask.map_or(Ok(grid), |mask| grid.with_mask(mask))?)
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
                feedback.begin("tuning", Some(Fraction::ONE.thousandths().into()));
            }
            feedback.reach(share.thousandths().into());
        }
    }
    Ok(building.built())
}
