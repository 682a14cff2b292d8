//! What each character of a grid stands for.

use std::collections::BTreeMap;

use crate::formats::marks::is_mark;

/// Walls wherever they appear.
const SURE_WALLS: &str = "#%█▓■▇▉◼⬛🧱";
/// In a grid with none of those, the commonest of the first group that it uses.
const LIKELY_WALLS: [&str; 2] = ["1*X@W▒$&+|", "O░-=BHT"];
/// Walls drawn in one of these may use all three.
const LINES: &str = "+-|";
const FLOORS: &str = " \u{a0}\u{3000}.·•_-0░□◻⬜<>^V←↑→↓";
/// Floor, or a path that was drawn on it, unless there is just one.
const COMMON_FLOORS: &str = "OC*+";
/// A letter other than G that is used more often is no mark.
const MOST_MARKS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Floor,
    Mark,
    Unknown,
}

pub struct Legend {
    /// How often each character is used, in upper case.
    counts: BTreeMap<char, usize>,
    pub walls: String,
    /// Whether the user named the walls, which makes all else floor.
    is_given: bool,
}

impl Legend {
    pub fn new(symbols: impl Iterator<Item = char>, walls: Option<&str>) -> Self {
        let (mut ascii, mut counts) = ([0; 128], BTreeMap::new());
        for symbol in symbols {
            match ascii.get_mut(symbol.to_ascii_uppercase() as usize) {
                Some(count) => *count += 1,
                None => *counts.entry(symbol).or_default() += 1,
            }
        }
        counts.extend(('\0'..).zip(ascii).filter(|&(_, count)| count > 0));
        let mut legend = Self {
            counts,
            walls: String::new(),
            is_given: false,
        };
        match walls {
            Some(walls) => legend.name_walls(walls),
            None => legend.walls = legend.likely_walls(),
        }
        legend
    }

    pub fn name_walls(&mut self, walls: &str) {
        (self.walls, self.is_given) = (walls.to_ascii_uppercase(), true);
    }

    fn likely_walls(&self) -> String {
        let sure: String = SURE_WALLS
            .chars()
            .filter(|&wall| self.count(wall) > 0)
            .collect();
        if !sure.is_empty() {
            return sure;
        }
        let commonest = |group: &str| {
            // One X among dots is a goal.
            let used = group
                .chars()
                .filter(|&wall| self.count(wall) > usize::from(is_mark(wall)));
            used.max_by_key(|&wall| self.count(wall))
        };
        match LIKELY_WALLS.into_iter().find_map(commonest) {
            Some('+' | '|') if self.count('|') > 0 => LINES.into(),
            _ if self.count('0') > 0 => "1".into(),
            wall => wall.into_iter().collect(),
        }
    }

    pub fn count(&self, symbol: char) -> usize {
        self.counts.get(&symbol).copied().unwrap_or(0)
    }

    /// The meaning of any character, in either case.
    pub fn reader(&self) -> impl Fn(char) -> Meaning {
        let ascii: Vec<Meaning> = ('\0'..='\x7f')
            .map(|symbol| self.meaning(symbol.to_ascii_uppercase()))
            .collect();
        move |symbol| {
            ascii
                .get(symbol as usize)
                .copied()
                .unwrap_or_else(|| self.meaning(symbol))
        }
    }

    fn meaning(&self, symbol: char) -> Meaning {
        let count = self.count(symbol);
        if self.walls.contains(symbol) {
            Meaning::Wall
        } else if FLOORS.contains(symbol) || (COMMON_FLOORS.contains(symbol) && count > 1) {
            Meaning::Floor
        } else if is_mark(symbol) && (count <= MOST_MARKS || symbol == 'G') {
            Meaning::Mark
        } else if self.is_given || symbol == '+' {
            Meaning::Floor
        } else {
            Meaning::Unknown
        }
    }
}
