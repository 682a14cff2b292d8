//! Which of the symbols in a maze are its start and its goals.

use hedgerow_core::Cell;

use super::Text;
use crate::puzzle::{Fallback, Puzzle};

/// Of two ends, the one that comes first here is the start: `B` begins unless `A` does, and `E`
/// enters if `X` exits.
const ORDER: &str = "SAPMR@^IO🟩🟢🐭🐁01B2EX";
/// What a symbol means if it has no partner, or is one of three. `S`, `G`, `E` and `F` outrank the rest.
const STARTS: &str = "SAPMR@I2🟩🟢🐭🐁";
const GOALS: &str = "GEFBXTZDCQ$*39🟥🔴🧀";
/// These may mark several goals.
const PLURAL: &str = "GEF$3";

pub fn is_usual(symbol: char) -> bool {
    let symbol = symbol.to_ascii_uppercase();
    STARTS.contains(symbol) || GOALS.contains(symbol)
}

/// The symbols that stand for the ends, in upper case.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    starts: Vec<char>,
    goals: Vec<char>,
}

impl Marks {
    /// Chooses among symbols that are neither wall nor floor, given how often each occurs.
    pub fn choose(counts: &[(char, usize)]) -> Self {
        let is_plural = |&(symbol, count): &(char, usize)| {
            count > 1 && (PLURAL.contains(symbol) || symbol == 'S')
        };
        let possible: Vec<_> = counts
            .iter()
            .filter(|used| used.1 == 1 || is_plural(used))
            .collect();
        if let [&(a, 1), &(b, 1)] = possible[..] {
            let rank = |symbol| {
                (
                    ORDER.find(symbol).unwrap_or(ORDER.len()),
                    GOALS.contains(symbol),
                    symbol,
                )
            };
            let [start, goal] = if rank(a) < rank(b) { [a, b] } else { [b, a] };
            return Self {
                starts: vec![start],
                goals: vec![goal],
            };
        }
        let among = |symbols: &str| -> Vec<char> {
            possible
                .iter()
                .map(|used| used.0)
                .filter(|&symbol| symbols.contains(symbol))
                .collect()
        };
        let best = |first: &str, rest: &str| {
            Some(among(first))
                .filter(|found| !found.is_empty())
                .unwrap_or_else(|| among(rest))
        };
        Self {
            starts: best("S", STARTS),
            goals: best("GEF", GOALS),
        }
    }

    /// Pac-Man goes to the nearest dot.
    pub fn pacman() -> Self {
        Self {
            starts: vec!['P'],
            goals: vec!['.'],
        }
    }

    pub fn contains(&self, symbol: char) -> bool {
        self.starts.contains(&symbol) || self.goals.contains(&symbol)
    }

    /// Sets the ends of `puzzle` from each symbol that was `found`, with its cell and its line.
    pub fn apply(&self, puzzle: &mut Puzzle<'_>, found: &[(char, Cell, usize)], text: Text<'_>) {
        let placed = |symbols: &[char]| -> Vec<_> {
            found
                .iter()
                .filter(|mark| symbols.contains(&mark.0))
                .collect()
        };
        let unclear = |&(symbol, _, line): &(char, Cell, usize), role| {
            Fallback::Unclear(
                text.error_on(line, format_args!("{symbol} marks a second {role}"))
                    .to_string(),
            )
        };
        match placed(&self.starts)[..] {
            [_, second, ..] => puzzle.fallback = unclear(second, "start"),
            ref starts => puzzle.start = starts.first().map(|mark| mark.1),
        }
        let goals = placed(&self.goals);
        match goals.iter().find(|mark| mark.0 != goals[0].0) {
            Some(other) => puzzle.fallback = unclear(other, "kind of goal"),
            // With no start to go with them, these may be a kind of floor.
            None if goals.len() > 1 && self.starts.is_empty() && !goals[0].0.is_alphabetic() => {
                puzzle.fallback = Fallback::Unclear(format!(
                    "{} is in many cells, and may be no goal",
                    goals[0].0
                ));
            }
            None => puzzle.goals = goals.iter().map(|mark| mark.1).collect(),
        }
    }
}
