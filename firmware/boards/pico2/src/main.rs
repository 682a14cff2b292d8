//! Hedgerow on a Pico 2 with a 320×240 ST7789 on SPI, on the same pins as the Pico's.
#![no_std]
#![no_main]

mod lcd;

use embassy_executor::Spawner;
use embassy_rp::flash::{Blocking, Flash};
use embassy_rp::gpio::{Input, Level, Output, Pull};
use embassy_rp::peripherals::{DMA_CH0, TRNG};
use embassy_rp::spi::{self, Phase, Polarity, Spi};
use embassy_rp::{bind_interrupts, dma, trng};
use embassy_time::{Delay, Instant, Timer};
use embedded_hal_bus::spi::ExclusiveDevice;
use hedgerow_firmware::{Runner, save::Store};
use lcd_async::interface::SpiInterface;
use {defmt_rtt as _, panic_probe as _};

use lcd::Lcd;

const FLASH_BYTES: usize = 4096 * 1024;
/// Where progress is kept. It leaves out the last sector, which a UF2 file from picotool may erase.
const SAVES: core::ops::Range<u32> = 0x3f_b000..0x3f_f000;

bind_interrupts!(struct Interrupts {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
    TRNG_IRQ => trng::InterruptHandler<TRNG>;
});

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let chip = embassy_rp::init(Default::default());
    // Up, down, left, right and select, each wired to ground.
    let buttons = [
        Input::new(chip.PIN_2, Pull::Up),
        Input::new(chip.PIN_18, Pull::Up),
        Input::new(chip.PIN_16, Pull::Up),
        Input::new(chip.PIN_20, Pull::Up),
        Input::new(chip.PIN_3, Pull::Up),
    ];
    let entropy = trng::Trng::new(chip.TRNG, Interrupts, Default::default()).blocking_next_u32();

    let mut config = spi::Config::default();
    // A quarter of the 150 MHz clock. The next step up, 75 MHz, is past what an ST7789 allows.
    config.frequency = 37_500_000;
    // Mode 3, which a module with no chip select needs.
    (config.polarity, config.phase) = (Polarity::IdleHigh, Phase::CaptureOnSecondTransition);
    let bus = Spi::new_txonly(
        chip.SPI1,
        chip.PIN_10,
        chip.PIN_11,
        chip.DMA_CH0,
        Interrupts,
        config,
    );
    let Ok(device) = ExclusiveDevice::new(bus, Output::new(chip.PIN_9, Level::High), Delay);
    let interface = SpiInterface::new(device, Output::new(chip.PIN_8, Level::Low));
    let (reset, backlight) = (
        Output::new(chip.PIN_12, Level::Low),
        Output::new(chip.PIN_13, Level::Low),
    );
    let mut lcd = Lcd::new(interface, reset, backlight).await;

    let mut runner = Runner::new(&lcd, entropy.into());
    let flash = Flash::<_, Blocking, FLASH_BYTES>::new_blocking(chip.FLASH);
    let mut store = defmt::unwrap!(Store::new(flash, SAVES));
    loop {
        runner.keep_progress(&mut store);
        let (now, held) = (
            Instant::now().as_millis(),
            buttons.each_ref().map(Input::is_low),
        );
        if !runner.poll_async(&mut lcd, now as u32, held).await {
            Timer::at(Instant::from_millis(now + 1)).await;
        }
    }
}
