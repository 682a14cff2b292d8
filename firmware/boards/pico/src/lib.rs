//! What the Pico binaries share: start-up, buttons, saving and the main loop.
#![no_std]

mod flash;
pub mod i2c;
mod oled;
pub mod spi;

use core::sync::atomic::{AtomicU32, Ordering};

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use embedded_graphics::{draw_target::DrawTarget, pixelcolor::BinaryColor};
use embedded_hal::digital::InputPin;
use hedgerow_firmware::display::Calls;
use hedgerow_firmware::{Panel, Runner, Screens, Theme, save::Store};
use rp2040_hal::clocks::{Clock, ClocksManager, init_clocks_and_plls};
use rp2040_hal::fugit::ExtU32;
use rp2040_hal::gpio::{DynPinId, FunctionSioInput, Pin, Pins, PullUp};
use rp2040_hal::{Sio, Timer, Watchdog, pac, rosc::RingOscillator};
use {defmt_rtt as _, panic_probe as _};

use i2c::{OledBus, Ssd1306Bus};
use oled::Oled;

/// The loader for the Pico's own flash chip. The generic one would read it faster than it allows.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const CRYSTAL_HZ: u32 = 12_000_000;

static MILLISECONDS: AtomicU32 = AtomicU32::new(0);

/// A button, wired between a pin and ground.
pub type ButtonPin = Pin<DynPinId, FunctionSioInput, PullUp>;

/// Takes the buttons from [`Pins`], in the order up, down, left, right, select.
///
/// These are the joystick's pins on the Waveshare Pico-LCD-1.3.
#[macro_export]
macro_rules! buttons {
    ($pins:expr) => {
        [
            $pins.gpio2.into_pull_up_input().into_dyn_pin(),
            $pins.gpio18.into_pull_up_input().into_dyn_pin(),
            $pins.gpio16.into_pull_up_input().into_dyn_pin(),
            $pins.gpio20.into_pull_up_input().into_dyn_pin(),
            $pins.gpio3.into_pull_up_input().into_dyn_pin(),
        ]
    };
}

/// The peripherals from which a binary builds its display.
pub struct Buses {
    pub pins: Pins,
    pub i2c: pac::I2C0,
    pub spi: pac::SPI1,
    pub dma: pac::DMA,
    pub resets: pac::RESETS,
    pub clocks: ClocksManager,
    pub timer: Timer,
}

/// A Pico whose clocks are running.
pub struct Pico {
    watchdog: Watchdog,
    entropy: u64,
}

impl Pico {
    /// Starts the clocks. Call it once.
    pub fn start() -> (Self, Buses) {
        let mut chip = defmt::unwrap!(pac::Peripherals::take());
        let mut watchdog = Watchdog::new(chip.WATCHDOG);
        let clocks = init_clocks_and_plls(
            CRYSTAL_HZ,
            chip.XOSC,
            chip.CLOCKS,
            chip.PLL_SYS,
            chip.PLL_USB,
            &mut chip.RESETS,
            &mut watchdog,
        );
        let clocks = defmt::unwrap!(clocks.ok());
        let timer = Timer::new(chip.TIMER, &mut chip.RESETS, &clocks);
        let pins = Pins::new(
            chip.IO_BANK0,
            chip.PADS_BANK0,
            Sio::new(chip.SIO).gpio_bank0,
            &mut chip.RESETS,
        );
        wake_every_millisecond(defmt::unwrap!(pac::CorePeripherals::take()).SYST, &clocks);

        // The oscillator's bits are biased, so each bit of the seed folds in many of them.
        let oscillator = RingOscillator::new(chip.ROSC).initialize();
        let entropy = (0..1024).fold(0u32, |seed, _| {
            seed.rotate_left(1) ^ u32::from(oscillator.get_random_bit())
        });

        let buses = Buses {
            pins,
            i2c: chip.I2C0,
            spi: chip.SPI1,
            dma: chip.DMA,
            resets: chip.RESETS,
            clocks,
            timer,
        };
        (
            Self {
                watchdog,
                entropy: entropy.into(),
            },
            buses,
        )
    }

    /// Runs the app for ever.
    pub fn run<D: DrawTarget>(
        mut self,
        panel: &mut Panel<D, impl Calls<D>>,
        mut buttons: [ButtonPin; 5],
        screens: Screens,
    ) -> ! {
        // The HAL waits without limit on a bus whose clock line is held low.
        self.watchdog.pause_on_debug(true);
        self.watchdog.start(2.secs());
        let mut runner = Runner::new(panel, self.entropy);
        runner.set_screens(screens);
        let mut store = defmt::unwrap!(Store::new(flash::Flash(()), flash::SAVES).ok());
        loop {
            runner.keep_progress(&mut store);
            let now = MILLISECONDS.load(Ordering::Relaxed);
            let is_busy = runner.poll(
                panel,
                now,
                buttons.each_mut().map(|pin| pin.is_low() == Ok(true)),
            );
            self.watchdog.feed();
            if !is_busy {
                cortex_m::asm::wfi();
            }
        }
    }
}

/// Runs `screens` for ever on an SSD1306.
pub fn run_on_ssd1306(screens: Screens) -> ! {
    const ADDRESS: u8 = 0x3c;
    let (pico, mut buses) = Pico::start();
    let pins = buses.pins;
    let wires = (pins.gpio4.reconfigure(), pins.gpio5.reconfigure());
    let bus = OledBus::new(buses.i2c, wires, &mut buses.resets, &buses.clocks);
    let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
    let mut panel = Panel::new(Oled::new(Ssd1306Bus(bus, ADDRESS)), theme)
        .on_init(Oled::init)
        .on_patch(Oled::flush);
    pico.run(&mut panel, buttons!(pins), screens)
}

fn wake_every_millisecond(mut systick: SYST, clocks: &ClocksManager) {
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(clocks.system_clock.freq().to_kHz() - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
}

#[cortex_m_rt::exception]
fn SysTick() {
    MILLISECONDS.store(
        MILLISECONDS.load(Ordering::Relaxed).wrapping_add(1),
        Ordering::Relaxed,
    );
}
