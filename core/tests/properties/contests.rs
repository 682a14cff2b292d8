//! Contest mazes, against the rules as a referee would check them.

use hedgerow_core::mouse::{MIN_CONTEST_SIDE, Position, Turn, center_goals};
use hedgerow_core::{
    Algorithm, Cell, Direction, Error, Graph, Maze, SeededRng, Square, Stats, path_to_nearest,
};

type Walls = Maze<Square, Vec<u8>>;

fn carved(columns: u16, rows: u16, algorithm: Algorithm, seed: u64) -> Result<Walls, Error> {
    let grid = Square::new(columns, rows)?;
    let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()])?;
    maze.carve_contest(
        algorithm,
        &mut vec![0; grid.sizes().scratch_words(algorithm)],
        &mut SeededRng::new(seed),
    )?;
    Ok(maze)
}

fn follower_arrives(
    maze: &Walls,
    mut cell: Cell,
    goals: &[Cell],
    [hand, other]: [Turn; 2],
) -> bool {
    let mut heading = Direction::North;
    (0..4 * maze.cells().count()).any(|_| {
        let ways = [hand, Turn::Straight, other, Turn::Around].map(|turn| turn.apply(heading));
        heading = ways
            .into_iter()
            .find(|&way| !maze.has_wall(cell, way))
            .unwrap();
        cell = cell.toward(heading).unwrap();
        goals.contains(&cell)
    })
}

#[test]
fn every_maze_follows_the_rules() {
    let sizes = [(16, 16), (32, 32), (5, 5), (6, 6), (5, 6), (9, 14), (40, 5)];
    for (seed, (columns, rows)) in (0..700).zip(sizes.into_iter().cycle()) {
        let algorithm = Algorithm::ALL[seed as usize % Algorithm::ALL.len()];
        let maze = carved(columns, rows, algorithm, seed).unwrap();
        let (grid, scratch) = (maze.grid(), &mut [0; 4096]);
        let start = Position::new(0, 0).to_cell(grid);
        let goals: Vec<Cell> = center_goals(grid).map(|goal| goal.to_cell(grid)).collect();
        assert!(maze.has_wall(start, Direction::East) && !maze.has_wall(start, Direction::North));
        assert_eq!(Stats::of(&maze, scratch).unwrap().regions, 1);

        let sides = goals
            .iter()
            .flat_map(|&goal| Direction::ALL.map(|side| (goal, goal.toward(side).unwrap())));
        let (inner, outer): (Vec<_>, Vec<_>) = sides.partition(|(_, next)| goals.contains(next));
        assert!(inner.iter().all(|&(goal, next)| maze.is_open(goal, next)));
        assert_eq!(
            outer
                .iter()
                .filter(|&&(goal, next)| maze.is_open(goal, next))
                .count(),
            1
        );

        for cell in grid.cells().filter(|cell| cell.x() > 0 && cell.y() > 0) {
            let round = [(0, 0), (-1, 0), (-1, -1), (0, -1), (0, 0)]
                .map(|(x, y)| cell.offset(x, y).unwrap());
            let is_bare = round.windows(2).all(|pair| maze.is_open(pair[0], pair[1]));
            assert_eq!(
                is_bare,
                round.iter().all(|cell| goals.contains(cell)),
                "seed {seed}, post {cell}"
            );
        }
        for hands in [[Turn::Left, Turn::Right], [Turn::Right, Turn::Left]] {
            assert!(
                !follower_arrives(&maze, start, &goals, hands),
                "seed {seed}"
            );
        }

        let mut route = |maze: &Walls| {
            Some(
                path_to_nearest(maze, start, goals.iter().copied(), scratch)
                    .unwrap()?
                    .collect::<Vec<_>>(),
            )
        };
        let has_a_second_route = route(&maze).unwrap().windows(2).any(|step| {
            let mut cut = maze.clone();
            cut.set_open(step[0], step[1], false).unwrap();
            route(&cut).is_some()
        });
        assert!(has_a_second_route, "seed {seed}");
    }
}

#[test]
fn a_grid_with_no_way_round_its_centre_is_refused() {
    assert_eq!(
        carved(16, MIN_CONTEST_SIDE - 1, Algorithm::Backtracker, 0),
        Err(Error::NoContestMaze)
    );
}
