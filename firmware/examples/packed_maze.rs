//! Solves and draws a maze straight from flash. `show` needs no `std`, and no RAM for the walls.
//!
//! The maze was made by:
//!
//! ```text
//! hedgerow generate --columns 10 --rows 6 --seed 1 --format packed -o packed_maze.bin
//! ```

use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
use hedgerow_core::{Packed, Sizes, shortest_path};
use hedgerow_firmware::{MazeDrawing, MazeStyle};

static LEVEL: &[u8] = include_bytes!("packed_maze.bin");

#[derive(Debug, PartialEq)]
enum Failure<E> {
    Maze(hedgerow_core::Error),
    Display(E),
}

fn show<D: DrawTarget<Color = BinaryColor>>(display: &mut D) -> Result<(), Failure<D::Error>> {
    let Packed {
        maze, start, goal, ..
    } = Packed::parse(LEVEL).map_err(Failure::Maze)?;
    let mut scratch = [0; Sizes::new(10, 6).search_words()];
    let path = shortest_path(&maze, start, goal, &mut scratch).map_err(Failure::Maze)?;
    MazeDrawing::new(
        &maze,
        display.bounding_box(),
        MazeStyle::new(BinaryColor::On),
    )
    .with_start(start)
    .with_goal(goal)
    .with_path(path.into_iter().flatten())
    .draw(display)
    .map_err(Failure::Display)
}

fn main() {
    // A stand-in for the display, which prints as text.
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    show(&mut display).expect("the maze should be whole");
    println!("{display:?}");
}

#[test]
fn the_maze_is_drawn() {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    assert_eq!(show(&mut display), Ok(()));
    assert_eq!(display.affected_area().size, Size::new(61, 37));
}
