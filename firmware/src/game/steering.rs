//! Four buttons for cells with any number of sides.
//!
//! A button takes the passage that leads its way. Where two do, as when Up meets both upper
//! sides of a hexagon, the next button picks between them.

use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{Cell, Grid};

use crate::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Blocked,
    To(Cell),
    Fork([Cell; 2]),
}

/// Which of `exits` `button` takes from the cell `at`, given any `fork` that the last button met.
pub fn steer(
    grid: &AnyLayout<'_>,
    at: Cell,
    exits: &[Cell],
    fork: Option<[Cell; 2]>,
    button: Button,
) -> Way {
    if let Some([one, other]) = fork {
        for (rejected, chosen) in [(one, other), (other, one)] {
            if leads(grid, rejected, chosen, button) {
                return Way::To(chosen);
            }
        }
    }
    let (mut way, mut best) = (Way::Blocked, Fit::Slanting);
    for &next in exits {
        let fit = fit(grid, at, next, button);
        if fit >= best {
            way = match way {
                Way::To(rival) if fit == best => Way::Fork([rival, next]),
                _ => Way::To(next),
            };
            best = fit;
        }
    }
    way
}

/// Whether `button` points from one cell to the other, within 45 degrees.
pub fn leads(grid: &AnyLayout<'_>, from: Cell, to: Cell, button: Button) -> bool {
    fit(grid, from, to, button) == Fit::Straight
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Wrong,
    /// Within about 63 degrees. So are stairs, which any button takes that has no passage of its own.
    Slanting,
    /// Within 45 degrees. Every move is this for some button.
    Straight,
}

#[inline(never)]
fn fit(grid: &AnyLayout<'_>, from: Cell, to: Cell, button: Button) -> Fit {
    let Spot { x: right, y: down } = grid.offset(from, to);
    let (ahead, aside) = match button {
        Button::Up => (-down, right),
        Button::Down => (down, right),
        Button::Left => (-right, down),
        Button::Right => (right, down),
        Button::Select => return Fit::Wrong,
    };
    match aside.abs() {
        0 if ahead == 0 => Fit::Slanting,
        aside if ahead >= aside => Fit::Straight,
        aside if 2 * ahead >= aside => Fit::Slanting,
        _ => Fit::Wrong,
    }
}

#[cfg(test)]
pub mod tests {
    use hedgerow_core::{AnyGrid, Graph, GridKind};

    use super::*;

    /// One or two buttons that lead from `at` to `next`, if there are any.
    pub fn buttons_to(
        grid: &AnyLayout<'_>,
        at: Cell,
        exits: &[Cell],
        next: Cell,
    ) -> Option<Vec<Button>> {
        let leads_there = |fork| {
            Button::ALL
                .into_iter()
                .find(|&button| steer(grid, at, exits, fork, button) == Way::To(next))
        };
        leads_there(None).map(|button| vec![button]).or_else(|| {
            Button::ALL
                .into_iter()
                .find_map(|first| match steer(grid, at, exits, None, first) {
                    Way::Fork(pair) if pair.contains(&next) => {
                        Some(vec![first, leads_there(Some(pair))?])
                    }
                    _ => None,
                })
        })
    }

    #[test]
    fn every_passage_can_be_taken_whichever_others_are_open() {
        for &kind in GridKind::ALL {
            let grid = AnyLayout::from(AnyGrid::new(kind, 4, 8).unwrap());
            for (at, open) in grid
                .cells()
                .flat_map(|at| (0..64).map(move |open| (at, open)))
            {
                let around = grid.edges(at).filter_map(|edge| edge.neighbour);
                let exits: Vec<_> = (0..)
                    .zip(around.clone())
                    .filter(|(side, _)| open >> side & 1 == 1)
                    .map(|(_, next)| next)
                    .collect();
                for next in around {
                    assert_eq!(
                        buttons_to(&grid, at, &exits, next).is_some(),
                        exits.contains(&next),
                        "{kind} {at} {next}"
                    );
                }
            }
        }
    }
}
