//! The mazes that a test hands to a mouse, in the host's `mazes.bin`.
//!
//! Each is a byte for its side, four for the least and the greatest x and y of its goals, and then
//! `Maze::as_bytes`.

use hedgerow_core::mouse::{Position, Reading, Turn};
use hedgerow_core::{Direction, Maze, Square};
use semihosting::fs::File;
use semihosting::io::Read;

pub const LARGEST: Square = Square::of::<32, 32>();

pub struct Course {
    maze: Maze<Square, [u8; LARGEST.sizes().wall_bytes()]>,
    goals: [u16; 4],
}

impl Course {
    pub fn all() -> impl Iterator<Item = Self> {
        let mut file = File::open(c"mazes.bin").unwrap();
        core::iter::from_fn(move || {
            let (mut header, mut walls) = ([0; 5], [0; _]);
            file.read_exact(&mut header).ok()?;
            let [side, goals @ ..] = header.map(u16::from);
            let grid = Square::new(side, side).unwrap();
            file.read_exact(&mut walls[..grid.sizes().wall_bytes()])
                .unwrap();
            let maze = Maze::from_bytes(grid, walls).unwrap();
            Some(Self { maze, goals })
        })
    }

    pub fn grid(&self) -> Square {
        self.maze.grid()
    }

    pub fn goals(&self) -> impl Iterator<Item = Position> + Clone {
        let [left, bottom, right, top] = self.goals;
        (bottom..=top).flat_map(move |y| (left..=right).map(move |x| Position::new(x, y)))
    }

    pub fn reading(&self, position: Position, heading: Direction) -> Reading {
        let wall = |turn: Turn| {
            self.maze
                .has_wall(position.to_cell(self.grid()), turn.apply(heading))
        };
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(wall);
        Reading { left, front, right }
    }
}
