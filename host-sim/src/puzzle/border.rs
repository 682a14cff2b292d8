//! The outer wall of a maze that was drawn: what lies outside it, and the gaps in it.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use hedgerow_core::level::Blocked;
use hedgerow_core::{AnyGrid, Cell, Direction, Graph, Grid, Square, Tiles, shortest_path};

use super::openings::CLOCKWISE;
use super::{Fallback, Map, Opening, Puzzle, keep_only, search_words, slot, slots, walled};
use crate::limits::buffer;

/// How far outside its gap a mark may be written.
const MOST_APART: usize = 4;
/// A wall with more gaps than this may be no outer wall.
const MOST_GAPS: usize = 2;

/// A map of tiles, with its gaps to stand in for its ends. If a wall encloses it and all that lies
/// outside `is_blank`, that is blocked but for the way from each of `marks` to its gap.
pub fn of_tiles(
    mut tiles: Tiles<Vec<u8>>,
    marks: &[Cell],
    is_blank: impl Fn(Cell) -> bool,
) -> Result<Puzzle<'static>> {
    let (frame, hull) = (tiles.grid(), Hull::of(&tiles));
    let is_inside = |tile: Cell| frame.contains(tile) && hull.contains(tile);
    let outside = || frame.cells().filter(|&tile| !hull.contains(tile));
    let way_in = |mark: Cell| {
        CLOCKWISE.into_iter().find_map(|way| {
            let ray = || std::iter::successors(Some(mark), move |tile| tile.toward(way));
            let (steps, first) = ray()
                .take(MOST_APART)
                .enumerate()
                .find(|&(_, tile)| is_inside(tile))?;
            tiles
                .contains(first)
                .then(|| ray().take(steps).collect::<Vec<_>>())
        })
    };
    let is_shaped = outside()
        .nth(frame.columns().min(frame.rows()).into())
        .is_some()
        || marks.iter().any(|&mark| !is_inside(mark));
    let shaped = is_shaped.then(|| gaps(&tiles, is_inside, 4)).flatten();
    let ways = marks
        .iter()
        .map(|&mark| way_in(mark))
        .collect::<Option<Vec<_>>>();
    let is_a_way_each =
        |gaps: &Vec<Cell>| gaps.len() >= marks.iter().filter(|&&mark| !is_inside(mark)).count();
    let holds_floor = || tiles.cells().any(is_inside);
    // Walls with many gaps, and no way between the marks within them, are obstacles on open ground.
    let shaped = match (shaped, marks) {
        (Some(gaps), &[start, goal])
            if gaps.len() > MOST_GAPS && is_inside(start) && is_inside(goal) =>
        {
            let within = Blocked::new(&tiles, |tile| !is_inside(tile));
            let mut scratch = buffer(search_words(&frame))?;
            let is_parted = matches!(shortest_path(&within, start, goal, &mut scratch), Ok(None));
            (!is_parted).then_some(gaps)
        }
        (shaped, _) => shaped,
    };
    let gaps = match shaped.filter(is_a_way_each).zip(ways) {
        Some((gaps, ways))
            if holds_floor() && outside().all(|tile| is_blank(tile) || marks.contains(&tile)) =>
        {
            let ways: HashSet<Cell> = ways.into_iter().flatten().collect();
            outside().try_for_each(|tile| tiles.set_blocked(tile, !ways.contains(&tile)))?;
            Some(gaps)
        }
        _ => gaps(&tiles, |tile| frame.contains(tile), 2),
    };
    Ok(Puzzle {
        fallback: gaps.map_or(Fallback::None, Fallback::Gaps),
        ..Puzzle::bare(Map::Tiles(tiles))
    })
}

/// The first and last wall of each row, and of each column.
struct Hull([Vec<[u16; 2]>; 2]);

impl Hull {
    fn of(tiles: &Tiles<Vec<u8>>) -> Self {
        let mut spans =
            [tiles.rows(), tiles.columns()].map(|lines| vec![[u16::MAX, 0]; lines.into()]);
        for wall in tiles.grid().cells().filter(|&tile| !tiles.contains(tile)) {
            for (spans, [line, place]) in spans
                .iter_mut()
                .zip([[wall.y(), wall.x()], [wall.x(), wall.y()]])
            {
                let [first, last] = &mut spans[usize::from(line)];
                (*first, *last) = (place.min(*first), place);
            }
        }
        Self(spans)
    }

    fn contains(&self, tile: Cell) -> bool {
        let within = |[first, last]: [u16; 2], place| (first..=last).contains(&place);
        within(self.0[0][usize::from(tile.y())], tile.x())
            || within(self.0[1][usize::from(tile.x())], tile.y())
    }
}

/// The middle of each run of floor in the rim of what is inside; `None` if floor makes more than
/// one `part` of that rim, or a run is longer than a whole side, which no gap in a wall is.
fn gaps(
    tiles: &Tiles<Vec<u8>>,
    is_inside: impl Fn(Cell) -> bool,
    part: usize,
) -> Option<Vec<Cell>> {
    let is_rim = |&tile: &Cell| {
        is_inside(tile)
            && !CLOCKWISE
                .iter()
                .all(|&way| tile.toward(way).is_some_and(&is_inside))
    };
    let rim: Vec<Cell> = tiles.grid().cells().filter(is_rim).collect();
    let mut open: HashSet<Cell> = rim
        .iter()
        .copied()
        .filter(|&tile| tiles.contains(tile))
        .collect();
    if part * open.len() > rim.len() {
        return None;
    }
    let mut gaps = Vec::new();
    for tile in rim {
        let mut run = Vec::from_iter(open.take(&tile));
        for nth in 0.. {
            let Some(&tile) = run.get(nth) else { break };
            run.extend(
                CLOCKWISE
                    .iter()
                    .filter_map(|&way| open.take(&tile.toward(way)?)),
            );
        }
        if run.len() > tiles.columns().min(tiles.rows()).into() {
            return None;
        }
        run.sort();
        gaps.extend(run.get(run.len() / 2));
    }
    gaps.sort_by_key(|&gap: &Cell| (u32::from(gap.x()) + u32::from(gap.y()), gap));
    Some(gaps)
}

/// A square maze with thin walls, with its gaps to stand in for its ends.
pub fn of_walls(
    grid: Square,
    has_wall: impl Fn(Cell, Direction) -> bool,
) -> Result<Puzzle<'static>> {
    of_sides(grid.into(), |cell, side| !has_wall(cell, CLOCKWISE[side]))
}

/// The same on any grid. `is_open` gets a cell, and a side's place among its edges.
pub fn of_sides(grid: AnyGrid<'_>, is_open: impl Fn(Cell, usize) -> bool) -> Result<Puzzle<'_>> {
    let (mut maze, mut open, mut outer) = (walled(grid)?, Vec::new(), 0);
    for cell in grid.cells() {
        for (side, edge) in grid.edges(cell).enumerate() {
            outer += usize::from(edge.neighbour.is_none());
            match edge.neighbour {
                Some(next) if cell < next && is_open(cell, side) => {
                    maze.set_open(cell, next, true)?
                }
                None if is_open(cell, side) => open.push((Opening { cell, side }, edge.segment)),
                _ => {}
            }
        }
    }
    // Open sides that follow one another round the wall are one gap.
    let mut by_start: HashMap<_, _> = open
        .iter()
        .map(|(opening, segment)| (segment.start(), (opening.cell, segment.end())))
        .collect();
    let ends: HashSet<_> = open.iter().map(|(_, segment)| segment.end()).collect();
    let mut gaps = Vec::new();
    for (_, segment) in open
        .iter()
        .filter(|(_, segment)| !ends.contains(&segment.start()))
    {
        let run: Vec<_> = std::iter::successors(by_start.remove(&segment.start()), |(_, end)| {
            by_start.remove(end)
        })
        .collect();
        gaps.extend(run.get(run.len() / 2).map(|&(cell, _)| cell));
    }
    gaps.sort_by_key(|&gap| (grid.center(gap).x + grid.center(gap).y, gap));
    Ok(Puzzle {
        fallback: if 2 * open.len() > outer {
            Fallback::None
        } else {
            Fallback::Gaps(gaps)
        },
        openings: open.into_iter().map(|(opening, _)| opening).collect(),
        ..Puzzle::bare(Map::Walls(maze))
    })
}

/// `whole` with only the cells that are inside the maze's outline. A notch in that outline may
/// pass for cells, but it is open to the outside, and has no wall in it and no way on.
/// If it `has_holes`, a sealed room like that is one. The room of a `marked` cell always stays.
pub fn cut_out<'mask>(
    whole: AnyGrid<'static>,
    is_inside: impl Fn(Cell) -> bool,
    is_open: impl Fn(Cell, usize) -> bool,
    marked: &[Cell],
    has_holes: bool,
    store: &'mask mut Vec<u8>,
) -> Result<AnyGrid<'mask>> {
    let mut inside = Vec::new();
    let rough = of_sides(
        keep_only(
            whole,
            whole.cells().filter(|&cell| is_inside(cell)),
            &mut inside,
        )?,
        &is_open,
    )?;
    let (mut labels, mut sizes): (Vec<u32>, Vec<usize>) = (buffer(slots(&whole))?, Vec::new());
    rough.map.label_regions(|cell, region| {
        labels[slot(&whole, cell)] = region;
        sizes.resize(sizes.len().max(region as usize + 1), 0);
        sizes[region as usize] += 1;
    })?;
    let label = |cell| labels[slot(&whole, cell)];
    let largest = sizes.iter().copied().max();
    let mut notches: HashSet<u32> = rough
        .openings
        .iter()
        .map(|opening| label(opening.cell))
        .collect();
    notches.extend((0..sizes.len() as u32).filter(|_| has_holes));
    notches.retain(|&notch| Some(sizes[notch as usize]) != largest);
    for &cell in marked.iter().filter(|&&cell| rough.map.contains(cell)) {
        notches.remove(&label(cell));
    }
    for cell in rough.map.cells() {
        let mut sides = rough.grid().edges(cell).enumerate();
        if sides.any(|(side, edge)| {
            edge.neighbour
                .is_some_and(|next| label(next) == label(cell))
                && !is_open(cell, side)
        }) {
            notches.remove(&label(cell));
        }
    }
    keep_only(
        whole,
        rough
            .map
            .cells()
            .filter(|&cell| !notches.contains(&label(cell))),
        store,
    )
}
