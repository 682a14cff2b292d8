//! A display for tests, which can fail and which allows no stray pixel.

use embedded_graphics::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unplugged;

pub struct TestDisplay<C> {
    size: Size,
    /// `None` where nothing has been drawn.
    pub pixels: Vec<Option<C>>,
    pub pixels_sent: usize,
    /// The calls that are left before one fails.
    pub calls_left: Option<usize>,
    /// A failure loses the picture, and all drawing until [`init`](Self::init).
    pub is_on: bool,
}

impl<C: PixelColor> TestDisplay<C> {
    pub fn new(size: Size) -> Self {
        let pixels = vec![None; size.width as usize * size.height as usize];
        Self {
            size,
            pixels,
            pixels_sent: 0,
            calls_left: None,
            is_on: true,
        }
    }

    pub fn init(&mut self) -> Result<(), Unplugged> {
        self.call()?;
        self.is_on = true;
        Ok(())
    }

    pub fn call(&mut self) -> Result<(), Unplugged> {
        let fails = self.calls_left == Some(0);
        self.calls_left = self.calls_left.and_then(|calls| calls.checked_sub(1));
        if fails {
            self.is_on = false;
            self.pixels.fill(None);
        }
        if fails { Err(Unplugged) } else { Ok(()) }
    }
}

impl<C> OriginDimensions for TestDisplay<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for TestDisplay<C> {
    type Color = C;
    type Error = Unplugged;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Unplugged> {
        self.call()?;
        let Size { width, height } = self.size;
        for Pixel(point, color) in pixels {
            let (x, y) = (point.x as u32, point.y as u32);
            assert!(x < width && y < height, "{point} is outside {}", self.size);
            self.pixels[(y * width + x) as usize] = self.is_on.then_some(color);
            self.pixels_sent += 1;
        }
        Ok(())
    }
}
