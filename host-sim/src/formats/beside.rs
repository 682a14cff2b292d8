//! What a file says beside its maze: the size, the ends, and which digit is the wall.

use std::collections::VecDeque;

use anyhow::Result;
use hedgerow_core::{Cell, Graph};

use super::{Line, Text};
use crate::fields;
use crate::puzzle::{Axes, Coordinates, Fallback, Map, Puzzle};

const ROLES: [&str; 2] = [
    "start starting begin src source entrance entry",
    "goal goals end ends ending exit exits finish dest destination target",
];
const AXES: [&str; 2] = ["x col column c", "y row r"];
/// Words that may stand between a role and its numbers.
const FILLERS: &str = "and at is pos position point cell node location coordinates new maze";

#[derive(Default)]
pub struct Beside {
    /// For the start and the goal, each number with its axis, if that is named.
    numbers: [Vec<(Option<usize>, u64)>; 2],
    /// The first line that gives an end.
    line: Option<usize>,
    /// The lines that hold only numbers.
    bare: Vec<(usize, Vec<u64>)>,
    /// As in `0 = wall`.
    pub wall: Option<char>,
}

impl Beside {
    pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let (mut beside, mut roles, mut axis, mut taken) =
            (Self::default(), VecDeque::new(), None, 0);
        for line in lines.filter(|line| !fields::is_blank(line.text)) {
            beside.wall = beside.wall.or_else(|| wall_in(line.text));
            let numbers: Result<Vec<u64>> = fields::split_size(line.text)
                .take(7)
                .map(fields::whole)
                .collect();
            if let Some(numbers) = numbers
                .ok()
                .filter(|numbers| roles.is_empty() && (1..7).contains(&numbers.len()))
            {
                beside.bare.push((line.number, numbers));
                continue;
            }
            // `start[2]` declares a pair.
            for token in tokens(&line.text.replace("[2]", "")) {
                let is_in = |words: &str| words.split(' ').any(|word| word == token);
                let among = |lists: [&str; 2]| lists.into_iter().position(is_in);
                if let Ok(number) = token.parse() {
                    let Some(&role) = roles.front() else { continue };
                    let role: usize = role;
                    beside.numbers[role].push((axis.take(), number));
                    beside.line.get_or_insert(line.number);
                    taken += 1;
                    if taken == 2 && roles.len() > 1 {
                        (_, taken) = (roles.pop_front(), 0);
                    }
                } else if let Some(role) = among(ROLES) {
                    // In `start, end = …`, both wait for their numbers.
                    roles.retain(|&waiting| taken == 0 && waiting != role);
                    roles.push_back(role);
                    taken = 0;
                } else if let Some(named) = among(AXES) {
                    axis = Some(named);
                } else if !is_in(FILLERS) {
                    (roles, axis) = (VecDeque::new(), None);
                }
            }
            if !line
                .text
                .trim_end()
                .ends_with([':', '=', ',', '[', '{', '('])
            {
                (roles, axis) = (VecDeque::new(), None);
            }
        }
        beside
    }

    /// Checks any size against the maze, and gives it the ends that its marks have not.
    /// `origins` are the numbers that its first row and column may have.
    pub fn apply(&self, puzzle: &mut Puzzle<'_>, origins: &[u8], text: Text<'_>) -> Result<()> {
        let (mut numbers, mut line) = (self.numbers.clone(), self.line);
        let rest = self.after_the_size(puzzle, text)?;
        if line.is_none() && rest.len() > 1 {
            line = Some(rest[0].0);
            for (nth, &(_, number)) in rest.iter().enumerate() {
                numbers[usize::from(nth >= 2)].push((None, number));
            }
            // A lone pair could be either end.
            numbers[0].truncate(if rest.len() == 4 { 2 } else { 1 });
        }
        let Some(line) = line.filter(|_| !puzzle.has_ends()) else {
            return Ok(());
        };
        let axes = [Axes::TopLeft, Axes::RowColumn];
        let ways = origins
            .iter()
            .flat_map(|&origin| axes.map(|axes| Coordinates { axes, origin }));
        let mut readings: Vec<[Vec<Cell>; 2]> = ways
            .filter_map(|way| {
                Some([
                    cells(&numbers[0], way, puzzle)?,
                    cells(&numbers[1], way, puzzle)?,
                ])
            })
            .filter(|[starts, _]| starts.len() <= 1)
            .collect();
        readings.sort();
        readings.dedup();
        let doubt = match &readings[..] {
            [[starts, goals]] => {
                puzzle.start = puzzle.start.or(starts.first().copied());
                if puzzle.goals.is_empty() {
                    puzzle.goals.clone_from(goals);
                }
                return Ok(());
            }
            [] => "these numbers name no ends on the maze's floor",
            _ => {
                "these ends could be read in two ways, by which axis comes first and whether they count from 0"
            }
        };
        puzzle.fallback = Fallback::Unclear(text.error_on(line, doubt).to_string());
        Ok(())
    }

    /// The bare numbers that are not the size, each with its line.
    fn after_the_size(&self, puzzle: &Puzzle<'_>, text: Text<'_>) -> Result<Vec<(usize, u64)>> {
        let [columns, rows] = [puzzle.map.columns(), puzzle.map.rows()].map(u64::from);
        // A size may count tiles, or the cells between them.
        let sizes = [
            [columns, rows],
            [columns / 2, rows / 2],
            [2 * columns + 1, 2 * rows + 1],
        ];
        let is_size = |a, b| sizes.iter().any(|&size| size == [a, b] || size == [b, a]);
        // Contests count their cases first, and close with zeros.
        let mut lines = self
            .bare
            .iter()
            .skip_while(|(_, numbers)| numbers[..] == [1])
            .collect::<Vec<_>>();
        if lines
            .iter()
            .map(|(_, numbers)| numbers.len())
            .sum::<usize>()
            <= 4
        {
            lines.pop_if(|(_, numbers)| numbers[..] == [0, 0]);
        }
        let all: Vec<(usize, u64)> = lines
            .iter()
            .flat_map(|(line, numbers)| numbers.iter().map(|&number| (*line, number)))
            .collect();
        let taken = match all[..] {
            [(_, a), (_, b), ..] if is_size(a, b) && all.len() != 4 => 2,
            [(line, a), (_, b)] | [(line, a), (_, b), _, _, _, _]
                if a == columns || b == columns =>
            {
                return Err(text.error_on(line, format_args!("this gives the size as {a} by {b}, but the maze has {rows} rows of {columns}")));
            }
            [(line, 0 | 1), (_, 0 | 1)] if columns > 2 && matches!(puzzle.map, Map::Tiles(_)) => {
                return Err(text.error_on(
                    line,
                    format_args!("this row has 2 cells, but the others have {columns}"),
                ));
            }
            _ => all.len() % 2,
        };
        Ok(all[taken..].to_vec())
    }
}

/// The cells that pairs of numbers name, if all of them are floor.
fn cells(
    numbers: &[(Option<usize>, u64)],
    way: Coordinates,
    puzzle: &Puzzle<'_>,
) -> Option<Vec<Cell>> {
    let cell = |pair: &[(Option<usize>, u64)]| {
        let (axes, place) = match *pair {
            [(None, a), (None, b)] => (way.axes, [a, b]),
            [(Some(0), x), (Some(1), y)] | [(Some(1), y), (Some(0), x)] => (Axes::TopLeft, [x, y]),
            _ => return None,
        };
        let cell = Coordinates { axes, ..way }
            .cell("end", place, puzzle.frame())
            .ok();
        cell.filter(|&cell| puzzle.map.contains(cell))
    };
    numbers.chunks(2).map(cell).collect()
}

/// Numbers, and words in lower case. `goalX` and `GOAL_X` are two words.
fn tokens(text: &str) -> Vec<String> {
    let (mut tokens, mut last) = (Vec::<String>::new(), ' ');
    for symbol in text.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == symbol.is_numeric()
            && !(last.is_lowercase() && symbol.is_uppercase());
        match tokens.last_mut() {
            _ if !symbol.is_alphanumeric() => {}
            Some(token) if goes_on => token.push(symbol.to_ascii_lowercase()),
            // No end is negative, so a minus spoils the number.
            _ => tokens.push(format!(
                "{}{}",
                if last == '-' && symbol.is_numeric() {
                    "-"
                } else {
                    ""
                },
                symbol.to_ascii_lowercase()
            )),
        }
        last = symbol;
    }
    tokens
}

/// The digit that a phrase such as `0 = wall` or `walls are 1` names.
fn wall_in(text: &str) -> Option<char> {
    let phrases = text
        .split([',', ';', '.'])
        .flat_map(|part| part.split(" and "));
    phrases.map(tokens).find_map(|mut words| {
        words.retain(|word| !["is", "are", "a", "for", "means", "represents"].contains(&&**word));
        let at = words
            .iter()
            .position(|word| word == "wall" || word == "walls")?;
        let bit = |nth: usize| {
            words
                .get(nth)
                .filter(|word| *word == "0" || *word == "1")?
                .chars()
                .next()
        };
        bit(at.wrapping_sub(1)).xor(bit(at + 1))
    })
}
