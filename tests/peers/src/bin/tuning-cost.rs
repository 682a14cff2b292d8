//! Prints how many plain carves' worth of time it takes to tune difficulty, as a TSV.

use std::time::Instant;

use hedgerow_core::{Algorithm, AnyGrid, Cell, Fraction, Grid, GridKind, Maze, SeededRng, Sizes};

fn main() {
    println!("grid\tside\tcarves_at_0\tcarves_at_0.5\tcarves_at_1");
    for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle] {
        for side in [24, 100, 500] {
            let grid = AnyGrid::new(kind, side, side).unwrap();
            // On the grid type that `hedgerow generate` would use.
            let [easy, middling, hard] =
                [0, 500, 1000]
                    .map(Fraction::from_thousandths)
                    .map(|target| match grid.as_square() {
                        Some(square) => carves_worth(square, grid.sizes(), target),
                        None => carves_worth(grid, grid.sizes(), target),
                    });
            println!("{kind}\t{side}\t{easy:.0}\t{middling:.0}\t{hard:.0}");
        }
    }
}

/// The median, over several backtracker mazes, corner to corner.
fn carves_worth(grid: impl Grid, sizes: Sizes, target: Fraction) -> f64 {
    let mut maze = Maze::new(grid, vec![0; sizes.wall_bytes()]).unwrap();
    let mut scratch = vec![0; sizes.difficulty_words()];
    let (start, goal) = (
        Cell::new(0, 0),
        Cell::new(grid.columns() - 1, grid.rows() - 1),
    );
    let mut ratios = [0, 1, 2, 3, 4].map(|seed| {
        let (mut rng, began) = (SeededRng::new(seed), Instant::now());
        maze.carve(Algorithm::Backtracker, &mut scratch, &mut rng)
            .unwrap();
        let carving = began.elapsed();
        maze.tune(start, goal, target, &mut scratch, &mut rng)
            .unwrap();
        (began.elapsed() - carving).div_duration_f64(carving)
    });
    ratios.sort_by(f64::total_cmp);
    ratios[2]
}
