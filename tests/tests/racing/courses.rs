//! The mazes that the racer is judged in.

use std::path::Path;
use std::{env, fs};

use hedgerow_core::mouse::{Position, center_goals};
use hedgerow_core::{Algorithm, Maze, Packed, SeededRng, Square};
use test_support::hedgerow;

#[derive(Clone)]
pub struct Course {
    pub name: String,
    pub maze: Maze<Square, Vec<u8>>,
    pub goals: Vec<Position>,
}

impl Course {
    pub fn new(name: impl ToString, maze: Maze<Square, Vec<u8>>) -> Self {
        let (name, goals) = (name.to_string(), center_goals(maze.grid()).collect());
        Self { name, maze, goals }
    }

    /// With its goals in the centre.
    pub fn read(path: &Path) -> Self {
        let output = hedgerow()
            .args(["convert", "--to", "packed"])
            .arg(path)
            .output()
            .unwrap();
        let walls = Packed::parse(&output.stdout).unwrap().maze;
        let maze = Maze::from_bytes(walls.grid().as_square().unwrap(), walls.as_bytes().to_vec());
        Self::new(path.file_name().unwrap().display(), maze.unwrap())
    }

    /// Mazes of 32×32: those in the folder `HALF_SIZE_MAZES`, with each goal marked G, or else generated ones.
    pub fn half_size() -> Vec<Self> {
        let Some(folder) = env::var_os("HALF_SIZE_MAZES") else {
            return (0..12).map(Self::generate).collect();
        };
        let mut paths: Vec<_> = fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        let read = |path: &Path| {
            let text = fs::read_to_string(path).unwrap();
            let rows = text.lines().filter(|line| line.starts_with('|')).rev();
            let goals = rows.zip(0..).flat_map(|(row, y)| {
                row.match_indices('G')
                    .map(move |(column, _)| Position::new(column as u16 / 4, y))
            });
            Self {
                goals: goals.collect(),
                ..Self::read(path)
            }
        };
        paths.iter().map(|path| read(path)).collect()
    }

    fn generate(seed: u64) -> Self {
        let algorithm =
            [Algorithm::Backtracker, Algorithm::Wilson, Algorithm::Prim][seed as usize % 3];
        let mut maze = Maze::new(Square::of::<32, 32>(), vec![0; 256]).unwrap();
        maze.carve_contest(algorithm, &mut [0; 4000], &mut SeededRng::new(seed))
            .unwrap();
        Self::new(format!("{algorithm} {seed}"), maze)
    }
}
