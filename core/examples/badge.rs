//! The core in someone else's `no_std` crate: the whole state of a badge game, with no heap.

#![no_std]

use hedgerow_core::{Cell, Direction, Error, Fraction, Maze, Recipe, Square, shortest_path};

const GRID: Square = Square::of::<15, 7>();
const RECIPE: Recipe = Recipe::new(0).with_difficulty(Fraction::from_thousandths(600));
const WALL_BYTES: usize = GRID.sizes().wall_bytes();
const SCRATCH_WORDS: usize = GRID.sizes().recipe_words(&RECIPE);

/// A player in a maze.
pub struct Game {
    maze: Maze<Square, [u8; WALL_BYTES]>,
    player: Cell,
    goal: Cell,
}

impl Game {
    /// The maze of `hedgerow generate --columns 15 --rows 7 --difficulty 0.6 --seed SEED`.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let mut maze = Maze::new(GRID, [0; WALL_BYTES])?;
        let built = RECIPE
            .with_seed(seed)
            .build(&mut maze, &mut [0; SCRATCH_WORDS])?;
        Ok(Self {
            maze,
            player: built.start,
            goal: built.goal,
        })
    }

    /// Moves the player, unless a wall is in the way.
    pub fn press(&mut self, direction: Direction) {
        if let Some(next) = self.player.toward(direction)
            && self.maze.is_open(self.player, next)
        {
            self.player = next;
        }
    }

    /// The way to go next, or `None` at the goal.
    pub fn hint(&self) -> Option<Direction> {
        let mut scratch = [0; SCRATCH_WORDS];
        let next = shortest_path(&self.maze, self.player, self.goal, &mut scratch)
            .ok()??
            .nth(1)?;
        self.player.direction_to(next)
    }

    /// Whether the player has arrived.
    pub fn is_won(&self) -> bool {
        self.player == self.goal
    }
}

#[test]
fn the_hints_win_the_game() {
    let mut game = Game::new(1).unwrap();
    assert!(!game.is_won());
    while let Some(direction) = game.hint() {
        game.press(direction);
    }
    assert!(game.is_won());
}
