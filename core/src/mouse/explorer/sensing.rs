//! What a robot tells the explorer.

use super::map::MapMut;
use super::state::{Explorer, Flags};
use crate::mouse::wall::each_wall;
use crate::mouse::{Position, Reading, Wall};
use crate::{Cell, Direction};

impl<S: AsRef<[u32]> + AsMut<[u32]>> Explorer<S> {
    /// Records the three walls that the robot sees where it stands.
    ///
    /// After a [`bump`](Self::bump), the wall ahead stays closed whatever the sensor says.
    pub fn sense(&mut self, mut reading: Reading) {
        reading.front |= self.flags.has(Flags::HAS_BUMPED);
        for (turn, is_wall) in reading.sides() {
            self.record(
                self.at,
                turn.apply(self.heading),
                if is_wall { Wall::Closed } else { Wall::Open },
            );
        }
    }

    /// Records any one wall, for a robot with other sensors. [`Wall::Unknown`] forgets it. The
    /// outer wall cannot be changed.
    pub fn set_wall(&mut self, position: Position, direction: Direction, wall: Wall) {
        self.record(position.to_cell(self.grid), direction, wall);
    }

    /// Forgets every closed inner wall. Call it after [`Action::Unreachable`](crate::mouse::Action::Unreachable) in a maze that is
    /// known to have a route: some reading was wrong, and the explorer will look again.
    pub fn doubt_walls(&mut self) {
        for (cell, direction) in each_wall(self.grid) {
            if self.map().wall(cell, direction) == Wall::Closed {
                self.record(cell, direction, Wall::Unknown);
            }
        }
    }

    /// Takes back the last [`Action::Move`](crate::mouse::Action::Move), because the robot made its turn and then hit a wall.
    ///
    /// It does nothing if the last action was not a move, or has been taken back already.
    pub fn bump(&mut self) {
        let behind = self.at.toward(self.heading.opposite());
        if let Some(behind) = behind.filter(|_| self.flags.has(Flags::HAS_MOVED)) {
            self.flags.set(Flags::HAS_MOVED, false);
            self.flags.set(Flags::HAS_BUMPED, true);
            self.at = behind;
            self.record(behind, self.heading, Wall::Closed);
            self.replan();
        }
    }

    /// Resumes from the start with the map, after a crash or being carried there.
    pub fn restart(&mut self) {
        (self.at, self.heading) = (self.start, self.start_heading);
        self.flags.begin_action(false);
        self.replan();
    }

    fn record(&mut self, cell: Cell, direction: Direction, wall: Wall) {
        let before = self.map().wall(cell, direction);
        MapMut(self.grid, self.buffer.as_mut()).set_wall(cell, direction, wall);
        let after = self.map().wall(cell, direction);
        if before != after {
            self.reconsider(cell, direction, before, after);
        }
    }
}
