//! A small, whole roguelike with no heap: `cargo run --example badge`, and then a seed if you like.
//!
//! Only this file needs `std`. The other three also run on a micro:bit.

mod console;
mod game;
mod picture;

use std::io::{self, IsTerminal, Read, Write};
use std::{env, error::Error, fmt};

use crossterm::terminal;

struct Terminal(io::Stdout);

impl fmt::Write for Terminal {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write_all(text.as_bytes()).or(Err(fmt::Error))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let seed = seed.or(Err("the seed must be a whole number"))?;
    if io::stdin().is_terminal() {
        terminal::enable_raw_mode()?;
    }
    let keys = io::stdin().lock().bytes().map_while(Result::ok);
    let outcome = console::play(seed, keys, &mut Terminal(io::stdout()));
    terminal::disable_raw_mode()?;
    Ok(outcome?)
}

#[test]
fn a_hero_who_follows_the_compass_wins_some_games_and_loses_others() {
    let wins = (0..300).filter(|&seed| {
        let mut game = game::Game::new(seed).unwrap();
        let mut turns = 0..2000;
        while !game.is_over() {
            assert!(turns.next().is_some(), "seed {seed} does not end");
            let (floor, was_locked) = (game.floor, game.lock.is_some());
            game.play(game.compass().unwrap()).unwrap();
            assert!(
                game.floor == floor || !was_locked,
                "seed {seed} has a way round the gate"
            );
        }
        game.health > 0
    });
    let wins = wins.count();
    assert!((30..270).contains(&wins), "{wins}");
}

#[test]
fn arrows_do_what_letters_do() {
    let played = |keys: &[u8]| {
        let mut out = String::new();
        console::play(1, keys.iter().copied(), &mut out).unwrap();
        out
    };
    assert_eq!(played(b"\x1b[A\x1b[D\x1b[B\x1b[C"), played(b"wASdqw"));
    assert_ne!(played(b"wasd"), played(b"sdwa"));
}
