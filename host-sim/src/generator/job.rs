//! One set of settings, checked, and the mazes that it makes.

use std::io::Write;

use anyhow::{Context, Error, Result, anyhow};
use hedgerow_core::{
    AnyGrid, Builder, Built, Fraction, Graph, Grid, GridKind, Maze, Placement, Recipe, Step,
};

use super::command;
use super::config::Order;
use super::mask::Mask;
use super::settings::{End, Format, Settings};
use crate::limits::{self, buffer};
use crate::picture::{Caption, Page, Scene, Size};
use crate::progress;
use crate::puzzle::{Coordinates, Map, Puzzle, Walls};
use crate::write::{decimal, json, text};

/// A difficulty this near its target, in thousandths, needs no note.
const NEAR_ENOUGH: u16 = 50;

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
    pub fn new(Order { settings, origins }: Order, format: Format) -> Result<Self> {
        let blame = |option: &'static str| {
            let origin = origins.get(option).or(origins.get("")).cloned();
            move |error: Error| origin.into_iter().fold(error, Error::context)
        };
        let kind = settings.grid.unwrap_or_default();
        let mask = settings
            .mask
            .as_deref()
            .map(Mask::open)
            .transpose()
            .map_err(blame("mask"))?;
        let [columns, rows] = match &mask {
            Some(mask) => mask.size_for(kind, settings.columns, settings.rows),
            None => [
                settings.columns.unwrap_or(12).into(),
                settings.rows.unwrap_or(8).into(),
            ],
        };
        let whole_grid = limits::grid(kind, columns, rows).map_err(blame("rows"))?;
        let size = Size {
            width: settings.width,
            height: settings.height,
            stroke: settings.stroke_width,
        };
        let page = format
            .picture()
            .map(|format| Page::fit(kind, whole_grid.extent(), size, format));
        let page = page.transpose().map_err(blame("width"))?;

        let mut bits = Vec::new();
        let grid = match mask.zip(settings.mask.as_deref()) {
            Some((mask, path)) => {
                let mask = if settings.invert_mask == Some(true) {
                    mask.inverted()
                } else {
                    mask
                };
                mask.cut(whole_grid, &mut bits)
                    .with_context(|| path.display().to_string())?
            }
            None => whole_grid,
        };
        let place = |role, end| match end {
            None => Ok(Placement::Corner),
            Some(End::Random) => Ok(Placement::Random),
            Some(End::Farthest) => Ok(Placement::Farthest),
            Some(End::At(place)) => Coordinates::TopLeft
                .cell_in(role, place, grid)
                .map(Placement::At)
                .map_err(blame(role)),
        };
        let mut recipe = Recipe::new(0)
            .with_algorithm(settings.algorithm.unwrap_or_default())
            .with_ends(
                place("start", settings.start)?,
                place("goal", settings.goal)?,
            )
            .with_braid(settings.braid.unwrap_or_default());
        recipe.difficulty = settings.difficulty;
        if !recipe.algorithm.supports(&grid) {
            return Err(blame("algorithm")(
                hedgerow_core::Error::Unsupported(recipe.algorithm).into(),
            ));
        }
        if matches!(format, Format::Text | Format::Micromouse) && kind != GridKind::Square {
            return Err(blame("grid")(anyhow!(
                "text can show only a square grid, not a {kind} one: use svg, png or html"
            )));
        }
        if page.is_some_and(|page| page.stroke >= 1.6 * page.room) {
            progress::warning(
                "walls this thick fill the passages: use a thinner stroke or a larger picture",
            );
        }
        if recipe.difficulty.is_some() && [recipe.start, recipe.goal].contains(&Placement::Farthest)
        {
            progress::note(
                "`farthest` is picked before difficulty is steered, and may not stay so",
            );
        }
        let mask = grid.mask().is_some().then_some(bits);
        Ok(Self {
            settings,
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
        deliver: impl FnOnce(&dyn Fn(&mut dyn Write) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let grid = self
            .mask
            .as_ref()
            .map_or(Ok(self.whole_grid), |mask| self.whole_grid.with_mask(mask))?;
        let recipe = self.recipe.with_seed(seed);
        let (mut walls, mut scratch) = (
            buffer(grid.sizes().wall_bytes())?,
            buffer(grid.sizes().recipe_words(&recipe))?,
        );
        let built = match grid.as_square() {
            Some(square) => build(&recipe, Maze::new(square, &mut walls[..])?, &mut scratch),
            None => build(&recipe, Maze::new(grid, &mut walls[..])?, &mut scratch),
        }?;
        let maze = Maze::from_bytes(grid, walls)?;
        self.check_difficulty(&maze, built, seed, &mut scratch)?;
        drop(scratch);

        let mut puzzle = Puzzle::between(maze, built.start, built.goal);
        let shows_path = self.settings.solution == Some(true);
        let path = if shows_path || self.format == Format::Html {
            puzzle.solve()?
        } else {
            Vec::new()
        };
        let Map::Walls(maze) = &puzzle.map else {
            unreachable!("a generated maze has walls")
        };
        let (name, ends) = (self.settings.name.as_deref(), [built.start, built.goal]);
        deliver(
            &|out| match (self.format.picture().zip(self.page), self.format) {
                (Some((format, page)), _) => {
                    let command = command::line(&self.settings, self.whole_grid, seed);
                    let caption = Caption {
                        title: name.unwrap_or("Maze"),
                        command: Some(&command),
                        hides_path: !shows_path,
                    };
                    format.write(out, &Scene::new(&puzzle, &path), &page, caption)
                }
                (_, Format::Json) => json::write(out, maze, ends, &path, &recipe, name),
                (_, Format::Packed) => {
                    Ok(out.write_all(&maze.pack(built.start, built.goal)?.collect::<Vec<_>>())?)
                }
                (_, Format::Micromouse) => {
                    text::write(out, maze, ends, &path, text::Style::Micromouse)
                }
                _ => text::write(out, maze, ends, &path, text::Style::Plain),
            },
        )
    }

    /// Says so if the finished maze is not as hard as was asked.
    fn check_difficulty(
        &self,
        maze: &Walls<'_>,
        built: Built,
        seed: u64,
        scratch: &mut [u32],
    ) -> Result<()> {
        let Some((wanted, tuned)) = self.recipe.difficulty.zip(built.difficulty) else {
            return Ok(());
        };
        let (reached, excuse) = if self.recipe.braid > Fraction::ZERO {
            let braided = maze.difficulty(built.start, built.goal, scratch)?;
            (
                braided.unwrap_or(tuned),
                "with these loops; the maze scores",
            )
        } else {
            (
                tuned,
                "with this grid, start and goal; the closest found is",
            )
        };
        if wanted.thousandths().abs_diff(reached.thousandths()) > NEAR_ENOUGH {
            let [wanted, reached] = [wanted, reached].map(decimal);
            progress::note(format_args!(
                "difficulty {wanted} was not reached {excuse} {reached} (seed {seed})"
            ));
        }
        Ok(())
    }
}

/// [`Recipe::build`], with a progress bar.
fn build(
    recipe: &Recipe,
    mut maze: Maze<impl Grid, &mut [u8]>,
    scratch: &mut [u32],
) -> Result<Built> {
    progress::start("carving", Some(maze.cells().count() as u64));
    let mut builder = Builder::new(recipe, &mut maze, scratch)?;
    let (mut opened, mut tuned) = (0_u64, None);
    while let Some(step) = builder.step(&mut maze, scratch) {
        if let Step::Opened(..) = step {
            opened += 1;
            if opened.is_multiple_of(1024) {
                progress::reach(opened);
            }
        } else if let Some(share) = builder
            .tuning_progress()
            .filter(|&share| Some(share) != tuned)
        {
            if tuned.replace(share).is_none() {
                progress::start("tuning", Some(Fraction::ONE.thousandths().into()));
            }
            progress::reach(share.thousandths().into());
        }
    }
    Ok(builder.built())
}
