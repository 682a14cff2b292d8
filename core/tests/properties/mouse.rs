//! The explorer proves the true shortest route, from what it senses alone.

use hedgerow_core::mouse::{Action, Explorer, Phase, Position, Reading, Turn, Wall, center_goals};
use hedgerow_core::rand_core::Rng;
use hedgerow_core::{Algorithm, Cell, Direction, Error, Fraction, Graph, Maze, SeededRng, Square};
use proptest::prelude::*;

use crate::oracle;
use crate::support::{any_cell, carved, dirty, riddled, seeded};

pub type Mouse = Explorer<Vec<u32>>;

/// A maze that the explorer can only sense.
#[derive(Clone, Debug)]
pub struct Arena {
    pub maze: Maze<Square, Vec<u8>>,
    pub start: Cell,
    pub heading: Direction,
    pub goals: Vec<Cell>,
}

/// Braided mazes, and riddled ones whose goals may be sealed off.
pub fn arenas(longest: u16) -> impl Strategy<Value = Arena> {
    (1..=longest, 1..=longest, 45..=100_u32, any::<u64>()).prop_map(
        |(columns, rows, percent, seed)| {
            let (grid, mut rng) = (Square::new(columns, rows).unwrap(), SeededRng::new(seed));
            let mut maze = carved(grid.into(), Algorithm::Backtracker, seed);
            maze.braid(Fraction::from_thousandths(percent as u16 * 10), &mut rng);
            if seed % 2 == 0 {
                maze = riddled(grid.into(), percent, seed);
            }
            Arena {
                maze: Maze::from_bytes(grid, maze.into_storage()).unwrap(),
                start: any_cell(&grid, &mut rng),
                heading: Direction::ALL[rng.next_u32() as usize % 4],
                goals: (0..=seed % 3).map(|_| any_cell(&grid, &mut rng)).collect(),
            }
        },
    )
}

impl Arena {
    pub fn mouse(&self) -> Mouse {
        let grid = self.maze.grid();
        let goals = self
            .goals
            .iter()
            .map(|&goal| Position::from_cell(goal, grid));
        let start = Position::from_cell(self.start, grid);
        Explorer::new(
            grid,
            start,
            self.heading,
            goals,
            dirty(grid.sizes().explorer_words()),
        )
        .unwrap()
    }

    fn shortest(&self) -> Option<usize> {
        oracle::path(&self.maze, self.start, &self.goals).map(|path| path.len())
    }

    /// Drives for up to `actions`, while `misread` says which readings are wrong. Gives the last
    /// action and the number of walls that the robot hit.
    fn drive(
        &self,
        mouse: &mut Mouse,
        actions: u32,
        mut misread: impl FnMut() -> bool,
    ) -> (Option<Action>, u32) {
        let grid = self.maze.grid();
        let (mut at, mut heading, mut bumps) = (mouse.position().to_cell(grid), mouse.heading(), 0);
        for _ in 0..actions {
            let mut sense = |turn: Turn| self.maze.has_wall(at, turn.apply(heading)) != misread();
            mouse.sense(Reading {
                left: sense(Turn::Left),
                front: sense(Turn::Straight),
                right: sense(Turn::Right),
            });
            match (0..5).find_map(|_| mouse.think()).unwrap() {
                Action::Look(turn) => heading = turn.apply(heading),
                Action::Move(turn) => {
                    heading = turn.apply(heading);
                    if self.maze.has_wall(at, heading) {
                        mouse.bump();
                        bumps += 1;
                    } else {
                        at = at.toward(heading).unwrap();
                    }
                }
                end => return (Some(end), bumps),
            }
            assert_eq!(
                (mouse.position().to_cell(grid), mouse.heading()),
                (at, heading)
            );
        }
        (None, bumps)
    }

    /// Explores with true readings, and checks the outcome against the oracle.
    pub fn finish(&self, mouse: &mut Mouse) {
        let grid = self.maze.grid();
        let end = if self.shortest().is_some() {
            Action::Done
        } else {
            Action::Unreachable
        };
        assert_eq!(self.drive(mouse, 100_000, || false), (Some(end), 0));
        let route: Option<Vec<Cell>> = mouse
            .route()
            .map(|route| route.map(|place| place.to_cell(grid)).collect());
        assert_eq!(route.as_ref().map(Vec::len), self.shortest());
        if let Some(route) = route {
            assert!(
                route
                    .windows(2)
                    .all(|pair| self.maze.is_open(pair[0], pair[1]))
            );
            assert!(route[0] == self.start && self.goals.contains(&route[route.len() - 1]));
            assert_eq!(
                (mouse.position().to_cell(grid), mouse.heading()),
                (self.start, self.heading)
            );
        }
    }

    /// The maze as the mouse knows it, with the walls that pass `is_open` taken down.
    pub fn as_mapped(&self, mouse: &Mouse, is_open: impl Fn(Wall) -> bool) -> Self {
        let (mut arena, grid) = (self.clone(), self.maze.grid());
        for (cell, way) in grid
            .cells()
            .flat_map(|cell| Direction::ALL.map(|way| (cell, way)))
        {
            if let Some(next) = cell.toward(way).filter(|&next| grid.contains(next)) {
                arena
                    .maze
                    .set_open(
                        cell,
                        next,
                        is_open(mouse.wall(Position::from_cell(cell, grid), way)),
                    )
                    .unwrap();
            }
        }
        arena
    }
}

#[test]
fn a_contest_explorer_fits_in_384_bytes() {
    const GRID: Square = Square::of::<16, 16>();
    assert!(size_of::<Explorer<[u32; GRID.sizes().explorer_words()]>>() <= 384);
}

#[test]
fn a_short_buffer_is_told_a_length_that_holds_every_goal() {
    let grid = Square::of::<16, 16>();
    let new = |words| {
        let goals = (0..50).map(|nth| Position::new(nth % 16, nth / 16));
        Explorer::new(
            grid,
            Position::new(9, 9),
            Direction::North,
            goals,
            dirty(words),
        )
    };
    let Err(Error::BufferTooSmall { needed, .. }) = new(0) else {
        panic!("nothing was refused")
    };
    assert!(new(needed - 1).is_err());
    assert_eq!(new(needed).unwrap().goals().count(), 50);
}

#[test]
fn flash_that_was_cut_off_at_any_byte_is_damaged() {
    let grid = Square::of::<4, 4>();
    let buffer = || dirty(grid.sizes().explorer_words());
    let mouse = Explorer::new(
        grid,
        Position::new(0, 0),
        Direction::North,
        center_goals(grid),
        buffer(),
    );
    let mut page = vec![0; grid.sizes().saved_map_bytes()];
    mouse.unwrap().save(&mut page).unwrap();
    for unwritten in (0..page.len()).rev() {
        page[unwritten] = 0xFF;
        assert_eq!(
            Explorer::restore(&page, buffer()).err(),
            Some(Error::Damaged)
        );
    }
}

#[test]
fn the_centre_is_one_two_or_four_cells() {
    let goals = |grid| {
        center_goals(grid)
            .map(|Position { x, y }| (x, y))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        goals(Square::of::<16, 16>()),
        [(7, 7), (8, 7), (7, 8), (8, 8)]
    );
    assert_eq!(goals(Square::of::<2, 3>()), [(0, 1), (1, 1)]);
    assert_eq!(goals(Square::of::<1, 1>()), [(0, 0)]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_proves_the_shortest_route(arena in arenas(34)) {
        arena.finish(&mut arena.mouse());
    }

    #[test]
    fn it_turns_home_as_soon_as_the_route_is_proven(arena in arenas(9)) {
        let mut mouse = arena.mouse();
        while arena.drive(&mut mouse, 1, || false).0.is_none() {
            let hoped = arena.as_mapped(&mouse, |wall| wall != Wall::Closed).shortest();
            let known = arena.as_mapped(&mouse, |wall| wall == Wall::Open).shortest();
            if mouse.phase() != Phase::Seeking {
                prop_assert_eq!(mouse.phase() == Phase::Returning, hoped == known);
            }
            // Asking for the route borrows the scratch, and must not lead the mouse astray.
            prop_assert_eq!(mouse.route().map(Iterator::count), known);
        }
    }

    #[test]
    fn it_carries_on_through_wrong_readings(arena in arenas(12), seed: u64) {
        let (mut mouse, mut rng) = (arena.mouse(), SeededRng::new(seed));
        arena.drive(&mut mouse, 60, || rng.next_u32() % 10 == 0);
        mouse.doubt_walls();
        let (end, _) = arena.drive(&mut mouse, 100_000, || false);
        prop_assert!(end == Some(Action::Done) || (end.is_some() && arena.shortest().is_none()));
    }

    #[test]
    fn calls_in_any_order_do_no_harm(arena in arenas(10), seed: u64) {
        let (mut mouse, mut rng, grid) = (arena.mouse(), SeededRng::new(seed), arena.maze.grid());
        let (mut at, mut heading, mut has_moved) = (arena.start, arena.heading, false);
        let (mut thoughts, mut hit) = (0, None);
        for _ in 0..3000 {
            let wall = |turn: Turn| arena.maze.has_wall(at, turn.apply(heading));
            match rng.next_u32() % 64 {
                // This front sensor misses one wall in three.
                0..16 if thoughts == 0 => mouse.sense(Reading {
                    left: wall(Turn::Left), front: wall(Turn::Straight) && rng.next_u32() % 3 != 0, right: wall(Turn::Right)
                }),
                16..32 => drop(mouse.route().map(Iterator::count)),
                32..38 if !has_moved => mouse.bump(),
                38 if rng.next_u32() % 16 == 0 => {
                    mouse.restart();
                    (at, heading, has_moved, thoughts, hit) = (arena.start, arena.heading, false, 0, None);
                }
                _ => {
                    let action = mouse.think();
                    thoughts = if action.is_some() { 0 } else { thoughts + 1 };
                    prop_assert!(thoughts < 5);
                    match action {
                        Some(Action::Look(turn)) => (heading, has_moved, hit) = (turn.apply(heading), false, None),
                        Some(Action::Move(turn)) => {
                            heading = turn.apply(heading);
                            has_moved = !arena.maze.has_wall(at, heading);
                            hit = (!has_moved).then_some(heading);
                            if has_moved { at = at.toward(heading).unwrap() } else { mouse.bump() }
                        }
                        Some(Action::Done) => prop_assert_eq!((at, heading), (arena.start, arena.heading)),
                        Some(Action::Unreachable) => prop_assert_eq!(arena.shortest(), None),
                        None => {}
                    }
                }
            }
            prop_assert_eq!((mouse.position().to_cell(grid), mouse.heading()), (at, heading));
            prop_assert!(hit.is_none_or(|side| mouse.wall(mouse.position(), side) == Wall::Closed));
        }
    }

    #[test]
    fn a_correction_to_a_proven_route_is_explored_again(mut arena in arenas(12)) {
        let (mut mouse, grid) = (arena.mouse(), arena.maze.grid());
        arena.finish(&mut mouse);
        if let Some(&[.., from, to]) = mouse.route().map(Vec::from_iter).as_deref() {
            let (cell, next) = (from.to_cell(grid), to.to_cell(grid));
            let way = Direction::ALL.into_iter().find(|&way| cell.toward(way) == Some(next)).unwrap();
            arena.maze.set_open(cell, next, false)?;
            mouse.set_wall(from, way, Wall::Closed);
            arena.finish(&mut mouse);
        }
    }

    #[test]
    fn it_resumes_from_a_restart_or_a_saved_map(arena in arenas(16), actions in 0..200_u32, flipped: usize) {
        let (mut mouse, sizes) = (arena.mouse(), arena.maze.grid().sizes());
        arena.drive(&mut mouse, actions, || false);
        let mut page = vec![0xFF; sizes.saved_map_bytes() + 3];
        let saved = mouse.save(&mut page)?.to_vec();
        let mut restored = Explorer::restore(&page, dirty(sizes.explorer_words()))?;
        prop_assert_eq!(restored.save(&mut page)?, &saved);

        mouse.restart();
        for mouse in [&mut mouse, &mut restored] {
            arena.finish(mouse);
        }
        prop_assert_eq!(mouse.save(&mut page.clone())?.to_vec(), restored.save(&mut page.clone())?.to_vec());
        page[4 + flipped % (saved.len() - 4)] ^= 1 << (flipped % 8);
        prop_assert_eq!(Explorer::restore(&page, dirty(sizes.explorer_words())).err(), Some(Error::Damaged));
    }
}
