//! The whole app, on whatever display and controls the image's block of settings names.

use cortex_m::singleton;
use embedded_graphics::draw_target::DrawTarget;
use embedded_hal::digital::OutputPin;
use hedgerow_firmware::wiring::{Block, Bus, Controller, Signal, Wiring};
use hedgerow_firmware::{Panel, Runner, Theme, display::Calls};
use sh1106::properties::DisplayProperties as Sh1106;
use ssd1306::{Ssd1306, prelude::*};

use crate::family::hal::{pac, spi::SpiDevice};
use crate::input::{AnalogueStick, Buttons, Touch};
use crate::lcd::Lcd;
use crate::link::{I2c, I2cLink, I2cPort, Link, NoAnswer, ParallelLink, PixelLink, SpiLink, Wire};
use crate::{Chip, oled};

/// `hedgerow uf2` finds this by its mark, and writes over it.
static BLOCK: Block = Block::EMPTY;

struct Board {
    chip: Chip,
    wiring: Wiring,
    buttons: Buttons,
    stick: Option<AnalogueStick>,
    touch: Option<Touch>,
}

/// Runs the app for ever. An image whose block is empty is wired as `usual`.
pub fn run(usual: Wiring) -> ! {
    let (mut chip, buses) = Chip::start();
    // SAFETY: it is a static. The read is volatile since the flash holds other bytes than were compiled.
    let wiring = match unsafe { (&raw const BLOCK).read_volatile() }.read() {
        Ok(wiring) => wiring.unwrap_or(usual),
        Err(error) => {
            // A guess could drive a pin that a button shorts to ground.
            defmt::error!("the wiring cannot be read, so no pin is used: {}", error);
            loop {
                chip.sleep();
            }
        }
    };

    // A display on I2C and a touch controller never come together.
    let wires = |sda, scl| wiring.pin(sda).zip(wiring.pin(scl));
    let mut i2c = wires(Signal::Sda, Signal::Scl)
        .or(wires(Signal::TouchSda, Signal::TouchScl))
        .map(|(sda, scl)| open_i2c(buses.i2c0, buses.i2c1, sda, scl, &mut chip));
    let buttons = Signal::BUTTONS.map(|signal| wiring.pin(signal));
    let board = &mut Board {
        buttons: Buttons::new(buttons, wiring.are_buttons_active_high, &mut chip),
        stick: AnalogueStick::new(buses.adc, &wiring, &mut chip),
        touch: (i2c.take_if(|_| wiring.bus != Bus::I2c))
            .map(|port| Touch::new(port, &wiring, &mut chip)),
        chip,
        wiring,
    };
    match (wiring.bus, wiring.pin(Signal::Sck).map(|pin| pin / 8 % 2)) {
        (Bus::I2c, _) => board.run_oled(&mut I2cLink(defmt::unwrap!(i2c), wiring.address)),
        (Bus::Spi, Some(0)) => board.run_on_spi(buses.spi0, buses.dma),
        (Bus::Spi, _) => board.run_on_spi(buses.spi1, buses.dma),
        (Bus::Parallel, _) => board.run_on_parallel(),
    }
}

fn open_i2c(
    first: pac::I2C0,
    second: pac::I2C1,
    sda: u8,
    scl: u8,
    chip: &mut Chip,
) -> &'static mut dyn I2cPort {
    match sda / 2 % 2 {
        0 => defmt::unwrap!(singleton!(: I2c<pac::I2C0> = I2c::new(first, sda, scl, chip))),
        _ => defmt::unwrap!(singleton!(: I2c<pac::I2C1> = I2c::new(second, sda, scl, chip))),
    }
}

// None of these is inlined, so that a board's stack holds only its own buffers.
impl Board {
    #[inline(never)]
    fn run_on_spi(&mut self, bus: impl SpiDevice, dma: pac::DMA) -> ! {
        let buffer = &mut [[0; _]; _];
        let link = &mut SpiLink::new(bus, dma, buffer, &self.wiring, &mut self.chip);
        match self.wiring.display.controller.is_oled() {
            true => self.run_oled(link),
            false => self.run_lcd(link),
        }
    }

    #[inline(never)]
    fn run_on_parallel(&mut self) -> ! {
        let buffer = &mut [[0; _]; _];
        let link = &mut ParallelLink::new(buffer, &self.wiring, &mut self.chip);
        self.run_lcd(link)
    }

    #[inline(never)]
    fn run_oled(&mut self, link: &mut dyn Link) -> ! {
        self.reset_display();
        let (display, wire, upright) = (self.wiring.display, Wire(link), DisplayRotation::Rotate0);
        let driver: &mut dyn oled::Driver = match (display.controller, display.glass) {
            (Controller::Sh1106, _) => &mut Sh1106::new(
                wire,
                sh1106::displaysize::DisplaySize::Display128x64,
                sh1106::displayrotation::DisplayRotation::Rotate0,
            ),
            (_, [128, 32]) => &mut Ssd1306::new(wire, DisplaySize128x32, upright),
            (_, [72, 40]) => &mut Ssd1306::new(wire, DisplaySize72x40, upright),
            _ => &mut Ssd1306::new(wire, DisplaySize128x64, upright),
        };
        self.run(&mut oled::panel(driver, &mut [[0; _]; _], display))
    }

    #[inline(never)]
    fn run_lcd(&mut self, link: &mut dyn PixelLink) -> ! {
        let (display, is_dark_high) = (self.wiring.display, self.wiring.is_backlight_active_low);
        let pin = self.wiring.pin(Signal::Backlight);
        let mut unlit = pin.map(|pin| self.chip.output(pin, is_dark_high));
        let was_reset = self.reset_display();
        let lcd = Lcd::start(link, display, was_reset, &mut self.chip);
        // The display's memory holds noise until the first frame has covered it.
        let light = |lcd: &mut Lcd<'_>| {
            if let Some(mut backlight) = unlit.take() {
                lcd.flush();
                let Ok(()) = backlight.set_state((!is_dark_high).into());
            }
            Ok::<(), NoAnswer>(())
        };
        let panel = Panel::new(lcd, Theme::color()).with_shape(display.shape());
        self.run(&mut panel.on_frame(light))
    }

    /// Says whether it has a reset pin.
    fn reset_display(&mut self) -> bool {
        let pin = self.wiring.pin(Signal::Reset);
        pin.map(|pin| self.chip.reset(pin, 10)).is_some()
    }

    #[inline(always)]
    fn run<D: DrawTarget>(&mut self, panel: &mut Panel<D, impl Calls<D>>) -> ! {
        let mut runner = Runner::new(panel, self.wiring.seed.unwrap_or(self.chip.entropy));
        runner.set_controls(self.wiring.input_to_app().controls());
        if self.wiring.seed.is_some() {
            runner.fix_seed();
        }
        self.chip.run(&mut runner, panel, |runner, now| {
            if let Some(touch) = &mut self.touch {
                touch.poll(runner, now);
            }
            let held @ [.., select] = self.buttons.held();
            self.stick.as_mut().map_or(held, |stick| stick.held(select))
        })
    }
}
