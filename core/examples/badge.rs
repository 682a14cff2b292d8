//! The core in someone else's `no_std` crate: the whole state of a small roguelike, with no heap.
//!
//! Find the key, unlock the door and reach the stairs. Rats chase the hero, and mud slows the hero.

#![no_std]

use hedgerow_core::level::{Blocked, chokepoints, dead_ends, farthest};
use hedgerow_core::terrain::{Corners, DistanceField, TileMap, TileMoves, Weighted, cheapest_path};
use hedgerow_core::{Algorithm, Cell, Error, Graph, Maze, SeededRng, Sizes, Square};

const GRID: Square = Square::of::<15, 7>();
/// Each wall is a whole tile.
const TILES: Sizes = GRID.sizes().tiled();
const SCRATCH_WORDS: usize = TILES.game_words(Algorithm::Backtracker);
/// Rats notice a hero who is within this cost.
const SCENT: u32 = 12;

/// One level. Every place in it is a tile.
pub struct Game {
    maze: Maze<Square, [u8; GRID.sizes().wall_bytes()]>,
    /// The middle of the room that is full of mud.
    swamp: Cell,
    /// Where the player is.
    pub hero: Cell,
    /// The way out.
    pub stairs: Cell,
    /// Locked until the key is picked up.
    pub door: Cell,
    /// `None` once it has been picked up.
    pub key: Option<Cell>,
    /// Those that are still alive.
    pub rats: [Option<Cell>; 4],
    /// Each bite takes one.
    pub health: u8,
}

impl Game {
    /// The level for `seed`. Carving with one named algorithm links only that one.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let (mut rng, mut scratch) = (SeededRng::new(seed), [0; SCRATCH_WORDS]);
        let (mut maze, mut swamp) = (Maze::new(GRID, [0; _])?, Cell::default());
        maze.carve(Algorithm::Backtracker, &mut scratch, &mut rng)?;
        maze.add_rooms(3, &mut rng, |room| swamp = room.center())?;

        let (tiles, hero) = (maze.as_tiles()?, Cell::new(1, 1));
        let (stairs, _) = farthest(&tiles, hero, &mut scratch)?;
        // No route avoids a chokepoint, so the door cannot be bypassed.
        let mut door = stairs;
        chokepoints(&walking(&tiles), hero, stairs, &mut scratch, |tile| {
            door = tile
        })?;
        let (key, _) = farthest(
            &Blocked::new(&tiles, |tile| tile == door),
            hero,
            &mut scratch,
        )?;

        let nests = dead_ends(&tiles).filter(|tile| ![hero, stairs, key].contains(tile));
        let count = nests.clone().count() as u32;
        let rats = [(); 4].map(|()| nests.clone().nth(rng.below(count) as usize));
        let swamp = tiles.tile_of(swamp).unwrap_or_default();
        Ok(Self {
            maze,
            swamp,
            hero,
            stairs,
            door,
            key: Some(key),
            rats,
            health: 9,
        })
    }

    /// Whether `tile` is muddy, if it is open.
    pub fn is_mud(&self, tile: Cell) -> bool {
        tile.x().abs_diff(self.swamp.x()) <= 2 && tile.y().abs_diff(self.swamp.y()) <= 1
    }

    /// Moves the hero or strikes a rat, in any of eight directions. Then the rats have their turn.
    pub fn press(&mut self, right: i32, down: i32) -> Result<(), Error> {
        let tiles = self.maze.as_tiles()?;
        let unlocked = Blocked::new(&tiles, |tile| self.is_locked(tile));
        let (target, mut can_go) = (self.hero.offset(right, down), false);
        walking(&unlocked).neighbours(self.hero, |next| can_go |= Some(next) == target);
        let Some(target) = target.filter(|_| can_go) else {
            return Ok(());
        };
        match self.rats.iter_mut().find(|rat| **rat == Some(target)) {
            Some(rat) => *rat = None,
            None => self.hero = target,
        }
        self.key.take_if(|key| *key == self.hero);
        (0..self.turns_to_enter(self.hero)).try_for_each(|_| self.move_rats())
    }

    /// The next tile on the quickest way to the key, or else to the stairs.
    pub fn hint(&self) -> Result<Option<Cell>, Error> {
        let (tiles, mut scratch) = (self.maze.as_tiles()?, [0; TILES.route_words()]);
        let unlocked = Blocked::new(&tiles, |tile| self.is_locked(tile));
        let moves = walking(&unlocked);
        let map = self.muddy(moves);
        let route = cheapest_path(
            &map,
            self.hero,
            self.key.unwrap_or(self.stairs),
            &mut scratch,
        )?;
        Ok(route.and_then(|mut route| route.nth(1)))
    }

    /// One field serves every rat.
    fn move_rats(&mut self) -> Result<(), Error> {
        let (tiles, mut rats, mut health) = (self.maze.as_tiles()?, self.rats, self.health);
        let unlocked = Blocked::new(&tiles, |tile| self.is_locked(tile));
        let moves = walking(&unlocked);
        let mut scent = DistanceField::new([0_u8; 31 * 15]);
        scent.fill(
            &self.muddy(moves),
            [self.hero],
            Some(SCENT),
            &mut [0; SCRATCH_WORDS],
        )?;
        for nth in 0..rats.len() {
            match rats[nth].and_then(|rat| scent.toward(&self.muddy(moves), rat)) {
                Some(next) if next == self.hero => health = health.saturating_sub(1),
                Some(next) if !rats.contains(&Some(next)) => rats[nth] = Some(next),
                _ => {}
            }
        }
        (self.rats, self.health) = (rats, health);
        Ok(())
    }

    fn is_locked(&self, tile: Cell) -> bool {
        tile == self.door && self.key.is_some()
    }

    fn turns_to_enter(&self, tile: Cell) -> u32 {
        if self.is_mud(tile) { 2 } else { 1 }
    }

    fn muddy(&self, moves: impl Graph) -> impl Graph {
        Weighted::new(moves, |_, to| Some(self.turns_to_enter(to)))
    }
}

fn walking<M: TileMap>(tiles: M) -> TileMoves<M> {
    TileMoves::diagonal(tiles, Corners::Avoid)
}

#[test]
fn the_hints_lead_past_the_key_and_the_rats_to_the_stairs() {
    let mut bites = 0;
    for seed in 0..200 {
        let mut game = Game::new(seed).unwrap();
        while let Some(next) = game.hint().unwrap() {
            let [right, down] =
                [Cell::x, Cell::y].map(|axis| i32::from(axis(next)) - i32::from(axis(game.hero)));
            game.press(right, down).unwrap();
        }
        assert_eq!((game.hero, game.key), (game.stairs, None), "seed {seed}");
        bites += u32::from(9 - game.health);
    }
    assert!(bites > 100);
}
