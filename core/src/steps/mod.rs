//! Long jobs, a step at a time, so that a frame is never late.
//!
//! Each stepper here holds its maze and scratch, so nothing else can disturb them. It may own
//! them, and then lives in a struct between frames:
//!
//! ```
//! use hedgerow_core::steps::Building;
//! use hedgerow_core::{Maze, Recipe, Square, shortest_path};
//!
//! const GRID: Square = Square::of::<16, 8>();
//! const WALLS: usize = GRID.sizes().wall_bytes();
//! const SCRATCH: usize = GRID.sizes().recipe_words(&Recipe::new(0));
//!
//! struct Game {
//!     level: Building<Square, [u8; WALLS], [u32; SCRATCH]>,
//! }
//!
//! let maze = Maze::new(GRID, [0; WALLS])?;
//! let mut game = Game { level: Building::new(&Recipe::new(7), maze, [0; SCRATCH])? };
//! while game.level.step().is_some() {
//!     // Draw game.level.maze().
//! }
//! // Now that it is done, it lends its buffers to other jobs.
//! let built = game.level.built();
//! let (maze, scratch) = game.level.finish();
//! assert!(shortest_path(maze, built.start, built.goal, scratch)?.is_some());
//! # Ok::<(), hedgerow_core::Error>(())
//! ```
//!
//! Or it may borrow them: pass [`Maze::view_mut`](crate::Maze::view_mut) and `&mut scratch`. To
//! use the scratch for something else half way is then an error at compile time:
//!
//! ```compile_fail,E0499
//! # use hedgerow_core::{steps::Building, *};
//! # const GRID: Square = Square::of::<4, 4>();
//! # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 4]).unwrap(), [0; 64]);
//! let mut building = Building::new(&Recipe::new(7), maze.view_mut(), &mut scratch).unwrap();
//! count_regions(building.maze(), &mut scratch);
//! building.step();
//! ```

mod mazes;
mod searches;
mod terrain;

pub use crate::braid::Braider;
pub use crate::recipe::Builder;
pub use mazes::{Building, Carving, Tuning};
pub use searches::{Labelling, Searching, Surveying};
pub use terrain::{Filling, Routing};
