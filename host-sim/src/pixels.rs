//! Picture files as pixels, and pixels as PNG.

use std::io::{Cursor, Write};
use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use png::{ColorType, Compression, Encoder, Filter};

use crate::limits::{self, MAX_PIXELS, buffer};

pub const MOST_BYTES: u64 = 8 * MAX_PIXELS;

/// Whether a file begins as a PNG, JPEG, GIF, BMP or WebP does.
pub fn is_picture(head: &[u8]) -> bool {
    // A title may begin with "BM" too, but text has no zero in the length of a header.
    image::guess_format(head).is_ok_and(|format| {
        format.reading_enabled() && (format != ImageFormat::Bmp || head.get(17) == Some(&0))
    })
}

/// A picture, with its samples as the file has them.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    channels: usize,
    samples: Vec<u8>,
}

impl Pixels {
    pub fn decode(file: &[u8]) -> Result<Self> {
        let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
        reader.no_limits();
        let damaged = |fault| anyhow!("the picture is damaged: {fault}");
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
        limits::square(width.into(), height.into())?;
        let mut samples = buffer(decoder.total_bytes().try_into()?)?;
        decoder.read_image(&mut samples).map_err(damaged)?;
        if colour.bytes_per_pixel() > colour.channel_count() {
            samples = samples
                .as_chunks()
                .0
                .iter()
                .map(|&wide| (u16::from_ne_bytes(wide) >> 8) as u8)
                .collect();
        }
        let stored = Self {
            width: width as usize,
            height: height as usize,
            channels: colour.channel_count().into(),
            samples,
        };
        stored.oriented(orientation)
    }

    /// As viewers show it. A camera stores its sensor's rows, and a tag that says which way was up.
    fn oriented(self, orientation: Orientation) -> Result<Self> {
        if orientation == Orientation::NoTransforms {
            return Ok(self);
        }
        let [width, height] = [self.width, self.height].map(|side| side as u32);
        let picture = RgbaImage::from_raw(width, height, self.rows(0..self.height));
        drop(self);
        let mut picture = DynamicImage::from(picture.context("the picture is damaged")?);
        picture.apply_orientation(orientation);
        Ok(Self {
            width: picture.width() as usize,
            height: picture.height() as usize,
            channels: 4,
            samples: picture.into_bytes(),
        })
    }

    /// Red, green, blue and alpha.
    pub fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.nth(y * self.width + x)
    }

    #[inline]
    fn nth(&self, nth: usize) -> [u8; 4] {
        match self.samples[nth * self.channels..][..self.channels] {
            [red, green, blue] => [red, green, blue, u8::MAX],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            ref grey => [grey[0], grey[0], grey[0], u8::MAX],
        }
    }

    pub fn all(&self) -> impl Iterator<Item = [u8; 4]> + Clone {
        (0..self.width * self.height).map(|nth| self.nth(nth))
    }

    /// A byte for each pixel, in the memory that the picture had. `byte_for` gets each run of one
    /// colour, with its length.
    pub fn into_bytes(mut self, mut byte_for: impl FnMut([u8; 4], usize) -> u8) -> Vec<u8> {
        let (count, mut first) = (self.width * self.height, 0);
        while first < count {
            let (pixel, rest) = (self.nth(first), &self.samples[first * self.channels..]);
            let alike = rest
                .iter()
                .zip(&rest[self.channels..])
                .take_while(|(a, b)| a == b);
            let run = 1 + alike.count() / self.channels;
            self.samples[first..first + run].fill(byte_for(pixel, run));
            first += run;
        }
        // Not shrunk: after a block of a middling size is freed, glibc hoards twice as much.
        self.samples.truncate(count);
        self.samples
    }

    /// Four bytes for each pixel of `rows`.
    pub fn rows(&self, rows: Range<usize>) -> Vec<u8> {
        let pixels = rows.start * self.width..rows.end * self.width;
        if self.channels == 3 {
            let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
            return Vec::from_iter(self.samples.as_chunks().0[pixels].iter().map(opaque))
                .into_flattened();
        }
        Vec::from_iter(pixels.map(|nth| self.nth(nth))).into_flattened()
    }
}

/// From 0 for black to 255 for white.
pub fn lightness([red, green, blue]: [u8; 3]) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// Writes red, green, blue and alpha bytes, quickly.
pub fn encode(
    out: &mut dyn Write,
    size: [u32; 2],
    pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Result<()> {
    let set_up = |encoder: &mut Encoder<'_, &mut Vec<u8>>| {
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(Compression::Fast);
        encoder.set_filter(Filter::Up);
        Ok(())
    };
    encode_with(out, size, set_up, pieces)
}

/// Writes a picture whose bytes come in `pieces`, and are RGB unless `set_up` says otherwise.
pub fn encode_with(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    set_up: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>) -> Result<()>,
    pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Result<()> {
    // Encoded in memory, because the encoder hides the kind of an I/O error.
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgb);
    set_up(&mut encoder)?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for piece in pieces {
        stream.write_all(piece.as_ref())?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(out.write_all(&file)?)
}
