//! A player that looks at the level, finds its own way, and acts only through the buttons.

use std::collections::VecDeque;

use hedgerow_core::{Cell, Graph, SeededRng};

use super::*;
use crate::app::screens::play::{Level, Phase, Play};
use crate::game::{State, Thing, World, buttons_to};

/// It keeps this many moves from a spider that is awake, or about to be.
const CAUTION: u32 = 3;

impl Rig {
    /// At the card of a level, with all before it won.
    pub fn at_level(size: Size, seed: u64, level: u32) -> Self {
        let mut rig = Self::with(size, Screens::only(&[Screen::PLAY]), seed);
        let mut progress = Progress::default();
        if level > 0 {
            progress.add_win(level - 1, 1, 1);
        }
        progress.seed = seed;
        rig.app.restore(progress);
        rig.app.press(Button::Select);
        rig
    }

    pub fn play(&self) -> &Play {
        let ActiveScreen::Play(play) = &self.app.active else {
            panic!("not in Play")
        };
        play
    }

    pub fn world(&self) -> &World {
        let Level::Made(world, _) = &self.play().level else {
            panic!("no level yet")
        };
        world
    }

    /// Goes from a card into its level.
    pub fn begin(&mut self) {
        self.select(Button::Down);
        while self.play().phase != Phase::Playing {
            self.wait(1);
        }
    }

    pub fn buttons_to(&self, next: Cell) -> Vec<Button> {
        let world = self.world();
        buttons_to(
            &world.board.maze.grid(),
            world.player.to,
            &world.exits(),
            next,
        )
        .unwrap()
    }

    /// Plays until the level is won, and gives the times that it was caught. `watch` sees each
    /// frame, and any buttons that led up to it.
    pub fn win(&mut self, mut watch: impl FnMut(&mut Self, &[Button])) -> u32 {
        let (mut catches, mut rng) = (0, SeededRng::new(1));
        let (mut danger_frames, mut rest_frames) = (0_u32, 0);
        for _ in 0..frames(1_800_000) {
            let (world, mut buttons) = (self.world(), Vec::new());
            danger_frames = if world.spiders_look_awake() {
                frames(120)
            } else {
                danger_frames.saturating_sub(1)
            };
            match world.score.state {
                State::Won => return catches,
                State::Caught => {
                    catches += 1;
                    self.select(Button::Right);
                    buttons.push(Button::Select);
                    // Without Select, the card must be given time.
                    while self.world().score.state == State::Caught {
                        self.wait(1);
                    }
                }
                _ if world.player.is_moving() => {}
                // After a catch it rests now and then, so that it does not do the same again.
                _ if danger_frames == 0 && rest_frames > 0 => rest_frames -= 1,
                _ if catches > 0 && rng.below(16) == 0 => rest_frames = rng.below(frames(3000)),
                _ => {
                    if let Some(next) = choose(world, danger_frames > 0) {
                        buttons = self.step_to(next);
                    }
                }
            }
            self.wait(1);
            watch(self, &buttons);
        }
        panic!(
            "no win in half an hour, after {catches} catches: {:?} on {}",
            self.world().plan,
            self.display.size()
        );
    }
}

/// The moves from each cell to the nearest of `sources`, by a search of the bot's own.
pub fn distances<F: Fn(Cell) -> bool>(
    world: &World,
    sources: &[Cell],
    may_enter: F,
) -> impl Fn(Cell) -> u32 + use<F> {
    let maze = &world.board.maze;
    let (columns, mut moves) = (maze.columns(), [u32::MAX; crate::game::MOST_CELLS]);
    sources
        .iter()
        .for_each(|cell| moves[cell.index(columns)] = 0);
    let mut queue = VecDeque::from(sources.to_vec());
    while let Some(cell) = queue.pop_front() {
        maze.neighbours(cell, |next| {
            if moves[next.index(columns)] == u32::MAX && may_enter(next) {
                moves[next.index(columns)] = moves[cell.index(columns)] + 1;
                queue.push_back(next);
            }
        });
    }
    move |cell| moves[cell.index(columns)]
}

/// The next cell toward the nearest gem or key, or else the exit; but away from any danger.
pub fn choose(world: &World, is_wary: bool) -> Option<Cell> {
    let (board, at, exits) = (&world.board, world.player.to, world.exits());
    let is_open = |cell| board.thing(cell) < Thing::Lock;
    let loot: Vec<_> = board
        .maze
        .cells()
        .filter(|&cell| matches!(board.thing(cell), Thing::Gem | Thing::Key))
        .collect();
    let to_loot = distances(world, &loot, is_open);
    let next = if to_loot(at) < u32::MAX {
        exits.iter().copied().min_by_key(|&next| to_loot(next))
    } else {
        let to_exit = distances(world, &[world.exit], |_| true);
        exits.iter().copied().min_by_key(|&next| to_exit(next))
    };
    if !is_wary || world.spiders.is_empty() {
        return next;
    }
    let spiders: Vec<_> = world
        .spiders
        .iter()
        .map(|spider| spider.walker.to)
        .collect();
    let safety = distances(world, &spiders, |_| true);
    let next = next
        .filter(|&next| safety(next) > CAUTION || (safety(next) > safety(at) && safety(at) > 0));
    if next.is_some() || safety(at) > CAUTION {
        return next;
    }
    // It runs for the farthest place from them that it can reach first.
    let from_here = distances(world, &[at], |cell| is_open(cell) && safety(cell) > 0);
    let refuge = board
        .maze
        .cells()
        .filter(|&cell| from_here(cell) < safety(cell))
        .max_by_key(|&cell| safety(cell))?;
    let to_refuge = distances(world, &[refuge], |cell| is_open(cell) && safety(cell) > 0);
    exits
        .iter()
        .copied()
        .filter(|&next| to_refuge(next) < to_refuge(at))
        .min_by_key(|&next| to_refuge(next))
}
