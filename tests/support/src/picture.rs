//! Pictures to compare.

use std::{fs::File, io::BufReader, path::Path};

use crate::{hedgerow, stdout_of};

/// Pixels, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// The length of a row.
    pub width: usize,
    /// Red, green and blue.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Reads a PNG of 8-bit RGB pixels, less any alpha.
    pub fn open(path: &Path) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap()))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self {
            width: frame.width as usize,
            pixels: bytes
                .chunks(frame.color_type.samples())
                .map(|pixel| [pixel[0], pixel[1], pixel[2]])
                .collect(),
        }
    }

    /// What the simulator shows at the end of `script`. Other flags may follow the `display`.
    pub fn simulated(display: &str, seed: u64, script: &str) -> Self {
        Self::simulated_from(&[], display, seed, script)
    }

    /// The same, going on from a saved game.
    pub fn simulated_from(saved: &[u8], display: &str, seed: u64, script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("frame.png");
        let save = folder.path().join("game.sav");
        std::fs::write(&save, saved).unwrap();
        let args = ["--seed", &seed.to_string(), "--script", script];
        stdout_of(
            hedgerow()
                .args(["sim", "--display"])
                .args(display.split(' '))
                .args(args)
                .arg("--save")
                .arg(save)
                .arg("--screenshot")
                .arg(&path),
        );
        Self::open(&path)
    }

    /// Writes the picture as a PNG.
    pub fn save(&self, path: &Path) {
        let height = self.pixels.len() / self.width;
        let mut encoder = png::Encoder::new(
            File::create(path).unwrap(),
            self.width as u32,
            height as u32,
        );
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(self.pixels.as_flattened())
            .unwrap();
    }

    /// The picture turned about its middle, on a white square that holds it at any angle.
    pub fn turned(&self, degrees: f64) -> Self {
        let size = [self.width, self.pixels.len() / self.width].map(|side| side as f64);
        let (width, (sin, cos)) = (
            size[0].hypot(size[1]) as usize,
            degrees.to_radians().sin_cos(),
        );
        let pixel = |nth: usize| {
            let [x, y] = [nth % width, nth / width].map(|at| at as f64 - (width / 2) as f64);
            let (x, y) = (
                x * cos - y * sin + size[0] / 2.0,
                x * sin + y * cos + size[1] / 2.0,
            );
            if (0.0..size[0]).contains(&x) && (0.0..size[1]).contains(&y) {
                self.pixels[y as usize * self.width + x as usize]
            } else {
                [u8::MAX; 3]
            }
        };
        let pixels = (0..width * width).map(pixel).collect();
        Self { width, pixels }
    }

    /// Undoes an enlargement by `scale`.
    pub fn shrunk(&self, scale: usize) -> Self {
        let rows = self.pixels.chunks(self.width).step_by(scale);
        let pixels = rows
            .flat_map(|row| row.iter().step_by(scale).copied())
            .collect();
        Self {
            width: self.width / scale,
            pixels,
        }
    }

    /// Panics with the place of the first difference, if there is one.
    #[track_caller]
    pub fn assert_same(&self, expected: &Self, context: &str) {
        assert_eq!(
            (self.width, self.pixels.len()),
            (expected.width, expected.pixels.len()),
            "{context}"
        );
        let mut wrong = (0..self.pixels.len()).filter(|&at| self.pixels[at] != expected.pixels[at]);
        if let Some(first) = wrong.next() {
            let (x, y) = (first % self.width, first / self.width);
            panic!(
                "{context}: {} pixels differ, the first at {x},{y}",
                wrong.count() + 1
            );
        }
    }
}
