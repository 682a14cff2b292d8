//! A speed run can be driven, and costs what Dijkstra's algorithm says is least.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use hedgerow_core::Direction;
use hedgerow_core::mouse::{Command, Turn, Wall};
use proptest::prelude::*;

use crate::mouse::{Arena, arenas};
use crate::support::{dirty, seeded};

/// Searches over each cell and the heading in which a straight leaves it.
fn least_cost(arena: &Arena, turn_cost: u32, straight_costs: &[u16]) -> Option<u32> {
    if arena.goals.contains(&arena.start) {
        return Some(0);
    }
    let first_turns = [
        (Turn::Straight, 0),
        (Turn::Left, 1),
        (Turn::Right, 1),
        (Turn::Around, 2),
    ];
    let mut open = BinaryHeap::from(first_turns.map(|(turn, quarters)| {
        (
            Reverse(turn_cost * quarters),
            arena.start,
            turn.apply(arena.heading) as usize,
        )
    }));
    let (mut settled, mut finishes) = (BTreeSet::new(), Vec::new());
    while let Some((Reverse(cost), mut cell, way)) = open.pop() {
        if !settled.insert((cell, way)) {
            continue;
        }
        for &straight in straight_costs {
            if arena.maze.has_wall(cell, Direction::ALL[way]) {
                break;
            }
            cell = cell.toward(Direction::ALL[way])?;
            let cost = cost + u32::from(straight.max(1));
            finishes.extend(arena.goals.contains(&cell).then_some(cost));
            open.extend(
                [1, 3].map(|quarters| (Reverse(cost + turn_cost), cell, (way + quarters) % 4)),
            );
        }
    }
    finishes.into_iter().min()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn runs_are_optimal_for_any_costs(
        arena in arenas(16), turn_cost in 0..40_u16, straight_costs in proptest::collection::vec(0..60_u16, 16)
    ) {
        let mut mouse = arena.mouse();
        arena.finish(&mut mouse);
        let known = arena.as_mapped(&mouse, |wall| wall == Wall::Open);
        let mut scratch = dirty(mouse.grid().sizes().speed_run_words());
        let straight_cost = |cells: u16| straight_costs[usize::from(cells) - 1];
        let run = mouse.speed_run(turn_cost, straight_cost, &mut scratch)?;
        prop_assert_eq!(run.as_ref().map(|run| run.cost()), least_cost(&known, turn_cost.into(), &straight_costs));

        let Some(run) = run else { return Ok(()) };
        let (promised, mut spent, mut at, mut heading) = (run.cost(), 0, arena.start, arena.heading);
        for command in run {
            spent += u32::from(match command {
                Command::Turn(turn) => {
                    heading = turn.apply(heading);
                    if turn == Turn::Around { 2 * turn_cost } else { turn_cost }
                }
                Command::Forward(cells) => {
                    for _ in 0..cells {
                        prop_assert!(!known.maze.has_wall(at, heading));
                        at = at.toward(heading).unwrap();
                    }
                    straight_cost(cells).max(1)
                }
            });
        }
        prop_assert!(arena.goals.contains(&at));
        prop_assert_eq!(spent, promised);
    }
}
