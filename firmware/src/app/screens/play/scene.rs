//! A level on the display: its walls, its things and those who move in it.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Graph, Grid, Maze};

use crate::app::camera;
use crate::app::canvas::{STYLE, drawable_pitch};
use crate::app::context::{Context, Mode};
use crate::area::union;
use crate::drawing::{CellLook, MazeDrawing, Undimmed, View};
use crate::game::{State, Thing, Walker, World};
use crate::paint::{Ink, Sprite, Tile};

/// The pixels across a cell that leave room for a sprite, at 128×64 and at 240×240.
const LEAST_BREADTH: (i32, i32) = (10, 19);

/// Fits the level to the screen's area, unless its cells would be too small. Then it scrolls.
pub fn frame(world: &World, context: &mut Context) {
    let grid = world.board.maze.grid();
    let (geometry, (small, large)) = (grid.kind().geometry(), LEAST_BREADTH);
    // Slanting walls take more of the room inside a cell.
    let walls = if geometry.is_staggered { 2 } else { 0 };
    let least =
        context.layout.pitch(small, large).max(small) * Spot::CELL / geometry.breadth + walls;
    // A tube is wider than the screen, so that nothing shows twice.
    let round = match grid.is_wrapped() {
        true => context.area.size.width as i32 / i32::from(grid.columns() - 1) + 2,
        false => 0,
    };
    let pitch = View::fit(&grid, context.area, None)
        .pitch
        .max(drawable_pitch(grid.kind(), least.max(round)));
    context.canvas.view = View::new(&grid, pitch, None);
    follow(world, context);
}

/// Scrolls after the player, and says whether the view moved.
fn follow(world: &World, context: &mut Context) -> bool {
    let (grid, view) = (world.board.maze.grid(), &mut context.canvas.view);
    let girth = view.girth(&grid);
    camera::follow(view, world.player.spot(&grid), context.area, girth)
}

/// Marks `area`, wherever it shows.
fn redraw(area: Rectangle, world: &World, context: &mut Context) {
    context.redraw(area);
    if let Some(girth) = context.canvas.view.girth(&world.board.maze.grid()) {
        context.redraw(area.translate(Point::new(girth, 0)));
        context.redraw(area.translate(Point::new(-girth, 0)));
    }
}

fn sprite_scale(view: &View) -> u16 {
    (view.room() / 8).max(1)
}

fn sprite_area(view: &View, spot: Spot) -> Rectangle {
    view.square(spot, Sprite::SIDE as u16 * sprite_scale(view))
}

/// The dots that mark what the next button may choose. They lie in the passages, clear of any gem.
#[inline(never)]
fn dots(world: &World, context: &Context) -> [Rectangle; 2] {
    let (grid, view) = (world.board.maze.grid(), &context.canvas.view);
    let mut choices = world.controls.fork;
    if context.manner.is_aimed && context.mode == Mode::Interactive {
        choices = world.aim().map(|cell| [cell; 2]);
    }
    let mut dots = [Rectangle::zero(); 2];
    for (dot, &cell) in dots.iter_mut().zip(choices.iter().flatten()) {
        let here = grid.center(world.player.to);
        let reach = grid.offset(world.player.to, cell);
        let shift = 1 + u32::from(grid.passage(world.player.to, cell) == Passage::Tunnel);
        let between = Spot::new(here.x + (reach.x >> shift), here.y + (reach.y >> shift));
        *dot = view.square(between, 3 * sprite_scale(view));
    }
    dots
}

/// All that can change in a frame, to compare with the next.
pub struct Actors {
    /// The player's area, and then each spider's.
    areas: [Rectangle; 4],
    /// A bit for each spider that is on the player's floor.
    in_sight: u32,
    look_awake: bool,
    dots: [Rectangle; 2],
    is_moving: bool,
    aim: Cell,
    floor: u8,
}

impl Actors {
    #[inline(never)]
    pub fn of(world: &World, context: &Context) -> Self {
        let (grid, mut areas) = (world.board.maze.grid(), [Rectangle::zero(); _]);
        let walkers = [&world.player]
            .into_iter()
            .chain(world.spiders.iter().map(|spider| &spider.walker));
        let mut in_sight = 0;
        for (area, walker) in areas.iter_mut().zip(walkers) {
            *area = sprite_area(&context.canvas.view, walker.spot(&grid));
            in_sight = in_sight << 1 | u32::from(grid.floor_of(walker.cell()) == world.floor());
        }
        Self {
            areas,
            in_sight,
            look_awake: world.spiders_look_awake(),
            dots: dots(world, context),
            is_moving: world.player.is_moving(),
            aim: world.player.to,
            floor: world.floor(),
        }
    }

    /// Scrolls after the player, and marks what differs from when this was taken.
    pub fn redraw_changes(&self, world: &World, context: &mut Context) {
        let now = Self::of(world, context);
        let has_arrived = self.is_moving && (!now.is_moving || now.aim != self.aim);
        if follow(world, context) || now.floor != self.floor || (has_arrived && world.plan.is_dark)
        {
            return context.redraw(context.area);
        }
        for (nth, (&old, new)) in self.areas.iter().zip(now.areas).enumerate() {
            let has_new_look = if nth == 0 {
                has_arrived
            } else {
                self.look_awake != now.look_awake || self.in_sight != now.in_sight
            };
            if old != new || has_new_look {
                redraw(union(old, new), world, context);
            }
        }
        if self.dots != now.dots {
            for &dot in [self.dots, now.dots].as_flattened() {
                context.redraw(dot);
            }
        }
    }
}

pub fn paint(tile: &mut Tile, world: &World, context: &Context) {
    let girth = context.canvas.view.girth(&world.board.maze.grid());
    tile.round(girth, &|tile| {
        // As on the canvas, a flat grid's own type is quicker. Rings need that to scroll in time.
        match world.board.maze.view().into_flat() {
            Ok(flat) => paint_walls(tile, world, &flat, &context.canvas.view),
            Err(maze) => paint_walls(tile, world, &maze, &context.canvas.view),
        }
        paint_things(tile, world, context);
    });
}

#[inline(never)] // Its stack and that of the things are then not both taken.
fn paint_walls(tile: &mut Tile, world: &World, maze: &Maze<impl Grid, &[u8]>, view: &View) {
    let (board, clip) = (&world.board, tile.bounding_box());
    let walls = MazeDrawing::in_view(maze.grid(), *maze, clip, *view, STYLE);
    let look = |cell| match board.is_lit(cell) {
        true => CellLook::Plain,
        false => CellLook::Hidden,
    };
    let Ok(()) = walls
        .with_floor(world.floor())
        .with_looks(Undimmed(look))
        .draw(tile);
}

#[inline(never)]
fn paint_things(tile: &mut Tile, world: &World, context: &Context) {
    let (board, view, clip) = (&world.board, &context.canvas.view, tile.bounding_box());
    let (grid, scale) = (board.maze.grid(), sprite_scale(view));
    let stamp = |tile: &mut Tile, sprite: Sprite, spot| {
        sprite.paint(tile, sprite_area(view, spot).top_left, scale.into())
    };
    for cell in view.cells_on(&grid, world.floor(), clip) {
        let sprite = match board.thing(cell) {
            _ if !board.is_lit(cell) => None,
            Thing::Nothing => None,
            Thing::Exit if world.score.state == State::Won => None,
            Thing::Mud => Some(Sprite::Mud),
            Thing::Gem => Some(Sprite::Gem),
            Thing::Key => Some(Sprite::Key),
            Thing::Lock => Some(Sprite::Lock),
            Thing::Exit => Some(Sprite::Flag),
        };
        let dot = match sprite {
            None | Some(Sprite::Mud) if board.is_hinted(cell) => Some((3, Ink::PATH)),
            None if board.is_visited(cell) && board.is_lit(cell) => Some((1, Ink::FOOTPRINT)),
            _ => None,
        };
        if let Some(sprite) = sprite {
            stamp(tile, sprite, grid.center(cell));
        }
        if let Some((width, ink)) = dot {
            tile.fill(view.square(grid.center(cell), width * scale), ink);
        }
    }
    let spider = if world.spiders_look_awake() {
        Sprite::Spider
    } else {
        Sprite::Nap
    };
    let walk = |tile: &mut Tile, sprite, walker: &Walker| {
        // In a tunnel, only what is not yet under the bridge shows.
        let sight = match grid.passage(walker.from, walker.to) {
            Passage::Tunnel => view.square(grid.center(walker.cell()), view.pitch),
            _ => clip,
        };
        if grid.floor_of(walker.cell()) == world.floor() {
            tile.within(sight, |tile| stamp(tile, sprite, walker.spot(&grid)));
        }
    };
    for walker in world.spiders.iter().map(|spider| &spider.walker) {
        if board.is_lit(walker.cell()) {
            walk(tile, spider, walker);
        }
    }
    walk(tile, Sprite::Player, &world.player);
    for dot in dots(world, context) {
        tile.fill(dot, Ink::START);
    }
}
