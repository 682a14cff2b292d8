//! Turning thin walls into whole tiles, and back.

use anyhow::{Result, bail};
use hedgerow_core::level::Blocked;
use hedgerow_core::{Cell, Graph, Maze, Square, Tiles};

use super::openings::CLOCKWISE;
use super::{Map, Opening, Puzzle, Walls, keep_only, open_where, tiles_as_walls, walled};
use crate::feedback::Feedback;
use crate::limits::{self, buffer};

/// The tile in the middle of a cell.
fn tile_of(cell: Cell) -> Cell {
    Cell::new(2 * cell.x() + 1, 2 * cell.y() + 1)
}

/// The size in tiles of a maze with thin walls.
pub fn tile_frame(maze: &impl Graph) -> Result<Square> {
    let [columns, rows] = [maze.columns(), maze.rows()].map(|cells| 2 * u64::from(cells) + 1);
    limits::square(columns, rows)
}

impl Puzzle<'_> {
    /// A square maze and a path through it, with a whole tile for each cell, wall and post.
    pub fn to_tiles(
        &self,
        maze: &Walls<'_>,
        path: &[Cell],
    ) -> Result<(Puzzle<'static>, Vec<Cell>)> {
        let frame = tile_frame(maze)?;
        let unmasked = Maze::from_bytes(self.frame(), maze.as_bytes())?;
        let view = unmasked.as_tiles()?;
        let is_left_out = |tile| view.cell_of(tile).is_some_and(|cell| !maze.contains(cell));
        let storage = buffer(frame.sizes().tile_bytes())?;
        let mut tiles = Tiles::copy_of(&Blocked::new(&view, is_left_out), storage)?;
        for opening in &self.openings {
            // What a mask leaves out is solid, so the way out is a tunnel, as far as it is safe.
            let onward = |tile: &Cell| {
                tile.toward(opening.direction())
                    .filter(|&next| frame.contains(next))
            };
            let mut next = onward(&tile_of(opening.cell));
            while let Some(tile) = next {
                next = onward(&tile);
                if next.is_some_and(|next| tiles.contains(next)) {
                    break;
                }
                tiles.set_blocked(tile, false)?;
            }
        }
        let between =
            |pair: &[Cell]| Cell::new(pair[0].x() + pair[1].x() + 1, pair[0].y() + pair[1].y() + 1);
        let steps = path
            .windows(2)
            .flat_map(|pair| [between(pair), tile_of(pair[1])]);
        let puzzle = Puzzle {
            start: self.start.map(tile_of),
            goals: self.goals.iter().copied().map(tile_of).collect(),
            ..Puzzle::bare(Map::Tiles(tiles))
        };
        Ok((
            puzzle,
            path.first()
                .copied()
                .map(tile_of)
                .into_iter()
                .chain(steps)
                .collect(),
        ))
    }

    /// A map of tiles as a maze that has a cell for each open one. Any mask goes in `store`.
    pub fn tile_for_cell<'mask>(
        &self,
        tiles: &Tiles<Vec<u8>>,
        store: &'mask mut Vec<u8>,
    ) -> Result<Puzzle<'mask>> {
        Ok(Puzzle {
            start: self.start,
            goals: self.goals.clone(),
            ..Puzzle::bare(Map::Walls(tiles_as_walls(tiles, store)?))
        })
    }

    /// A map of tiles as a maze with thin walls. Any mask goes in `store`.
    pub fn to_walls<'mask>(
        &self,
        tiles: &Tiles<Vec<u8>>,
        store: &'mask mut Vec<u8>,
        feedback: &dyn Feedback,
    ) -> Result<Puzzle<'mask>> {
        if tiles.cells().next().is_none() {
            bail!("every tile is blocked");
        }
        let Some(frame) = lattice_of(tiles).filter(|&frame| {
            self.ends()
                .all(|tile| cell_at(tile, tiles, frame).is_some())
        }) else {
            feedback.note(
                &"the walls do not lie on every other row and column, so each open tile is a cell",
            );
            return self.tile_for_cell(tiles, store);
        };
        let kept = frame.cells().filter(|&cell| tiles.contains(tile_of(cell)));
        let is_whole = kept.clone().eq(frame.cells());
        let grid = if is_whole {
            frame.into()
        } else {
            keep_only(frame.into(), kept, store)?
        };
        let is_open = |cell, side| {
            tile_of(cell)
                .toward(side)
                .is_some_and(|tile| tiles.contains(tile))
        };
        let mut maze = walled(grid)?;
        open_where(&mut maze, |cell, next| {
            cell.direction_to(next)
                .is_some_and(|side| is_open(cell, side))
        })?;
        let sides = grid
            .cells()
            .flat_map(|cell| CLOCKWISE.map(|side| (cell, side)));
        let is_outer = |cell: Cell, side| cell.toward(side).is_none_or(|next| !grid.contains(next));
        let gaps = sides.filter(|&(cell, side)| is_outer(cell, side) && is_open(cell, side));
        let cell = |tile| cell_at(tile, tiles, frame);
        Ok(Puzzle {
            start: self.start.and_then(cell),
            goals: self.goals.iter().copied().filter_map(cell).collect(),
            openings: gaps
                .map(|(cell, side)| Opening::facing(cell, side))
                .collect(),
            ..Puzzle::bare(Map::Walls(maze))
        })
    }
}

/// The cells of `tiles`, if only walls and passages lie between its odd rows and columns.
fn lattice_of(tiles: &Tiles<Vec<u8>>) -> Option<Square> {
    let frame = Square::new(tiles.columns() / 2, tiles.rows() / 2).ok()?;
    let fits = |tile: Cell| match (tile.x() % 2, tile.y() % 2) {
        (1, 1) => true,
        // An open post is the middle of a room.
        (0, 0) => CLOCKWISE
            .iter()
            .all(|&side| tile.toward(side).is_some_and(|next| tiles.contains(next))),
        (x, _) => {
            let beside = [-1, 1].map(|step| {
                if x == 0 {
                    tile.offset(step, 0)
                } else {
                    tile.offset(0, step)
                }
            });
            beside
                .into_iter()
                .flatten()
                .all(|cell| tiles.contains(cell) || !tiles.grid().contains(cell))
        }
    };
    (tile_frame(&frame).ok()? == tiles.grid() && tiles.cells().all(fits)).then_some(frame)
}

/// The cell that an open tile stands for: its own or, in the border, the one behind it.
fn cell_at(tile: Cell, tiles: &Tiles<Vec<u8>>, frame: Square) -> Option<Cell> {
    let along = |place: u16, cells: u16| {
        (place % 2 == 1 || place == 0 || place == 2 * cells).then(|| (place / 2).min(cells - 1))
    };
    let cell = Cell::new(
        along(tile.x(), frame.columns())?,
        along(tile.y(), frame.rows())?,
    );
    tiles.contains(tile).then_some(cell)
}
