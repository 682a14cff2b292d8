//! Buttons, an analogue stick, and a CST816 touch controller.

use embedded_graphics::prelude::*;
use embedded_hal::digital::InputPin;
use hedgerow_firmware::wiring::{Display, Signal, Wiring};
use hedgerow_firmware::{Runner, Stick};

use crate::chip::{Chip, Pin};
use crate::family::hal;
use crate::link::I2cPort;
use hal::adc::{Adc, AdcPin};
use hal::gpio::{DynPullType, FunctionNull, FunctionSioInput};

/// Up, down, left, right and select.
pub struct Buttons {
    pins: [Option<Pin<FunctionSioInput>>; 5],
    are_active_high: bool,
}

impl Buttons {
    /// A button joins its pin to ground, or to the supply if they `are_active_high`.
    pub fn new(pins: [Option<u8>; 5], are_active_high: bool, chip: &mut Chip) -> Self {
        let pull = match are_active_high {
            true => DynPullType::Down,
            false => DynPullType::Up,
        };
        Self {
            pins: pins.map(|pin| Some(chip.pin(pin?, pull))),
            are_active_high,
        }
    }

    pub fn held(&mut self) -> [bool; 5] {
        let mut held = [false; 5];
        for (is_held, pin) in held.iter_mut().zip(&mut self.pins) {
            *is_held = match pin {
                None => false,
                Some(pin) if !self.are_active_high => pin.is_low() == Ok(true),
                // An RP2350's input leaks more than its pull-down can sink (erratum E9), so it is
                // on only while it is read.
                Some(pin) => {
                    pin.set_input_enable(true);
                    cortex_m::asm::delay(16);
                    let is_high = pin.is_high() == Ok(true);
                    pin.set_input_enable(false);
                    is_high
                }
            };
        }
        held
    }
}

pub struct AnalogueStick {
    adc: Adc,
    pins: [AdcPin<Pin<FunctionNull>>; 2],
    flips: [bool; 2],
    stick: Stick,
    readings: [u16; 2],
}

impl AnalogueStick {
    const HIGHEST: u16 = 4095;

    pub fn new(adc: hal::pac::ADC, wiring: &Wiring, chip: &mut Chip) -> Option<Self> {
        let pins = [wiring.pin(Signal::StickX)?, wiring.pin(Signal::StickY)?];
        let open = |pin| defmt::unwrap!(AdcPin::new(chip.pin(pin, DynPullType::None)).ok());
        Some(Self {
            pins: pins.map(open),
            adc: Adc::new(adc, &mut chip.resets),
            flips: wiring.stick_flips,
            stick: Stick::new(Self::HIGHEST),
            readings: [Self::HIGHEST / 2; 2],
        })
    }

    pub fn held(&mut self, is_pushed_in: bool) -> [bool; 5] {
        for axis in 0..2 {
            if let Ok(reading) = self.adc.read(&mut self.pins[axis]) {
                self.readings[axis] = reading ^ (Self::HIGHEST * u16::from(self.flips[axis]));
            }
        }
        let [x, y] = self.readings;
        self.stick.held(x, y, is_pushed_in)
    }
}

/// The `cst816s` crate reads only on an interrupt, and so cannot tell that a finger is still down.
pub struct Touch {
    port: &'static mut dyn I2cPort,
    display: Display,
    last_read: u32,
}

impl Touch {
    const ADDRESS: u8 = 0x15;
    /// The number of fingers, and then the first one's column and row.
    const FINGERS: u8 = 0x02;
    const STAY_AWAKE: u8 = 0xfe;
    const PERIOD_MS: u32 = 10;

    pub fn new(port: &'static mut dyn I2cPort, wiring: &Wiring, chip: &mut Chip) -> Self {
        if let Some(pin) = wiring.pin(Signal::TouchReset) {
            chip.reset(pin, 50);
        }
        // If this fails, a touch wakes it all the same.
        port.write(Self::ADDRESS, Self::STAY_AWAKE, &[1]).ok();
        Self {
            port,
            display: wiring.display,
            last_read: 0,
        }
    }

    pub fn poll(&mut self, runner: &mut Runner, now: u32) {
        if now.wrapping_sub(self.last_read) < Self::PERIOD_MS {
            return;
        }
        self.last_read = now;
        let mut bytes = [0; 5];
        if (self.port.read(Self::ADDRESS, Self::FINGERS, &mut bytes)).is_ok() {
            runner.touch(now, self.place(bytes));
        }
    }

    fn place(&self, [fingers, x_high, x_low, y_high, y_low]: [u8; 5]) -> Option<Point> {
        let place = [[x_high, x_low], [y_high, y_low]].map(|pair| u16::from_be_bytes(pair) & 0xfff);
        (fingers > 0).then(|| self.display.pixel_at(place))
    }
}
