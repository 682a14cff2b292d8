//! Notes on settings that work, but may not do what the user expects.

use anyhow::Result;
use hedgerow_core::difficulty::Level;
use hedgerow_core::level::farthest;
use hedgerow_core::{Algorithm, AnyGrid, Built, Fraction, Graph, Grid, Placement, Recipe};

use crate::feedback::Feedback;
use crate::formats::decimal;
use crate::limits::buffer;
use crate::picture::Page;
use crate::puzzle::{Walls, search_words};

/// A difficulty this near its target, in thousandths, needs no note.
const NEAR_ENOUGH: u16 = 50;
/// A walk of fewer steps is over within about a second.
const LONG_WALK: u64 = 30_000_000;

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
    if recipe.difficulty.is_some() && [recipe.start, recipe.goal].contains(&Placement::Farthest) {
        feedback.note(&"`farthest` is picked before difficulty is steered, and may not stay so");
    }
    if recipe.level.is_some() && recipe.algorithm != Algorithm::default() {
        feedback.note(&"--level carves in a way of its own, so --algorithm is not used");
    } else if matches!(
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

/// The moves from the grid's first cell to the farthest one, with no walls.
fn length_of(grid: AnyGrid<'_>) -> Result<u32> {
    if let Some(square) = grid.as_square() {
        return Ok(u32::from(square.columns()) + u32::from(square.rows()) - 2);
    }
    let first = grid.cells().next().unwrap_or_default();
    Ok(farthest(&grid, first, &mut buffer(search_words(&grid))?)?.1)
}

/// The level to print for a maze that was `rated`. The one that was asked for keeps a book in
/// order, unless it would be untrue; that gets a note.
pub fn on_level(recipe: &Recipe, built: Built, rated: Level, feedback: &dyn Feedback) -> Level {
    let wanted = recipe.level.unwrap_or(rated);
    if rated.number().abs_diff(wanted.number()) <= 1 {
        return wanted;
    }
    let excuse = if built.level == Some(rated) {
        "with this grid, start and goal"
    } else {
        "with these loops"
    };
    feedback.note(&format_args!(
        "level {wanted} was not reached {excuse}; the maze is level {rated} (seed {})",
        recipe.seed
    ));
    rated
}

/// Says so if the finished maze is not as difficult as was asked.
pub fn on_difficulty(
    maze: &Walls<'_>,
    recipe: &Recipe,
    built: Built,
    scratch: &mut [u32],
    feedback: &dyn Feedback,
) -> Result<()> {
    let Some((wanted, tuned)) = recipe.difficulty.zip(built.difficulty) else {
        return Ok(());
    };
    let (reached, excuse) = if recipe.braid > Fraction::ZERO || recipe.rooms > 0 {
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
        let ([wanted, reached], seed) = ([wanted, reached].map(decimal), recipe.seed);
        feedback.note(&format_args!(
            "difficulty {wanted} was not reached {excuse} {reached} (seed {seed})"
        ));
    }
    Ok(())
}
