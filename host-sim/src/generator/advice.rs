//! Notes on settings that work, but may not do what the user expects.

use anyhow::Result;
use hedgerow_core::difficulty::Level;
use hedgerow_core::level::farthest;
use hedgerow_core::{Algorithm, AnyGrid, Built, Graph, Grid, Recipe};

use super::settings::Settings;
use crate::feedback::Feedback;
use crate::formats::decimal;
use crate::limits::buffer;
use crate::picture::Page;
use crate::puzzle::search_words;

/// A difficulty this near its target, in thousandths, needs no note: a level is 111 wide.
const NEAR_ENOUGH: u16 = 111;
/// A walk of fewer steps is over within about a second.
const LONG_WALK: u64 = 30_000_000;
const CRAYON_MM: f64 = 3.0;

/// What can be said before any maze is made.
pub fn on_settings(
    grid: AnyGrid<'_>,
    recipe: &Recipe,
    page: Option<Page>,
    feedback: &dyn Feedback,
) -> Result<()> {
    if page.is_some_and(|page| page.stroke >= 1.6 * page.room) {
        feedback.warning(
            &"walls this thick fill the passages: use a thinner stroke or a larger picture",
        );
    }
    if matches!(
        recipe.algorithm,
        Algorithm::Wilson | Algorithm::AldousBroder
    ) {
        // A random walk takes about the square of a distance to cover it.
        let length = u64::from(length_of(grid)?);
        if length.pow(2) > LONG_WALK.max(50 * u64::from(grid.cell_count())) {
            feedback.warning(&format_args!(
                "{} is slow on a thin shape, and this one is {length} cells long; --algorithm kruskal is quick and looks much the same",
                recipe.algorithm
            ));
        }
    }
    Ok(())
}

/// A long word has small cells, since its letters need so many.
pub fn on_word(word: &str, page: Page, feedback: &dyn Feedback) {
    if page.cell < CRAYON_MM {
        feedback.note(&format_args!(
            "the passages of {word:?} are {:.1}mm wide; for a child, give a wider --page, such as a4-landscape or a3-landscape, or a shorter word",
            page.cell
        ));
    }
}

/// The moves from the grid's first cell to the farthest one, with no walls.
fn length_of(grid: AnyGrid<'_>) -> Result<u32> {
    if let Some(square) = grid.as_square() {
        return Ok(u32::from(square.columns()) + u32::from(square.rows()) - 2);
    }
    let first = grid.cells().next().unwrap_or_default();
    Ok(farthest(&grid, first, &mut buffer(search_words(&grid))?)?.1)
}

/// Says so if the maze is not as hard as was asked.
pub fn on_level(settings: &Settings, recipe: &Recipe, built: Built, feedback: &dyn Feedback) {
    let (Some(wanted), Some(reached), seed) = (recipe.difficulty, built.difficulty, recipe.seed)
    else {
        return;
    };
    let excuse = "with this size, shape, start and goal";
    if settings.difficulty.is_none() {
        let [wanted, reached] = [wanted, reached].map(Level::nearest);
        if wanted != reached {
            feedback.note(&format_args!(
                "level {wanted} was not reached {excuse}; the maze is level {reached} (seed {seed})"
            ));
        }
    } else if wanted.thousandths().abs_diff(reached.thousandths()) > NEAR_ENOUGH {
        let [wanted, reached] = [wanted, reached].map(decimal);
        feedback.note(&format_args!("difficulty {wanted} was not reached {excuse}; the closest found is {reached} (seed {seed})"));
    }
}
