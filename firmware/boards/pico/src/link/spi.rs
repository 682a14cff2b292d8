//! SPI. Pixels go by DMA, so that the app paints the next patch while this one is on the wire.

use embedded_dma::ReadBuffer;
use embedded_hal::spi::{MODE_3, SpiBus};
use hedgerow_firmware::wiring::{Signal, Wiring};

use super::{Buffer, Framing, Kind, Link, NoAnswer, PixelLink};
use crate::chip::{Chip, Pin};
use crate::family::hal;
use hal::dma::single_buffer::{Config, Transfer};
use hal::dma::{CH0, Channel, DMAExt};
use hal::fugit::HertzU32;
use hal::gpio::{DynPullType, FunctionSpi};
use hal::spi::{Enabled, SpiDevice, ValidatedPinSck, ValidatedPinTx};

type Spi<T> = hal::Spi<
    Enabled,
    T,
    (
        ValidatedPinTx<Pin<FunctionSpi>, T>,
        ValidatedPinSck<Pin<FunctionSpi>, T>,
    ),
>;

/// The buffer, and how many of its pixels to send.
struct Pixels<'a>(&'a mut Buffer, usize);

// SAFETY: nothing can change the bytes while a transfer owns this, and a link is never dropped.
unsafe impl ReadBuffer for Pixels<'_> {
    type Word = u8;

    unsafe fn read_buffer(&self) -> (*const u8, usize) {
        let bytes = self.0[..self.1].as_flattened();
        (bytes.as_ptr(), bytes.len())
    }
}

struct Parts<'a, T: SpiDevice>(Channel<CH0>, Pixels<'a>, Spi<T>);

/// It is either idle or sending.
pub struct SpiLink<'a, T: SpiDevice> {
    idle: Option<Parts<'a, T>>,
    sending: Option<Transfer<Channel<CH0>, Pixels<'a>, Spi<T>>>,
    framing: Framing,
}

impl<'a, T: SpiDevice> SpiLink<'a, T> {
    pub fn new(
        bus: T,
        dma: hal::pac::DMA,
        buffer: &'a mut Buffer,
        wiring: &Wiring,
        chip: &mut Chip,
    ) -> Self {
        let mut pin = |signal| chip.pin(defmt::unwrap!(wiring.pin(signal)), DynPullType::None);
        let mosi = ValidatedPinTx::validate(pin(Signal::Mosi), &bus);
        let sck = ValidatedPinSck::validate(pin(Signal::Sck), &bus);
        let pins = defmt::unwrap!(mosi.ok().zip(sck.ok()), "those pins are not this bus's");
        let rate = HertzU32::MHz(wiring.spi_mhz.into());
        // A module with no chip select needs the clock to idle high, as it does in mode 3.
        let spi = hal::Spi::new(bus, pins).init(&mut chip.resets, chip.frequency, rate, MODE_3);
        let channel = dma.split(&mut chip.resets).ch0;
        Self {
            idle: Some(Parts(channel, Pixels(buffer, 0), spi)),
            sending: None,
            framing: Framing::new(wiring, chip),
        }
    }

    /// Waits until the last bit has left.
    fn wait(&mut self) -> &mut Parts<'a, T> {
        if let Some(transfer) = self.sending.take() {
            let (channel, pixels, mut spi) = transfer.wait();
            let Ok(()) = spi.flush();
            self.idle = Some(Parts(channel, pixels, spi));
        }
        defmt::unwrap!(self.idle.as_mut())
    }
}

impl<T: SpiDevice> Link for SpiLink<'_, T> {
    fn send(&mut self, kind: Kind, bytes: &[u8]) -> Result<(), NoAnswer> {
        self.wait();
        self.framing.begin(kind);
        let Parts(.., spi) = self.wait();
        let Ok(()) = spi.write(bytes).and_then(|()| spi.flush());
        Ok(())
    }
}

impl<T: SpiDevice> PixelLink for SpiLink<'_, T> {
    fn buffer(&mut self) -> &mut Buffer {
        self.wait().1.0
    }

    fn send_buffer(&mut self, count: usize) {
        self.wait().1.1 = count;
        self.framing.begin(Kind::Data);
        // The datasheets do not say what DMA makes of no bytes, so it is never given none.
        if let Some(Parts(channel, pixels, spi)) = self.idle.take_if(|_| count > 0) {
            self.sending = Some(Config::new(channel, pixels, spi).start());
        }
    }
}
