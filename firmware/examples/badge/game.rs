//! The rules of a small roguelike. They need only the core.
//!
//! On each floor, pull the lever to open the gate, and take the stairs. Rats and a troll give chase
//! once they have seen the hero. The troll is two tiles wide, and slow.

use hedgerow_core::level::{Room, doorways, farthest};
use hedgerow_core::sight::{Fog, line_of_sight};
use hedgerow_core::terrain::{Body, DistanceField, JumpMap};
use hedgerow_core::{Cell, Direction, Error, Graph, SeededRng, Square, Tiles};

const COLUMNS: u16 = 48;
const ROWS: u16 = 32;
const GRID: Square = Square::of::<COLUMNS, ROWS>();
/// Room for 250 jump points, which is under a third of `jump_words`, and plenty for rooms and caves.
const TABLE_WORDS: usize = 1500;
type Scratch = [u32; GRID.sizes().chokepoint_words()];
type Field = DistanceField<u8, [u8; COLUMNS as usize * ROWS as usize]>;

/// The stairs of this floor lead out.
pub const FLOORS: u8 = 3;
const LAMP_RADIUS: u8 = 6;
/// A monster loses the scent beyond this many moves.
const SCENT: u32 = 14;
/// Wide enough for the troll.
const CORRIDOR_WIDTH: u8 = 2;

/// A rat or the troll.
#[derive(Clone, Copy, Default)]
pub struct Monster {
    /// Its top left tile.
    pub place: Cell,
    /// Its width and height, which is also the harm that it does.
    pub side: u8,
    /// It is dead at 0.
    pub health: u8,
    is_awake: bool,
}

impl Monster {
    /// Whether it is alive, and stands on `tile`.
    pub fn covers(&self, tile: Cell) -> bool {
        self.health > 0 && self.tiles().contains(tile)
    }

    fn tiles(&self) -> Room {
        Body::new(GRID, self.side).tiles_at(self.place)
    }
}

/// All of the game's state.
pub struct Game {
    /// Rock, and the gate while it is shut.
    pub map: JumpMap<[u8; GRID.sizes().tile_bytes()]>,
    /// What the hero has seen of this floor.
    pub fog: Fog<[u8; GRID.sizes().fog_bytes()]>,
    /// Where the player is.
    pub hero: Cell,
    /// The way down.
    pub stairs: Cell,
    /// The lever and the gate that it opens, until it is pulled.
    pub lock: Option<(Cell, Room)>,
    /// The first is the troll.
    pub monsters: [Monster; 6],
    /// The game is lost at 0.
    pub health: u8,
    /// From 1. The game is won past [`FLOORS`].
    pub floor: u8,
    turn: u32,
    rng: SeededRng,
}

impl Game {
    /// The first floor for `seed`.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let mut game = Self {
            map: JumpMap::new(Tiles::new(GRID, [0; _])?, [0; _])?,
            fog: Fog::new(&GRID, [0; _])?,
            hero: Cell::default(),
            stairs: Cell::default(),
            lock: None,
            monsters: Default::default(),
            health: 9,
            floor: 0,
            turn: 0,
            rng: SeededRng::new(seed),
        };
        game.descend().map(|()| game)
    }

    /// Whether it has been won or lost.
    pub fn is_over(&self) -> bool {
        self.health == 0 || self.floor > FLOORS
    }

    /// Moves the hero or strikes a monster, or waits if there is no `direction`. Then the monsters move.
    pub fn play(&mut self, direction: Option<Direction>) -> Result<(), Error> {
        let target = direction.map_or(Some(self.hero), |way| self.hero.toward(way));
        let Some(target) = target.filter(|&tile| self.map.contains(tile) && !self.is_over()) else {
            return Ok(());
        };
        match self
            .monsters
            .iter_mut()
            .find(|monster| monster.covers(target))
        {
            Some(monster) => monster.health -= 1,
            None if target == self.stairs => return self.descend(),
            None => self.hero = target,
        }
        if let Some((_, gate)) = self.lock.take_if(|(lever, _)| *lever == self.hero) {
            self.set_gate(gate, false)?;
        }
        self.turn += 1;
        self.move_monsters(1)?;
        if self.turn.is_multiple_of(2) {
            self.move_monsters(2)?;
        }
        self.fog.look(&self.map, self.hero, LAMP_RADIUS)
    }

    /// The first move on the shortest way to the lever, or else to the stairs.
    #[inline(never)] // Its table is on the stack only while it runs.
    pub fn compass(&self) -> Result<Option<Direction>, Error> {
        let aim = self.lock.map_or(self.stairs, |(lever, _)| lever);
        let mut table = [0; TABLE_WORDS];
        let next = self
            .map
            .straight_path(self.hero, aim, &mut table)?
            .and_then(|mut path| path.nth(1));
        Ok(next.and_then(|next| self.hero.direction_to(next)))
    }

    /// One field serves every monster of a size.
    fn move_monsters(&mut self, side: u8) -> Result<(), Error> {
        let (body, mut scent) = (Body::new(&self.map, side), Field::new([0; _]));
        scent.fill(
            &body,
            body.places_over(self.hero),
            Some(SCENT),
            &mut [0; 80],
        )?;
        for nth in 0..self.monsters.len() {
            let monster = self.monsters[nth];
            if monster.side != side
                || monster.health == 0
                || scent.distance(monster.place).is_none()
            {
                continue;
            }
            let is_awake = monster.is_awake || line_of_sight(&self.map, monster.place, self.hero);
            let place = scent
                .toward(&body, monster.place)
                .filter(|_| is_awake)
                .unwrap_or(monster.place);
            let moved = Monster {
                place,
                is_awake,
                ..monster
            };
            self.monsters[nth].health = 0; // It is not in its own way.
            let is_free = self.has_space_for(&moved);
            self.monsters[nth] = if is_free {
                moved
            } else {
                Monster {
                    is_awake,
                    ..monster
                }
            };
            if moved.covers(self.hero) {
                self.health = self.health.saturating_sub(side);
            }
        }
        Ok(())
    }

    fn has_space_for(&self, monster: &Monster) -> bool {
        let is_taken =
            |tile| tile == self.hero || self.monsters.iter().any(|other| other.covers(tile));
        !monster.tiles().cells().any(is_taken)
    }

    fn descend(&mut self) -> Result<(), Error> {
        self.floor += 1;
        if self.is_over() {
            return Ok(());
        }
        let scratch: &mut Scratch = &mut [0; _];
        let gate = loop {
            if let Some(gate) = self.dig(scratch)? {
                break gate;
            }
        };
        self.set_gate(gate, true)?;
        self.lock = Some((farthest(&self.map, self.hero, scratch)?.0, gate));

        self.monsters = Default::default();
        for nth in 0..self.monsters.len() {
            let side = if nth == 0 { 2 } else { 1 };
            let body = Body::new(&self.map, side);
            let lairs = body
                .cells()
                .filter(|&place| !line_of_sight(&self.map, place, self.hero));
            let choice = self.rng.below(lairs.clone().count() as u32) as usize;
            let lair = lairs.clone().nth(choice);
            let monster = lair.map(|place| Monster {
                place,
                side,
                health: side * side,
                is_awake: false,
            });
            self.monsters[nth] = monster
                .filter(|monster| self.has_space_for(monster))
                .unwrap_or_default();
        }
        self.fog = Fog::new(&GRID, [0; _])?;
        self.fog.look(&self.map, self.hero, LAMP_RADIUS)
    }

    /// Digs rooms or a cave, and puts the hero and the stairs far apart. It gives a place for a gate
    /// between them that leaves most of the floor before it, if there is one.
    fn dig(&mut self, scratch: &mut Scratch) -> Result<Option<Room>, Error> {
        self.map.edit(|tiles| match self.floor % 2 {
            0 => tiles.dig_cave(CORRIDOR_WIDTH, scratch, &mut self.rng),
            _ => tiles.dig_rooms(CORRIDOR_WIDTH, scratch, &mut self.rng, |_| {}),
        })?;
        let first = self.map.cells().next().ok_or(Error::Empty)?;
        (self.hero, _) = farthest(&self.map, first, scratch)?;
        let (stairs, moves) = farthest(&self.map, self.hero, scratch)?;
        self.stairs = stairs;

        let (mut field, mut gate) = (Field::new([0; _]), None);
        field.fill(&self.map, [stairs], Some((moves / 3).min(254)), scratch)?;
        doorways(&self.map, self.hero, stairs, 4, scratch, |door| {
            if field.distance(door.center()).is_some_and(|moves| moves > 3) {
                gate = Some(door);
            }
        })?;
        Ok(gate)
    }

    fn set_gate(&mut self, gate: Room, is_shut: bool) -> Result<(), Error> {
        gate.cells()
            .try_for_each(|tile| self.map.set_blocked(tile, is_shut))
    }
}
