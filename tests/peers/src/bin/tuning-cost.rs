//! Prints how many plain carves' worth of time it takes to tune difficulty, as a TSV.

use std::time::Instant;

use hedgerow_core::{AnyGrid, Fraction, GridKind, Maze, Recipe};

const SEEDS: u64 = 5;

fn main() {
    println!("grid\tside\tcarves_at_0\tcarves_at_0.5\tcarves_at_1");
    for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle] {
        for side in [24, 100, 500] {
            let grid = AnyGrid::new(kind, side, side).unwrap();
            let plain = median_seconds(grid, Recipe::new(0));
            let [easy, middling, hard] = [0, 500, 1000].map(|thousandths| {
                median_seconds(
                    grid,
                    Recipe::new(0).with_difficulty(Fraction::from_thousandths(thousandths)),
                ) / plain
            });
            println!("{kind}\t{side}\t{easy:.0}\t{middling:.0}\t{hard:.0}");
        }
    }
}

/// Builds on the grid type that `hedgerow generate` would use.
fn median_seconds(grid: AnyGrid<'_>, recipe: Recipe) -> f64 {
    let mut walls = vec![0; grid.sizes().wall_bytes()];
    let mut scratch = vec![0; grid.sizes().recipe_words(&recipe)];
    let mut time = |seed| {
        let (recipe, began) = (recipe.with_seed(seed), Instant::now());
        match grid.as_square() {
            Some(square) => recipe.build(&mut Maze::new(square, &mut walls).unwrap(), &mut scratch),
            None => recipe.build(&mut Maze::new(grid, &mut walls).unwrap(), &mut scratch),
        }
        .unwrap();
        began.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..SEEDS).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
