//! The settings that a ready-made image reads, and that `hedgerow uf2` writes into it.
//!
//! This knows displays, but no chip: which pins can carry a signal is the writer's concern.

mod block;
mod display;

use core::ops::{Index, IndexMut};

pub use block::{Block, Error};
pub use display::{Controller, Display, Mapping};

use crate::Controls;

/// An enum whose values are stored by their numbers, so new ones go at the end.
macro_rules! numbered {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $value:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $value,)*
        }

        impl $name {
            /// Every one, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$value),*];
        }
    };
}
use numbered;

numbered! {
    /// How bytes reach the display.
    Bus {
        /// Two wires, for an OLED.
        I2c,
        /// A clock, data, and a wire that tells data from commands.
        Spi,
        /// Eight data wires on pins in a row, as on an Intel 8080.
        Parallel,
    }
}

numbered! {
    /// What drives the app.
    Input {
        /// Nothing, so it tours.
        None,
        /// Four directions and Select.
        Five,
        /// The directions alone.
        Four,
        /// Down and Select.
        Two,
        /// An analogue stick, with or without Select.
        Stick,
        /// A CST816 touch controller.
        Touch,
    }
}

numbered! {
    /// What a pin may carry.
    Signal {
        /// The data of an I2C display.
        Sda,
        /// Its clock.
        Scl,
        /// The clock of an SPI display.
        Sck,
        /// Its data.
        Mosi,
        /// The first of a parallel display's data wires.
        D0,
        /// Its write strobe.
        Wr,
        /// Its read strobe, which is kept high.
        Rd,
        /// Data or command.
        Dc,
        /// Chip select.
        Cs,
        /// The display's reset.
        Reset,
        /// The backlight's switch.
        Backlight,
        /// A button.
        Up,
        /// A button.
        Down,
        /// A button.
        Left,
        /// A button.
        Right,
        /// A button.
        Select,
        /// The stick's reading from left to right.
        StickX,
        /// Its reading from top to bottom.
        StickY,
        /// The data of the touch controller.
        TouchSda,
        /// Its clock.
        TouchScl,
        /// Its reset.
        TouchReset,
    }
}

impl Input {
    /// How the app is driven.
    pub fn controls(self) -> Controls {
        match self {
            Self::Four => Controls::FOUR_BUTTONS,
            Self::Two => Controls::TWO_BUTTONS,
            Self::Touch => Controls::TOUCH,
            Self::None | Self::Five | Self::Stick => Controls::FIVE_BUTTONS,
        }
    }
}

impl Signal {
    /// In the order of [`Button::ALL`](crate::Button::ALL).
    pub const BUTTONS: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Select];
}

/// The number of the pin that carries each signal, if any does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pins([Option<u8>; Signal::ALL.len()]);

impl Pins {
    /// No signal has a pin.
    pub const NONE: Self = Self([None; _]);

    /// The same, but with each of these signals on its pin.
    #[must_use]
    pub const fn with(mut self, mut wires: &[(Signal, u8)]) -> Self {
        while let [(signal, pin), rest @ ..] = wires {
            self.0[*signal as usize] = Some(*pin);
            wires = rest;
        }
        self
    }
}

impl Index<Signal> for Pins {
    type Output = Option<u8>;

    fn index(&self, signal: Signal) -> &Option<u8> {
        &self.0[signal as usize]
    }
}

impl IndexMut<Signal> for Pins {
    fn index_mut(&mut self, signal: Signal) -> &mut Option<u8> {
        &mut self.0[signal as usize]
    }
}

/// A board's display and controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wiring {
    /// The display, and which way up it is.
    pub display: Display,
    /// How it is reached.
    pub bus: Bus,
    /// Its address on I2C.
    pub address: u8,
    /// The most that the clock of SPI may be.
    pub spi_mhz: u8,
    /// Whether a low level lights the backlight.
    pub is_backlight_active_low: bool,
    /// The controls.
    pub input: Input,
    /// Whether a button joins its pin to the supply, and not to ground.
    pub are_buttons_active_high: bool,
    /// Whether each of a stick's readings runs backward.
    pub stick_flips: [bool; 2],
    /// Only those that this [`uses`](Self::uses) count.
    pub pins: Pins,
    /// The first maze's seed, if it is not left to chance.
    pub seed: Option<u64>,
}

impl Wiring {
    /// `display` and five buttons on the usual pins, which are those of Waveshare's Pico-LCD-1.3.
    pub const fn usual(display: Display) -> Self {
        use Signal::*;
        let mut wiring = Self {
            display,
            bus: display.controller.usual_bus(),
            address: 0x3c,
            spi_mhz: display.controller.spi_mhz(),
            is_backlight_active_low: false,
            input: Input::Five,
            are_buttons_active_high: false,
            stick_flips: [false; 2],
            pins: Pins::NONE.with(&[
                (Sda, 4),
                (Scl, 5),
                (Dc, 8),
                (Cs, 9),
                (Sck, 10),
                (Mosi, 11),
                (Reset, 12),
                (Backlight, 13),
                (Up, 2),
                (Down, 18),
                (Left, 16),
                (Right, 20),
                (Select, 3),
                (StickX, 26),
                (StickY, 27),
            ]),
            seed: None,
        };
        // A module for I2C has four pins.
        if display.controller.is_oled() {
            wiring.pins.0[Reset as usize] = None;
        }
        wiring
    }

    /// An RP2040's wiring, unless its image says otherwise.
    pub const RP2040: Self = Self::usual(Display::SSD1306);

    /// An RP2350's.
    pub const RP2350: Self = Self::usual(Display::ST7789_320X240);

    /// Whether `signal` has a part to play with this display, bus and input.
    pub fn uses(&self, signal: Signal) -> bool {
        use Signal::*;
        match signal {
            Sda | Scl => self.bus == Bus::I2c,
            Sck | Mosi => self.bus == Bus::Spi,
            D0 | Wr | Rd => self.bus == Bus::Parallel,
            Dc | Cs => self.bus != Bus::I2c,
            Reset => true,
            Backlight => !self.display.controller.is_oled(),
            Up | Left | Right => matches!(self.input, Input::Five | Input::Four),
            Down => matches!(self.input, Input::Five | Input::Four | Input::Two),
            Select => matches!(self.input, Input::Five | Input::Two | Input::Stick),
            StickX | StickY => self.input == Input::Stick,
            TouchSda | TouchScl | TouchReset => self.input == Input::Touch,
        }
    }

    /// The pin of a signal that is used and wired.
    pub fn pin(&self, signal: Signal) -> Option<u8> {
        self.pins[signal].filter(|_| self.uses(signal))
    }

    /// The input as the app meets it. A stick is five buttons, or four if it cannot be pushed in.
    pub fn input_to_app(&self) -> Input {
        match self.input {
            Input::Stick if self.pin(Signal::Select).is_none() => Input::Four,
            Input::Stick | Input::None => Input::Five,
            input => input,
        }
    }
}
