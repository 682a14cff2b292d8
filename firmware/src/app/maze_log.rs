//! A maze's settings in the log, as the command that makes it again.

use hedgerow_core::difficulty::Level;
use hedgerow_core::{AnyGrid, Graph, Grid, GridKind, Recipe};

use crate::game::corners;

pub fn log(grid: AnyGrid<'static>, recipe: &Recipe, moves: u32) {
    let [start, goal] = corners(grid);
    defmt::info!(
        "path of {=u32} moves in: hedgerow generate --grid {=str} {} --algorithm {=str} --seed {=u64} --start {} --goal {}{}",
        moves,
        grid.kind().name(),
        SizeFlags(grid),
        recipe.algorithm.name(),
        recipe.seed,
        start,
        goal,
        LevelFlag(recipe),
    );
}

struct SizeFlags(AnyGrid<'static>);

impl defmt::Format for SizeFlags {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        if self.0.kind() != GridKind::Polar {
            defmt::write!(formatter, "--columns {=u16} ", self.0.columns());
        }
        defmt::write!(formatter, "--rows {=u16}", self.0.rows());
    }
}

struct LevelFlag<'a>(&'a Recipe);

impl defmt::Format for LevelFlag<'_> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        if let Some(level) = self.0.difficulty.map(Level::nearest) {
            defmt::write!(formatter, " --level {=u8}", level.number());
        }
    }
}
