//! One set of settings, checked, and the mazes that it makes.

use std::io::Write;

use anyhow::Result;
use hedgerow_core::steps::Building;
use hedgerow_core::{AnyGrid, Built, Fraction, Graph, Grid, Maze, Recipe, SeededRng, Step};

use super::settings::{Format, Settings};
use super::{Order, advice, command_line};
use crate::feedback::Feedback;
use crate::formats::mask::Mask;
use crate::formats::write::Document;
use crate::limits::buffer;
use crate::picture::{Caption, Page, Scene};
use crate::puzzle::{Puzzle, search_words};

pub struct Job {
    pub settings: Settings,
    format: Format,
    whole_grid: AnyGrid<'static>,
    mask: Option<Vec<u8>>,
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
        let whole_grid = order.whole_grid(mask.as_ref())?;
        let page = order.page(whole_grid, format)?;
        let mask = mask
            .map(|mask| order.cut(whole_grid, mask, feedback))
            .transpose()?;
        let grid = masked(whole_grid, mask.as_deref())?;
        let recipe = order.recipe(grid)?;
        advice::on_settings(grid, &recipe, page, feedback)?;
        Ok(Self {
            settings: order.settings,
            format,
            whole_grid,
            mask,
            recipe,
            page,
        })
    }

    /// Makes the maze for `seed`, and hands `deliver` a function that writes it.
    pub fn run(
        &self,
        seed: u64,
        feedback: &dyn Feedback,
        deliver: impl FnOnce(&dyn Fn(&mut dyn Write) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let recipe = self.recipe.with_seed(seed);
        let mut puzzle = self.make(&recipe, feedback)?;
        let shows_path = self.settings.solution == Some(true);
        let path = if shows_path || self.format == Format::Html {
            puzzle.solve(feedback)?
        } else {
            Vec::new()
        };
        let (puzzle, path, title) = (&puzzle, &path[..], self.settings.name.as_deref());
        deliver(&|out| match self.format.picture().zip(self.page) {
            Some((format, page)) => {
                let command = command_line::of(&self.settings, self.whole_grid, seed);
                let caption = Caption {
                    title: title.unwrap_or("Maze"),
                    command: Some(&command),
                    hides_path: !shows_path,
                };
                format.write(out, &Scene::new(puzzle, path), &page, caption)
            }
            None => Document {
                puzzle,
                path,
                title,
                recipe: Some(&recipe),
            }
            .write(out, self.format, feedback),
        })
    }

    fn make(&self, recipe: &Recipe, feedback: &dyn Feedback) -> Result<Puzzle<'_>> {
        let grid = masked(self.whole_grid, self.mask.as_deref())?;
        let (mut walls, mut scratch) = (
            buffer(grid.sizes().wall_bytes())?,
            buffer(grid.sizes().recipe_words(recipe).max(search_words(&grid)))?,
        );
        let built = match grid.as_square() {
            Some(square) if self.settings.contest == Some(true) => {
                let mut rng = SeededRng::new(recipe.seed);
                Maze::new(square, &mut walls[..])?.carve_contest(
                    recipe.algorithm,
                    &mut scratch,
                    &mut rng,
                )?;
                return Ok(Puzzle::of_contest(Maze::from_bytes(grid, walls)?));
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
        advice::on_maze(&maze, recipe, built, &mut scratch, feedback)?;
        Ok(Puzzle::between(maze, built.start, built.goal))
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
    feedback.begin("carving", Some(maze.cells().count() as u64));
    let mut building = Building::new(recipe, maze, scratch)?;
    let (mut opened, mut tuned) = (0_u64, None);
    while let Some(step) = building.step() {
        if let Step::Opened(..) = step {
            opened += 1;
            if opened.is_multiple_of(1024) {
                feedback.reach(opened);
            }
        } else if let Some(share) = building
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
