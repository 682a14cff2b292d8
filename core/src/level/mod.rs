//! Turning a maze into a game's level: whole tiles, rooms, and places for doors, keys and treasure.
//!
//! A door on a [chokepoint](chokepoints) cannot be bypassed. A key anywhere that can be reached
//! with the door [`Blocked`] lies before it:
//!
//! ```
//! use hedgerow_core::level::{Blocked, chokepoints, farthest};
//! use hedgerow_core::{Algorithm, Cell, Maze, SeededRng, Sizes, Square, shortest_path};
//!
//! const GRID: Square = Square::of::<12, 8>();
//! let (mut rng, mut scratch) = (SeededRng::new(7), [0; GRID.sizes().game_words(Algorithm::Backtracker)]);
//! let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
//! maze.carve(Algorithm::Backtracker, &mut scratch, &mut rng)?;
//! maze.add_rooms(2, &mut rng, |room| println!("a room round {}", room.center()))?;
//!
//! let start = Cell::new(0, 0);
//! let (exit, _moves) = farthest(&maze, start, &mut scratch)?;
//! let mut door = exit;
//! chokepoints(&maze, start, exit, &mut scratch, |cell| door = cell)?;
//! let locked = Blocked::new(&maze, |cell| cell == door);
//! let (key, _moves) = farthest(&locked, start, &mut scratch)?;
//!
//! assert!(shortest_path(&locked, start, key, &mut scratch)?.is_some());
//! assert!(shortest_path(&locked, start, exit, &mut scratch)?.is_none());
//! # Ok::<(), hedgerow_core::Error>(())
//! ```

mod blocked;
mod cave;
pub(crate) mod chokepoints;
mod doorways;
mod dungeon;
mod maze_tiles;
mod places;
mod rooms;

pub use blocked::Blocked;
pub use chokepoints::chokepoints;
pub use doorways::doorways;
pub use maze_tiles::MazeTiles;
pub use places::{dead_ends, farthest, outer_edge};
pub(crate) use rooms::{Plots, RoomCarver};
pub use rooms::{Room, check_rooms};
