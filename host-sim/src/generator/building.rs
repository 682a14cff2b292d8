//! Following a recipe, on the quickest type that its layout has.

use anyhow::Result;
use hedgerow_core::layout::{AnyLayout, Floors, Woven, Wrapped};
use hedgerow_core::steps::Building;
use hedgerow_core::{Built, Fraction, Grid, Recipe};

use crate::feedback::Feedback;
use crate::limits::{Layers, buffer};
use crate::puzzle::{Layered, search_words, walled};

/// `layout` has these `layers`.
pub fn build_fastest<'mask>(
    recipe: &Recipe,
    layout: AnyLayout<'mask>,
    layers: Layers,
    feedback: &dyn Feedback,
) -> Result<(Layered<'mask>, Built)> {
    let (flat, job) = (layout.flat(), (recipe, layout, feedback));
    match (
        flat.as_square(),
        layers.is_wrapped,
        layers.weave,
        layout.floors(),
    ) {
        (Some(square), false, None, 1) => build(square, job),
        (None, false, None, 1) => build(flat, job),
        // A page's mazes are small, and each type would add to its size.
        _ if cfg!(target_family = "wasm") => build(layout, job),
        (Some(square), true, None, 1) => build(Wrapped::new(square)?, job),
        (Some(square), false, Some(share), 1) => build(Woven::new(square, share)?, job),
        (Some(square), false, None, floors) => build(Floors::new(square, floors)?, job),
        _ => build(layout, job),
    }
}

pub fn scratch_for(grid: impl Grid, recipe: &Recipe) -> Result<Vec<u32>> {
    buffer(grid.sizes().recipe_words(recipe).max(search_words(&grid)))
}

/// [`Recipe::build`] on `grid`, which is `layout` as its own type, with a progress bar.
fn build<'mask>(
    grid: impl Grid,
    (recipe, layout, feedback): (&Recipe, AnyLayout<'mask>, &dyn Feedback),
) -> Result<(Layered<'mask>, Built)> {
    let cells = grid.cell_count();
    feedback.begin("carving", Some(cells.into()));
    let mut building = Building::new(recipe, walled(grid)?, scratch_for(grid, recipe)?)?;
    while let Some(walls_left) = building.carve_ahead(1 << 16) {
        feedback.reach((cells - walls_left).into());
    }
    let mut tuned = None;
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
    let built = building.built();
    Ok((building.into_parts().0.on_layout(layout)?, built))
}
