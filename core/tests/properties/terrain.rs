//! Cheapest paths and distance fields, against Bellman and Ford's method.

use std::collections::BTreeMap;

use hedgerow_core::steps::{Filler, Job, Router, Stepper};
use hedgerow_core::terrain::{Corners, DistanceField, TileMoves, Weighted, cheapest_path};
use hedgerow_core::{Cell, Error, Graph, SeededRng, Sizes, Square, Tiles};
use proptest::prelude::*;

use crate::support::{any_cell, around, dirty, grids, riddled, scattered, seeded};

/// Each cell's cost to the nearest goal.
fn costs_to(map: &impl Graph, goals: &[Cell]) -> BTreeMap<Cell, u64> {
    let mut costs: BTreeMap<_, _> = goals.iter().map(|&goal| (goal, 0)).collect();
    loop {
        let before = costs.clone();
        for cell in map.cells() {
            let total = |next| Some(costs.get(&next)? + u64::from(map.cost(cell, next)?));
            let totals = around(map, cell).into_iter().filter_map(total);
            if let Some(best) = totals.chain(costs.get(&cell).copied()).min() {
                costs.insert(cell, best);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

/// The cost of walking `path`, every move of which must be allowed.
fn walk(map: &impl Graph, path: &[Cell]) -> u64 {
    let step = |pair: &[Cell]| {
        assert!(around(map, pair[0]).contains(&pair[1]), "{pair:?}");
        u64::from(map.cost(pair[0], pair[1]).unwrap())
    };
    path.windows(2).map(step).sum()
}

/// Runs `job` in dirty buffers from `words` up, until its queue is long enough.
fn with_enough<T>(mut words: usize, mut job: impl FnMut(&mut [u32]) -> Result<T, Error>) -> T {
    if let Err(Error::BufferTooSmall { needed, .. }) = job(&mut dirty(words)) {
        words = needed;
    }
    loop {
        match job(&mut dirty(words)) {
            Err(Error::QueueFull { suggested }) => {
                assert!((words + 1..=2 * words).contains(&suggested));
                words = suggested;
            }
            other => return other.unwrap(),
        }
    }
}

fn check_routes(map: &impl Graph, rng: &mut SeededRng) {
    let [start, goal, other] = [(); 3].map(|()| any_cell(map, rng));
    let usual = Sizes::new(map.columns(), map.rows()).route_words();
    let words = rng.below(usual as u32) as usize;
    for goals in [&[goal][..], &[goal, other]] {
        let found = with_enough(words, |scratch| {
            let route = match *goals {
                [goal] => cheapest_path(map, start, goal, scratch)?,
                _ => cheapest_path(map, start, |cell| goals.contains(&cell), scratch)?,
            };
            Ok(route.map(|route| (route.cost(), route.moves(), route.collect::<Vec<_>>())))
        });
        assert_eq!(
            found.as_ref().map(|found| found.0.into()),
            costs_to(map, goals).get(&start).copied()
        );
        if let Some((cost, moves, path)) = found {
            assert_eq!(
                (path[0], path.len() - 1, walk(map, &path)),
                (start, moves as usize, cost.into())
            );
            assert!(goals.contains(&path[moves as usize]));
        }
    }
    let begin = |map: &mut _, scratch: &mut _| Router::new(map, start, goal, scratch);
    let mut routing = Stepper::new(map, dirty(2 * usual), begin).unwrap();
    let (router, _, scratch) = routing.finish().unwrap();
    let stepped = router.route(map, scratch).map(Vec::from_iter);
    assert_eq!(
        stepped,
        cheapest_path(map, start, goal, &mut dirty(2 * usual))
            .unwrap()
            .map(Vec::from_iter)
    );
}

fn check_field(map: &impl Graph, rng: &mut SeededRng) {
    let goals: Vec<_> = (0..=rng.below(3)).map(|_| any_cell(map, rng)).collect();
    let mut costs = costs_to(map, &goals);
    let radius = (rng.below(2) == 0).then(|| rng.below(2 + *costs.values().max().unwrap() as u32));
    costs.retain(|_, &mut cost| radius.is_none_or(|radius| cost <= radius.into()));
    let slots = usize::from(map.columns()) * usize::from(map.rows());
    let mut field = DistanceField::new(dirty(slots));
    field
        .fill(
            map,
            goals.clone(),
            radius,
            &mut dirty(rng.below(40) as usize),
        )
        .unwrap();
    let (other, mut queue) = (
        DistanceField::new(dirty(slots)),
        dirty(rng.below(400) as usize),
    );
    let mut filler = Filler::new(other, map, [any_cell(map, rng)], None, &mut queue).unwrap();
    filler.step(map, &mut queue).unwrap();
    filler
        .restart(map, goals.clone(), radius, &mut queue)
        .unwrap();
    while filler.step(map, &mut queue).unwrap().is_some() {}
    for cell in map.cells() {
        let cost = costs.get(&cell).copied();
        assert_eq!(field.distance(cell).map(u64::from), cost, "{cell}");
        assert_eq!(filler.field().distance(cell), field.distance(cell));
        let path: Vec<_> =
            std::iter::successors(Some(cell), |&cell| field.toward(map, cell)).collect();
        assert_eq!(walk(map, &path), cost.unwrap_or(0));
        let distance = |cell| costs.get(&cell).copied().unwrap_or(u64::MAX);
        let open = around(map, cell)
            .into_iter()
            .filter(|&next| map.cost(cell, next).is_some());
        let farthest = open
            .map(distance)
            .max()
            .filter(|&there| there > distance(cell));
        assert_eq!(field.away(map, cell).map(distance), farthest);
    }
}

/// Checks `map` as it is, and with random weights and one-way moves.
fn check(map: &impl Graph, seed: u64) {
    let mut rng = SeededRng::new(seed);
    let heaviest = 1 << rng.below(12);
    let weight = |from: Cell, to: Cell| {
        let mut rng = SeededRng::new(seed ^ (from.index(999) * 1_000_000 + to.index(999)) as u64);
        (rng.below(8) > 0).then(|| 1 + rng.below(heaviest))
    };
    let weighted = Weighted::new(map, weight);
    check_routes(map, &mut rng);
    check_field(map, &mut rng);
    check_routes(&weighted, &mut rng);
    check_field(&weighted, &mut rng);
}

/// Tiles with many jumps to far cells, which may or may not work both ways.
struct Portals(Tiles<Vec<u8>>, Vec<(Cell, Cell)>);

impl Graph for Portals {
    fn columns(&self) -> u16 {
        self.0.columns()
    }

    fn rows(&self) -> u16 {
        self.0.rows()
    }

    fn contains(&self, cell: Cell) -> bool {
        self.0.contains(cell)
    }

    fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        self.0.neighbours(cell, &mut visit);
        self.1
            .iter()
            .filter(|jump| jump.0 == cell)
            .for_each(|jump| visit(jump.1));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_grid(grid in grids(11), open in 30..=100_u32, seed: u64) {
        check(&riddled(grid, open, seed), seed);
    }

    #[test]
    fn every_way_of_moving_over_tiles(size in (2..14_u16, 2..14_u16), blocked in 0..45_u32, costs in (1..20_u16, 1..30_u16), seed: u64) {
        let tiles = scattered(size.0, size.1, blocked, seed);
        prop_assume!(tiles.cells().count() > 0);
        let diagonal = [Corners::Avoid, Corners::Cut, Corners::Squeeze].map(|corners| TileMoves::diagonal(&tiles, corners));
        for (moves, least_open) in diagonal.into_iter().zip([2, 1, 0]).chain([(TileMoves::straight(&tiles), 3)]) {
            for (from, to) in tiles.cells().flat_map(|from| tiles.cells().map(move |to| (from, to))) {
                let passed = [Cell::new(from.x(), to.y()), Cell::new(to.x(), from.y())];
                let is_move = match (from.x().abs_diff(to.x()), from.y().abs_diff(to.y())) {
                    (1, 1) => passed.iter().filter(|&&cell| tiles.contains(cell)).count() >= least_open,
                    (across, down) => across + down == 1,
                };
                assert_eq!(around(&moves, from).contains(&to), is_move);
            }
            check(&moves, seed);
            check_routes(&moves.with_costs(costs.0, costs.1), &mut SeededRng::new(seed));
            check_field(&moves.with_costs(costs.0, costs.1), &mut SeededRng::new(seed));
        }
    }

    #[test]
    fn portals(seed: u64) {
        let (tiles, mut rng) = (scattered(12, 9, 40, seed), SeededRng::new(seed));
        let hub = any_cell(&tiles, &mut rng);
        let mut jumps: Vec<_> = (0..6).map(|_| (any_cell(&tiles, &mut rng), any_cell(&tiles, &mut rng))).collect();
        jumps.extend((0..9).map(|_| (hub, any_cell(&tiles, &mut rng))));
        jumps.retain(|(from, to)| from != to);
        let mut map = Portals(tiles, jumps.clone());
        check_routes(&map, &mut rng);

        // A field is right, or says that it cannot be.
        let (mut field, costs) = (DistanceField::new([0_u16; 12 * 9]), costs_to(&map, &[hub]));
        match field.fill(&map, [hub], None, &mut dirty(4000)) {
            Ok(()) => assert!(map.cells().all(|cell| field.distance(cell).map(u64::from) == costs.get(&cell).copied())),
            Err(error) => assert_eq!((error, field.distance(hub)), (Error::OneWay, None)),
        }
        map.1.extend(jumps.iter().map(|&(from, to)| (to, from)));
        check(&map, seed);
    }
}

const HALL: Square = Square::of::<300, 1>();
const WEST: Cell = Cell::new(0, 0);

#[test]
fn a_total_that_does_not_fit_is_an_error_only_where_it_matters() {
    let dear = Weighted::new(&HALL, |_, _| Some(1 << 30));
    let cost = |x| {
        cheapest_path(
            &dear,
            WEST,
            Cell::new(x, 0),
            &mut dirty(Sizes::new(300, 1).route_words()),
        )
        .map(|route| route.unwrap().cost())
    };
    assert_eq!([cost(3), cost(4)], [Ok(3 << 30), Err(Error::CostOverflow)]);

    let (mut bytes, queue) = (DistanceField::new([0_u8; 300]), &mut dirty(64));
    let weighted = Weighted::new(&HALL, |_, _| Some(1));
    for (radius, outcome) in [
        (Some(254), Ok(())),
        (Some(255), Err(Error::CostOverflow)),
        (None, Err(Error::CostOverflow)),
    ] {
        assert_eq!(bytes.fill(&HALL, [WEST], radius, queue), outcome);
        assert_eq!(bytes.fill(&weighted, [WEST], radius, queue), outcome);
        assert_eq!(
            bytes.distance(Cell::new(254, 0)),
            outcome.ok().map(|()| 254)
        );
    }
    assert_eq!(
        bytes.fill(&Square::of::<255, 1>(), [WEST], None, queue),
        Ok(())
    );
}

#[test]
fn free_moves_and_estimates_that_are_too_high_are_errors() {
    struct Boastful;
    impl Graph for Boastful {
        fn columns(&self) -> u16 {
            300
        }
        fn rows(&self) -> u16 {
            1
        }
        fn contains(&self, _: Cell) -> bool {
            true
        }
        fn estimate(&self, from: Cell, goal: Cell) -> u32 {
            2 * HALL.estimate(from, goal)
        }
    }
    let (free, next, scratch) = (
        Weighted::new(&HALL, |_, _| Some(0)),
        Cell::new(1, 0),
        &mut dirty(Sizes::new(300, 1).route_words()),
    );
    assert_eq!(
        cheapest_path(&free, WEST, next, scratch).err(),
        Some(Error::BadCost(WEST, next))
    );
    assert_eq!(
        cheapest_path(&Boastful, WEST, next, scratch).err(),
        Some(Error::BadCost(WEST, next))
    );
    assert_eq!(
        DistanceField::new([0_u8; 300]).fill(&free, [WEST], None, scratch),
        Err(Error::BadCost(next, WEST))
    );
}
