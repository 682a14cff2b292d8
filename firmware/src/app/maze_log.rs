//! A maze's settings in the log, as the command that makes it again.

use hedgerow_core::difficulty::Level;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{Graph, Grid, GridKind, Recipe};

use crate::game::corners;

#[inline(never)]
pub fn log(grid: AnyLayout<'static>, recipe: &Recipe, moves: u32) {
    let [start, goal] = corners(grid.flat().into());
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

struct SizeFlags(AnyLayout<'static>);

impl defmt::Format for SizeFlags {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        if self.0.kind() != GridKind::Polar {
            defmt::write!(formatter, "--columns {=u16} ", self.0.columns());
        }
        defmt::write!(formatter, "--rows {=u16}", self.0.flat().rows());
        if self.0.is_woven() {
            defmt::write!(formatter, " --weave 1");
        }
        if self.0.is_wrapped() {
            defmt::write!(formatter, " --wrap");
        }
        if self.0.floors() > 1 {
            defmt::write!(formatter, " --floors {=u8}", self.0.floors());
        }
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
