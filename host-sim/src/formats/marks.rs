//! Which of the letters in a maze are its start and its goal.

use hedgerow_core::Cell;

use super::Line;
use crate::feedback::Feedback;
use crate::puzzle::{Fallback, Puzzle};

/// Each in order of preference. `B` begins if something else ends, and `E` enters if `X` exits.
const STARTS: &str = "SAPMR@IO2BE🟩🐭🐁";
const GOALS: &str = "GEFBXTZDCQ$*39🟥🧀";

pub fn is_mark(symbol: char) -> bool {
    STARTS.contains(symbol) || GOALS.contains(symbol)
}

#[derive(Clone, Copy)]
struct Mark {
    letter: char,
    cell: Cell,
    line: usize,
}

#[derive(Default)]
pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn add(&mut self, letter: char, cell: Cell, line: usize) {
        self.0.push(Mark {
            letter: letter.to_ascii_uppercase(),
            cell,
            line,
        });
    }

    pub fn has(&self, letter: char) -> bool {
        self.0.iter().any(|mark| mark.letter == letter)
    }

    pub fn are_among(&self, letters: &str) -> bool {
        self.0.iter().all(|mark| letters.contains(mark.letter))
    }

    /// Sets the ends of `puzzle`, which was read from the file `name`.
    pub fn apply(self, puzzle: &mut Puzzle<'_>, name: &str, feedback: &dyn Feedback) {
        let first_of = |letters: &str, taken| {
            letters
                .chars()
                .find(|&letter| Some(letter) != taken && self.has(letter))
        };
        let start = first_of(STARTS, None);
        let goal = first_of(GOALS, start);
        // Alone, a letter that can be either is the goal.
        let (start, goal) = match start.filter(|&letter| goal.is_none() && GOALS.contains(letter)) {
            Some(letter) => (None, Some(letter)),
            None => (start, goal),
        };
        let lettered = |letter| {
            self.0
                .iter()
                .filter(move |mark| Some(mark.letter) == letter)
        };
        let line = |mark: &Mark| Line {
            text: "",
            number: mark.line,
            name,
        };
        puzzle.goals = lettered(goal).map(|mark| mark.cell).collect();
        match lettered(start).nth(1) {
            Some(second) => {
                puzzle.fallback = Fallback::Unclear(
                    line(second)
                        .error(format_args!("{} marks a second start", second.letter))
                        .to_string(),
                )
            }
            None => puzzle.start = lettered(start).next().map(|mark| mark.cell),
        }
        if let Some(other) = self
            .0
            .iter()
            .find(|mark| ![start, goal].contains(&Some(mark.letter)))
        {
            feedback.warning(&line(other).error(format_args!(
                "{} is taken as floor; if it is an end, give --start or --goal",
                other.letter
            )));
        }
    }
}
