//! Start-up, pins and the main loop.

use core::sync::atomic::{AtomicU32, Ordering};

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use embedded_graphics::draw_target::DrawTarget;
use embedded_hal::{delay::DelayNs, digital::OutputPin};
use hedgerow_firmware::{Panel, Runner, display::Calls, save::Store};

use crate::family::{self, hal};
use crate::flash::Flash;
use hal::clocks::{Clock, init_clocks_and_plls};
use hal::fugit::{ExtU32, HertzU32};
use hal::gpio::{self, DynBankId, DynPinId, DynPullType, Function, FunctionSioOutput};
use hal::{Sio, Watchdog, pac, rosc::RingOscillator};

const CRYSTAL_HZ: u32 = 12_000_000;
const PINS: u8 = 30;

static MILLISECONDS: AtomicU32 = AtomicU32::new(0);

pub type Pin<F> = gpio::Pin<DynPinId, F, DynPullType>;
pub type Output = Pin<FunctionSioOutput>;

/// The peripherals that a display or a control may need.
pub struct Buses {
    pub i2c0: pac::I2C0,
    pub i2c1: pac::I2C1,
    pub spi0: pac::SPI0,
    pub spi1: pac::SPI1,
    pub dma: pac::DMA,
    pub adc: pac::ADC,
}

/// A chip whose clocks and watchdog are running.
pub struct Chip {
    pub entropy: u64,
    pub(crate) resets: pac::RESETS,
    /// That of the processor and of the buses.
    pub(crate) frequency: HertzU32,
    watchdog: Watchdog,
    /// A bit for each pin that is in use.
    taken: u32,
}

impl Chip {
    /// Call it once.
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
        // The HAL waits without limit, as on a bus whose clock line is held low.
        watchdog.pause_on_debug(true);
        watchdog.start(2.secs());

        // This brings the pins out of reset. They are then taken by number.
        let bank = Sio::new(chip.SIO).gpio_bank0;
        gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, &mut chip.RESETS);
        let frequency = clocks.system_clock.freq();
        wake_every_millisecond(
            defmt::unwrap!(cortex_m::Peripherals::take()).SYST,
            frequency,
        );

        // The oscillator's bits are biased, so each bit of the seed folds in many of them. Unlike
        // the RP2350's random generator, it has no self-test that could keep us waiting.
        let oscillator = RingOscillator::new(chip.ROSC).initialize();
        let entropy = (0..1024).fold(0u32, |seed, _| {
            seed.rotate_left(1) ^ u32::from(oscillator.get_random_bit())
        });

        let buses = Buses {
            i2c0: chip.I2C0,
            i2c1: chip.I2C1,
            spi0: chip.SPI0,
            spi1: chip.SPI1,
            dma: chip.DMA,
            adc: chip.ADC,
        };
        let chip = Self {
            entropy: entropy.into(),
            resets: chip.RESETS,
            frequency,
            watchdog,
            taken: 0,
        };
        (chip, buses)
    }

    pub(crate) fn pin<F: Function>(&mut self, num: u8, pull: DynPullType) -> Pin<F> {
        defmt::unwrap!(self.take(num, pull).try_into_function().ok())
    }

    #[inline(never)]
    fn take(&mut self, num: u8, pull: DynPullType) -> Pin<gpio::DynFunction> {
        defmt::assert!(
            num < PINS && self.taken >> num & 1 == 0,
            "a pin is not free"
        );
        self.taken |= 1 << num;
        let bank = DynBankId::Bank0;
        // SAFETY: the pin exists, and `taken` shows that nothing else has it.
        let mut pin = unsafe { gpio::new_pin(DynPinId { bank, num }) };
        pin.set_pull_type(pull);
        pin
    }

    pub(crate) fn output(&mut self, num: u8, is_high: bool) -> Output {
        let mut pin: Output = self.pin(num, DynPullType::None);
        let Ok(()) = pin.set_state(is_high.into());
        pin
    }

    /// Pulses a device's reset pin low, and gives it time to start.
    pub(crate) fn reset(&mut self, num: u8, start_ms: u32) {
        let mut pin = self.output(num, false);
        self.delay_ms(10);
        let Ok(()) = pin.set_high();
        self.delay_ms(start_ms);
    }

    /// Runs the app for ever. `held` reads the controls at a time in milliseconds.
    #[inline(always)] // The runner must stay in its caller's frame.
    pub fn run<D: DrawTarget>(
        &self,
        runner: &mut Runner,
        panel: &mut Panel<D, impl Calls<D>>,
        mut held: impl FnMut(&mut Runner, u32) -> [bool; 5],
    ) -> ! {
        let mut store = defmt::unwrap!(Store::new(Flash(()), family::SAVES).ok());
        loop {
            runner.keep_progress(&mut store);
            let now = MILLISECONDS.load(Ordering::Relaxed);
            let held = held(runner, now);
            if runner.poll(panel, now, held) {
                self.watchdog.feed();
            } else {
                self.sleep();
            }
        }
    }

    /// Waits for the next millisecond.
    pub(crate) fn sleep(&self) {
        self.watchdog.feed();
        cortex_m::asm::wfi();
    }
}

/// It sleeps, and so waits for whole milliseconds.
impl DelayNs for Chip {
    fn delay_ns(&mut self, ns: u32) {
        let now = || MILLISECONDS.load(Ordering::Relaxed);
        let start = now();
        while now().wrapping_sub(start) <= ns.div_ceil(1_000_000) {
            self.sleep();
        }
    }
}

fn wake_every_millisecond(mut systick: SYST, frequency: HertzU32) {
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(frequency.to_kHz() - 1);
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
