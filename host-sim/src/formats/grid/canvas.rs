//! A table's characters as a rectangle of tiles.

use std::ops::Range;

use anyhow::{Error, Result};
use hedgerow_core::{Cell, Graph, Square};

use crate::formats::table::{Form, Table};
use crate::limits::{self, buffer};
use crate::puzzle::{slot, slots};

/// Each tile as a byte: its own for ASCII in upper case, and a number above those for any other.
pub struct Canvas<'t> {
    pub table: &'t Table<'t>,
    pub frame: Square,
    /// The row of the table that each row of tiles comes from.
    pub rows: Vec<usize>,
    /// The character of a row's first tile, and the characters from one tile to the next.
    pub first: usize,
    pub step: usize,
    /// Each symbol with its count, the commonest first.
    pub counts: Vec<(char, usize)>,
    symbols: Vec<char>,
    bytes: Vec<u8>,
}

impl<'t> Canvas<'t> {
    /// The tiles of the rows that are not blank, less their indent and any spaces between them.
    pub fn of(table: &'t Table<'t>) -> Result<Self> {
        let is_array = table.form == Form::Array;
        let rows: Vec<usize> = (0..table.rows.len())
            .filter(|&y| is_array || !table.rows[y].is_blank())
            .collect();
        let indents = table
            .rows
            .iter()
            .filter_map(|row| row.cells.chars().position(|c| !c.is_whitespace()));
        let first = indents.min().filter(|_| !is_array).unwrap_or(0);
        let is_spaced = table.form != Form::Separated
            && table.width > first + 2
            && table.rows.iter().all(|row| {
                row.cells
                    .chars()
                    .skip(first + 1)
                    .step_by(2)
                    .all(|symbol| symbol == ' ')
            })
            && table
                .rows
                .iter()
                .filter(|row| {
                    row.cells
                        .trim()
                        .split("  ")
                        .any(|stretch| stretch.trim().contains(' '))
                })
                .count()
                > 1;
        Self::new(table, rows, first..table.width, 1 + usize::from(is_spaced))
    }

    pub fn new(
        table: &'t Table<'t>,
        rows: Vec<usize>,
        columns: Range<usize>,
        step: usize,
    ) -> Result<Self> {
        let first = columns.start;
        let frame = limits::square(columns.len().div_ceil(step) as u64, rows.len() as u64)
            .map_err(|error| table.error(0, error))?;
        let (mut symbols, mut bytes, mut counts) = (
            Vec::from_iter('\0'..='\x7f'),
            buffer(slots(&frame))?,
            [0; 256],
        );
        for (&y, tiles) in rows.iter().zip(bytes.chunks_mut(frame.columns().into())) {
            tiles.fill(b' ');
            let given = table.rows[y].cells.chars().skip(first);
            for (nth, symbol) in given.enumerate().filter(|&(_, symbol)| symbol != ' ') {
                let known = if symbol.is_ascii() {
                    Some(symbol.to_ascii_uppercase() as usize)
                } else {
                    symbols.iter().rposition(|&known| known == symbol)
                };
                let byte = known.unwrap_or_else(|| {
                    symbols.push(symbol);
                    symbols.len() - 1
                });
                let byte = byte
                    .try_into()
                    .map_err(|_| table.error(y, "this has too many symbols for a grid"))?;
                if let Some(tile) = tiles
                    .get_mut(nth / step)
                    .filter(|tile| **tile == b' ' || nth % step == 0)
                {
                    *tile = byte;
                }
            }
            tiles
                .iter()
                .for_each(|&byte| counts[usize::from(byte)] += 1);
        }
        let mut counts: Vec<_> = symbols
            .iter()
            .copied()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .collect();
        counts.sort_by_key(|&(_, count)| usize::MAX - count);
        Ok(Self {
            table,
            frame,
            rows,
            first,
            step,
            counts,
            symbols,
            bytes,
        })
    }

    pub fn at(&self, tile: Cell) -> char {
        self.symbols[usize::from(self.bytes[slot(&self.frame, tile)])]
    }

    pub fn count(&self, symbol: char) -> usize {
        self.counts
            .iter()
            .find(|used| used.0 == symbol)
            .map_or(0, |used| used.1)
    }

    /// The tiles whose symbols pass `test`, in reading order.
    pub fn tiles<T: Fn(char) -> bool>(&self, test: T) -> impl Iterator<Item = Cell> + use<'_, T> {
        let passes: Vec<bool> = self.symbols.iter().copied().map(test).collect();
        let tiles = self.frame.cells().zip(&self.bytes);
        tiles
            .filter(move |&(_, &byte)| passes[usize::from(byte)])
            .map(|(tile, _)| tile)
    }

    /// The tiles that row `y` gives, without any spaces at its end.
    pub fn length(&self, y: u16) -> usize {
        self.table.rows[self.rows[usize::from(y)]]
            .length()
            .saturating_sub(self.first)
            .div_ceil(self.step)
    }

    pub fn line(&self, y: u16) -> usize {
        self.table.rows[self.rows[usize::from(y)]].line
    }

    pub fn error_at(&self, tile: Cell, message: impl std::fmt::Display) -> Error {
        self.table.error_at(
            self.first + usize::from(tile.x()) * self.step,
            self.rows[usize::from(tile.y())],
            message,
        )
    }

    /// Whether `walls` make two thirds of the outermost tiles.
    pub fn is_rimmed_with(&self, walls: &str) -> bool {
        let [right, bottom] = [self.frame.columns() - 1, self.frame.rows() - 1];
        let rim = (0..=right)
            .flat_map(|x| [(x, 0), (x, bottom)])
            .chain((1..bottom).flat_map(|y| [(0, y), (right, y)]));
        3 * rim
            .clone()
            .filter(|&(x, y)| walls.contains(self.at(Cell::new(x, y))))
            .count()
            >= 2 * rim.count()
    }

    /// The same with the empty columns at its right, and a sheet's at its left, if all rows have them.
    pub fn padded(&self) -> Result<Option<Self>> {
        let mut lengths = self
            .rows
            .iter()
            .map(|&y| self.table.rows[y].cells.chars().count());
        let first = self.first * usize::from(self.table.form != Form::Separated);
        let length = lengths.next().filter(|&top| {
            (first < self.first || top >= self.table.width + self.step)
                && lengths.all(|length| length == top)
        });
        length
            .map(|length| Self::new(self.table, self.rows.clone(), first..length, self.step))
            .transpose()
    }

    /// The gaps in the ring that `symbol` makes round the grid, if it makes one. Only the ends may
    /// lie outside it.
    pub fn ring(&self, symbol: char) -> Option<usize> {
        let corners = self
            .tiles(|other| other == symbol)
            .map(|tile| [tile.x(), tile.y(), tile.x(), tile.y()]);
        let [left, top, right, bottom] =
            corners.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
        let is_it = |&(x, y): &(u16, u16)| self.at(Cell::new(x, y)) == symbol;
        let across = (left..=right).flat_map(|x| [(x, top), (x, bottom)]);
        let ring = across.chain((top + 1..bottom).flat_map(|y| [(left, y), (right, y)]));
        let gaps = ring.clone().filter(|tile| !is_it(tile)).count();
        let is_outside = |tile: &Cell| {
            !(left..=right).contains(&tile.x()) || !(top..=bottom).contains(&tile.y())
        };
        let is_ring = right - left >= 2
            && bottom - top >= 2
            && 4 * gaps <= ring.count()
            && [(left, top), (right, top), (left, bottom), (right, bottom)]
                .iter()
                .all(is_it)
            && self
                .tiles(|other| other != ' ')
                .filter(is_outside)
                .all(|tile| self.count(self.at(tile)) == 1 && !self.at(tile).is_numeric());
        is_ring.then_some(gaps)
    }
}
