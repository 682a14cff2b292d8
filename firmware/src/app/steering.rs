//! Four buttons for cells with three, four or six sides.
//!
//! A button takes the passage that leads most nearly its way. Where two do so equally, as when
//! Up meets both upper sides of a hexagon, the next button picks between them.

use heapless::Vec;
use hedgerow_core::{Cell, Graph, Grid};

use super::canvas::Walls;
use crate::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Blocked,
    To(Cell),
    Fork([Cell; 2]),
}

/// Where `button` leads from the cell `at`, given any `fork` that the last button met.
pub fn steer(maze: &Walls, at: Cell, fork: Option<[Cell; 2]>, button: Button) -> Way {
    let progress = |next: Cell| {
        let (from, to) = (maze.grid().center(at), maze.grid().center(next));
        match button {
            Button::Up => from.y - to.y,
            Button::Down => to.y - from.y,
            Button::Left => from.x - to.x,
            Button::Right => to.x - from.x,
            Button::Select => 0,
        }
    };
    let choose = |exits: &[Cell]| {
        let best = exits.iter().map(|&next| progress(next)).max().unwrap_or(0);
        let mut ahead = exits
            .iter()
            .copied()
            .filter(|&next| best > 0 && progress(next) == best);
        match (ahead.next(), ahead.next()) {
            (Some(one), Some(other)) => Way::Fork([one, other]),
            (Some(only), None) => Way::To(only),
            (None, _) => Way::Blocked,
        }
    };
    if let Some(Way::To(next)) = fork.map(|pair| choose(&pair)) {
        return Way::To(next);
    }
    let mut exits = Vec::<Cell, 6>::new();
    maze.neighbours(at, |next| _ = exits.push(next));
    choose(&exits)
}

#[cfg(test)]
pub mod tests {
    use hedgerow_core::{AnyGrid, GridKind, Maze};

    use super::*;

    /// One or two buttons that lead from `at` to `next`, if there are any.
    pub fn buttons_to(maze: &Walls, at: Cell, next: Cell) -> Option<std::vec::Vec<Button>> {
        let leads_there = |fork| {
            Button::ALL
                .into_iter()
                .find(|&button| steer(maze, at, fork, button) == Way::To(next))
        };
        leads_there(None).map(|button| vec![button]).or_else(|| {
            Button::ALL
                .into_iter()
                .find_map(|first| match steer(maze, at, None, first) {
                    Way::Fork(pair) => Some(vec![first, leads_there(Some(pair))?]),
                    _ => None,
                })
        })
    }

    #[test]
    fn every_passage_can_be_taken_whichever_others_are_open() {
        for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle] {
            let grid = AnyGrid::new(kind, 4, 4).unwrap();
            for (at, open) in grid
                .cells()
                .flat_map(|at| (0..64).map(move |open| (at, open)))
            {
                let mut maze = Maze::new(grid, [0; _]).unwrap();
                let around = grid.edges(at).filter_map(|edge| edge.neighbour);
                for (side, next) in around.clone().enumerate() {
                    maze.set_open(at, next, open >> side & 1 == 1).unwrap();
                }
                for next in around {
                    assert_eq!(
                        buttons_to(&maze, at, next).is_some(),
                        maze.is_open(at, next),
                        "{kind} {at} {next}"
                    );
                }
            }
        }
    }
}
