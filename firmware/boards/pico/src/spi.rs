//! SPI1 as a `mipidsi` interface that sends pixels by DMA, so that the app paints the next patch
//! while this one is on the wire.

use core::convert::Infallible;

use embedded_dma::ReadBuffer;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use hedgerow_firmware::display::Patch;
use mipidsi::interface::{Interface, InterfaceKind};
use rp2040_hal::dma::single_buffer::{Config, Transfer};
use rp2040_hal::dma::{CH0, Channel};
use rp2040_hal::gpio::bank0::{Gpio10, Gpio11};
use rp2040_hal::gpio::{DynPinId, FunctionSioOutput, FunctionSpi, Pin, PullDown};
use rp2040_hal::{pac, spi};

/// Room for one patch in 16-bit colour.
pub type Buffer = [u8; 2 * Patch::MAX_PIXELS];

type Output = Pin<DynPinId, FunctionSioOutput, PullDown>;
type Spi = spi::Spi<
    spi::Enabled,
    pac::SPI1,
    (
        Pin<Gpio11, FunctionSpi, PullDown>,
        Pin<Gpio10, FunctionSpi, PullDown>,
    ),
>;

/// The buffer, and how many of its bytes to send.
struct Pixels(&'static mut Buffer, usize);

// SAFETY: the bytes are static, and nothing can change them while a transfer owns this.
unsafe impl ReadBuffer for Pixels {
    type Word = u8;

    unsafe fn read_buffer(&self) -> (*const u8, usize) {
        (self.0.as_ptr(), self.1.min(self.0.len()))
    }
}

enum State {
    Idle(Channel<CH0>, Pixels, Spi),
    Sending(Transfer<Channel<CH0>, Pixels, Spi>),
}

pub struct DmaInterface {
    /// `None` only within a call.
    state: Option<State>,
    data_or_command: Output,
    chip_select: Output,
}

impl DmaInterface {
    pub fn new(
        spi: Spi,
        channel: Channel<CH0>,
        buffer: &'static mut Buffer,
        data_or_command: Output,
        chip_select: Output,
    ) -> Self {
        Self {
            state: Some(State::Idle(channel, Pixels(buffer, 0), spi)),
            data_or_command,
            chip_select,
        }
    }

    /// Starts to send as many of `colors` as fit in the buffer, and gives their number.
    fn send<const N: usize>(&mut self, colors: impl Iterator<Item = [u8; N]>) -> usize {
        let (channel, mut pixels, spi) = self.wait();
        let count = copy(colors, pixels.0.as_chunks_mut().0);
        pixels.1 = N * count;
        self.state = Some(match count {
            0 => State::Idle(channel, pixels, spi),
            _ => State::Sending(Config::new(channel, pixels, spi).start()),
        });
        count
    }

    /// Waits until the last bit has left, and gives the parts of a transfer.
    fn wait(&mut self) -> (Channel<CH0>, Pixels, Spi) {
        let (channel, pixels, mut spi) = match defmt::unwrap!(self.state.take()) {
            State::Idle(channel, pixels, spi) => (channel, pixels, spi),
            State::Sending(transfer) => transfer.wait(),
        };
        let Ok(()) = spi.flush();
        (channel, pixels, spi)
    }
}

impl Interface for DmaInterface {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        let (channel, pixels, mut spi) = self.wait();
        // A pulse on chip select puts the display back in step after any noise on the clock.
        self.chip_select.set_high()?;
        cortex_m::asm::delay(8);
        self.chip_select.set_low()?;
        for (is_data, bytes) in [(false, &[command][..]), (true, arguments)] {
            self.data_or_command.set_state(is_data.into())?;
            spi.write(bytes)?;
            spi.flush()?;
        }
        self.state = Some(State::Idle(channel, pixels, spi));
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        colors: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        let (mut colors, room) = (colors.into_iter(), size_of::<Buffer>() / N);
        while colors.size_hint().1.is_none_or(|most| most > room) {
            if self.send(colors.by_ref().take(room)) < room {
                return Ok(());
            }
        }
        // A patch always fits, and an iterator that is passed whole makes a far tighter loop.
        self.send(colors);
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        color: [u8; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels((0..count).map(|_| color))?;
        // The caller may be about to turn the backlight on.
        let (channel, pixels, spi) = self.wait();
        self.state = Some(State::Idle(channel, pixels, spi));
        Ok(())
    }
}

/// Fills as much of `buffer` as it can, and gives that length.
#[inline(never)] // Gives the loop the registers to itself.
fn copy<T>(items: impl Iterator<Item = T>, buffer: &mut [T]) -> usize {
    let pairs = buffer.iter_mut().zip(items);
    pairs.fold(0, |count, (slot, item)| {
        *slot = item;
        count + 1
    })
}
