//! Jump point search as it is usually written for speed: padded bit maps that are scanned a word at a
//! time, a node for each tile, and a binary heap. No diagonal cuts a corner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hedgerow_core::terrain::{DIAGONAL_COST, STRAIGHT_COST};
use hedgerow_core::{Cell, Graph};

type Place = (i32, i32);

/// A set bit is a blocked tile. There is a blocked border, and a word to spare at each end.
struct Bits {
    bytes: Vec<u8>,
    stride: i32,
}

impl Bits {
    fn new(length: u16, lines: u16, is_open: impl Fn(u16, u16) -> bool) -> Self {
        let stride = (i32::from(length) + 9) / 8 * 8;
        let bytes = vec![0xFF; stride as usize / 8 * (usize::from(lines) + 2) + 24];
        let mut bits = Self { bytes, stride };
        for (along, line) in (0..lines).flat_map(|line| (0..length).map(move |along| (along, line)))
        {
            let at = bits.index((along.into(), line.into()));
            bits.bytes[at / 8] ^= u8::from(is_open(along, line)) << (at % 8);
        }
        bits
    }

    fn index(&self, (along, line): Place) -> usize {
        (65 + (line + 1) * self.stride + along) as usize
    }

    fn is_open(&self, place: Place) -> bool {
        self.bytes[self.index(place) / 8] >> (self.index(place) % 8) & 1 == 0
    }

    /// The open tiles ahead, as far as a jump point or a wall, and whether it is a jump point.
    #[inline(always)]
    fn scan(&self, (along, line): Place, sign: i32) -> (i32, bool) {
        let word = |byte: usize| u64::from_le_bytes(*self.bytes[byte..].first_chunk().unwrap());
        let (mut gone, line_bytes) = (0, self.stride as usize / 8);
        loop {
            let at = self.index((along + sign * gone, line));
            let read = |byte| match sign {
                1 => word(byte) >> (at % 8),
                _ => word(byte - 7) << (7 - at % 8),
            };
            let [before, own, after] = [at / 8 - line_bytes, at / 8, at / 8 + line_bytes].map(read);
            let (stop, wall) = match sign {
                1 => (
                    (own | before << 1 & !before | after << 1 & !after).trailing_zeros(),
                    own.trailing_zeros(),
                ),
                _ => (
                    (own | before >> 1 & !before | after >> 1 & !after).leading_zeros(),
                    own.leading_zeros(),
                ),
            };
            if stop < 57 {
                return (gone + stop as i32 - i32::from(stop == wall), stop != wall);
            }
            gone += 56;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that last wrote it.
    round: u32,
    cost: u32,
    parent: u32,
    /// The direction in which it was reached.
    heading: (i8, i8),
}

pub struct Baseline {
    rows: Bits,
    columns: Bits,
    width: i32,
    nodes: Vec<Node>,
    /// The total, then the estimate, then the tile.
    queue: BinaryHeap<Reverse<(u64, Place)>>,
    round: u32,
    goal: Place,
    parent: u32,
}

const STRAIGHT: u32 = STRAIGHT_COST as u32;
const DIAGONAL: u32 = DIAGONAL_COST as u32;

impl Baseline {
    pub fn new(map: &impl Graph) -> Self {
        let (columns, rows) = (map.columns(), map.rows());
        Self {
            rows: Bits::new(columns, rows, |x, y| map.contains(Cell::new(x, y))),
            columns: Bits::new(rows, columns, |y, x| map.contains(Cell::new(x, y))),
            width: columns.into(),
            nodes: vec![Node::default(); usize::from(columns) * usize::from(rows)],
            queue: BinaryHeap::new(),
            round: 0,
            goal: (0, 0),
            parent: 0,
        }
    }

    /// The cost of the shortest path, and its jump points from the goal back.
    pub fn path(&mut self, ends: [Cell; 2]) -> Option<(u32, Vec<u32>)> {
        let [start, goal] = ends.map(|end| (end.x().into(), end.y().into()));
        (self.round, self.goal, self.parent) = (self.round + 1, goal, u32::MAX);
        self.queue.clear();
        self.offer(start, 0, (0, 0));
        while let Some(Reverse((key, place))) = self.queue.pop() {
            self.parent = (place.1 * self.width + place.0) as u32;
            let Node { cost, heading, .. } = self.nodes[self.parent as usize];
            if place == goal {
                let parent =
                    |&at: &u32| Some(self.nodes[at as usize].parent).filter(|&at| at != u32::MAX);
                return Some((
                    cost,
                    std::iter::successors(Some(self.parent), parent).collect(),
                ));
            }
            if (key >> 32) as u32 - key as u32 == cost {
                self.expand(place, cost, (heading.0.into(), heading.1.into()));
            }
        }
        None
    }

    fn expand(&mut self, (x, y): Place, cost: u32, (right, down): Place) {
        if (right, down) == (0, 0) {
            for (right, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                self.straight((x, y), cost, (right, down));
                self.diagonal((x, y), cost, (right - down, right + down));
            }
            return;
        }
        self.straight((x, y), cost, (right, down));
        for side in [(down, right), (-down, -right)] {
            if !self.rows.is_open((x - right + side.0, y - down + side.1)) {
                self.straight((x, y), cost, side);
                self.diagonal((x, y), cost, (right + side.0, down + side.1));
            }
        }
    }

    #[inline(always)]
    fn straight(&mut self, (x, y): Place, cost: u32, (right, down): Place) {
        let (mut moves, mut is_found) = match down {
            0 => self.rows.scan((x, y), right),
            _ => self.columns.scan((y, x), down),
        };
        let to_goal = (self.goal.0 - x) * right + (self.goal.1 - y) * down;
        if (x + right * to_goal, y + down * to_goal) == self.goal && (1..=moves).contains(&to_goal)
        {
            (moves, is_found) = (to_goal, true);
        }
        if is_found {
            let place = (x + right * moves, y + down * moves);
            self.offer(
                place,
                cost + moves as u32 * STRAIGHT,
                (right as i8, down as i8),
            );
        }
    }

    /// A copy for each direction, so that no scan has to ask which way it goes.
    fn diagonal(&mut self, place: Place, cost: u32, heading: Place) {
        match heading {
            (1, 1) => self.sweep::<1, 1>(place, cost),
            (1, _) => self.sweep::<1, -1>(place, cost),
            (_, 1) => self.sweep::<-1, 1>(place, cost),
            _ => self.sweep::<-1, -1>(place, cost),
        }
    }

    fn sweep<const RIGHT: i32, const DOWN: i32>(&mut self, (mut x, mut y): Place, mut cost: u32) {
        while self.rows.is_open((x + RIGHT, y))
            && self.rows.is_open((x, y + DOWN))
            && self.rows.is_open((x + RIGHT, y + DOWN))
        {
            (x, y, cost) = (x + RIGHT, y + DOWN, cost + DIAGONAL);
            if (x, y) == self.goal {
                return self.offer((x, y), cost, (0, 0));
            }
            self.straight((x, y), cost, (RIGHT, 0));
            self.straight((x, y), cost, (0, DOWN));
        }
    }

    fn offer(&mut self, (x, y): Place, cost: u32, heading: (i8, i8)) {
        let (round, parent) = (self.round, self.parent);
        let node = &mut self.nodes[(y * self.width + x) as usize];
        if node.round != round || cost < node.cost {
            *node = Node {
                round,
                cost,
                parent,
                heading,
            };
            let (across, down) = (x.abs_diff(self.goal.0), y.abs_diff(self.goal.1));
            let estimate = across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT);
            let key = u64::from(cost + estimate) << 32 | u64::from(estimate);
            self.queue.push(Reverse((key, (x, y))));
        }
    }
}
