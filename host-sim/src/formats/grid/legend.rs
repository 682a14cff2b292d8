//! What each symbol of a grid stands for.

use hedgerow_core::{Cell, Graph};

use super::canvas::Canvas;
use crate::formats::marks::Marks;
use crate::formats::symbols::{FLOORS, SOLIDS, TRAILS};

/// Where two symbols make a grid, custom has one of the first for its wall and of the second for its floor.
const CUSTOMS: [&str; 2] = ["1XW", "0OC"];

/// Which symbols are wall.
pub enum Walls {
    Sure(String),
    /// The customary one of two symbols, and the other.
    Either([char; 2]),
}

impl Walls {
    pub fn of(canvas: &Canvas<'_>) -> Self {
        let used = |symbols: &str| -> String {
            symbols
                .chars()
                .filter(|&symbol| canvas.count(symbol) > 0)
                .collect()
        };
        let blanks: usize = FLOORS.chars().map(|floor| canvas.count(floor)).sum();
        let is_tile = |&&(symbol, count): &&(char, usize)| {
            !FLOORS.contains(symbol) && (count > 1 || "01".contains(symbol))
        };
        let tiles: Vec<(char, usize)> = canvas
            .counts
            .iter()
            .filter(is_tile)
            .copied()
            .take(3)
            .collect();
        // Blanks that are scarcer than a second symbol are damage, and not the floor.
        let has_blank_floor = blanks > 0
            && tiles.get(1).is_none_or(|&(symbol, count)| {
                blanks >= count || !CUSTOMS.concat().contains(symbol)
            });
        let ring = tiles.iter().map(|used| used.0).find(|&symbol| {
            canvas
                .ring(symbol)
                .is_some_and(|gaps| gaps <= 2 || symbol != '1' || has_blank_floor)
        });
        let wall_ring = ring.filter(|&ring| has_blank_floor || !CUSTOMS[1].contains(ring));

        let mut walls: String = used(SOLIDS)
            .chars()
            .filter(|&solid| canvas.count(solid) > 1 || wall_ring.is_none())
            .collect();
        walls.extend(wall_ring.filter(|&ring| !SOLIDS.contains(ring)));
        if canvas.count('|') > 1
            && (walls.is_empty()
                || wall_ring.is_some_and(|ring| "+|".contains(ring))
                || canvas.at(Cell::new(0, 0)) == '+')
        {
            walls = used(SOLIDS) + &used("+-|");
        }
        match tiles[..] {
            _ if !walls.is_empty() => Self::Sure(walls),
            [(a, _), (b, _), ..] if !has_blank_floor => {
                let is_first = CUSTOMS[0].contains(a)
                    || CUSTOMS[1].contains(b)
                    || !(CUSTOMS[0].contains(b) || CUSTOMS[1].contains(a));
                Self::Either(if is_first { [a, b] } else { [b, a] })
            }
            [(floor, _)] if blanks == 0 && CUSTOMS[1].contains(floor) => Self::Sure(String::new()),
            _ => Self::Sure(tiles.first().map(|used| used.0).into_iter().collect()),
        }
    }
}

/// What the symbols mean, once the walls are known.
pub struct Legend {
    pub walls: String,
    pub marks: Marks,
    /// Whether spaces are floor, and not cells that were left empty.
    pub has_spaces: bool,
    /// The symbols that could be wall or floor.
    pub unknown: String,
}

impl Legend {
    pub fn new(canvas: &Canvas<'_>, walls: &str) -> Self {
        let mut rest: Vec<(char, usize)> = canvas
            .counts
            .iter()
            .filter(|used| !walls.contains(used.0))
            .copied()
            .collect();
        let (spaces, blanks) = (
            canvas.count(' '),
            rest.iter()
                .filter(|used| FLOORS.contains(used.0))
                .map(|used| used.1)
                .sum::<usize>(),
        );
        let commonest = rest.iter().copied().find(|&(symbol, _)| symbol != ' ');
        let floor = commonest.filter(|&(symbol, count)| {
            let is_customary =
                CUSTOMS[1].contains(symbol) || FLOORS.contains(symbol) || symbol == '1';
            if is_customary {
                count > spaces || symbol == '0' && walls == "1"
            } else {
                blanks == spaces && count > 1 + 4 * spaces
            }
        });
        let is_floor = |&(symbol, count): &(char, usize)| {
            FLOORS.contains(symbol)
                || floor.is_some_and(|floor| floor.0 == symbol)
                || (count > 1 && (TRAILS.contains(symbol) || symbol == '0'))
        };
        rest.retain(|used| !is_floor(used));

        let is_pacman = canvas.count('P') == 1
            && canvas.count('.') > 0
            && (spaces > 0 || canvas.count('-') > 0 || walls == "%")
            && (walls == "%" || rest.len() == 1);
        let marks = if is_pacman {
            Marks::pacman()
        } else {
            Marks::choose(&rest)
        };
        let is_known = |&symbol: &char| {
            marks.contains(symbol)
                || TRAILS.contains(symbol)
                || symbol == '0'
                || (is_pacman && symbol == 'G')
        };
        // A drawn path or a row of dots may outnumber the spaces that are left.
        let has_spaces =
            floor.is_none_or(|(symbol, _)| !symbol.is_ascii_digit() && has_inner_space(canvas));
        Self {
            walls: walls.into(),
            unknown: rest
                .iter()
                .map(|used| used.0)
                .filter(|symbol| !is_known(symbol))
                .collect(),
            marks,
            has_spaces,
        }
    }
}

fn has_inner_space(canvas: &Canvas<'_>) -> bool {
    let lengths: Vec<usize> = (0..canvas.frame.rows()).map(|y| canvas.length(y)).collect();
    let is_inner = |tile: Cell| usize::from(tile.x()) < lengths[usize::from(tile.y())];
    canvas.tiles(|symbol| symbol == ' ').any(is_inner)
}
