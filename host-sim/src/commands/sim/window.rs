//! The simulator in a desktop window.

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;
use embedded_graphics::prelude::*;
use hedgerow_firmware::{App, Button};
use minifb::{InputCallback, Key, WindowOptions};

use super::device::Device;

/// By default the picture is enlarged as far as fits in this size.
const ROOM: Size = Size::new(900, 720);

pub struct Window {
    window: minifb::Window,
    keys: Receiver<Key>,
    scale: u32,
}

/// Passes on each key press as it comes. Polling would miss a short tap.
struct KeyPresses(Sender<Key>);

impl InputCallback for KeyPresses {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, pressed: bool) {
        if pressed {
            self.0.send(key).ok();
        }
    }
}

impl Window {
    /// Fails if there is no desktop to open it on.
    pub fn open(display: Size, scale: Option<u32>) -> Result<Self> {
        let fit = ROOM.component_div(display);
        let scale = scale.unwrap_or(fit.width.min(fit.height).clamp(1, 8));
        let Size { width, height } = display * scale;
        let title = "Hedgerow: arrows move, Enter selects, Esc quits";
        let mut window = minifb::Window::new(
            title,
            width as usize,
            height as usize,
            WindowOptions::default(),
        )?;
        window.set_target_fps((1000 / App::FRAME_MS) as usize);
        let (sender, keys) = channel();
        window.set_input_callback(Box::new(KeyPresses(sender)));
        Ok(Self {
            window,
            keys,
            scale,
        })
    }

    /// Runs until the user quits.
    pub fn run(mut self, mut device: Device) -> Result<()> {
        while self.window.is_open() {
            for key in self.keys.try_iter() {
                match key {
                    Key::Up | Key::W => device.press(Button::Up),
                    Key::Down | Key::S => device.press(Button::Down),
                    Key::Left | Key::A => device.press(Button::Left),
                    Key::Right | Key::D => device.press(Button::Right),
                    Key::Enter | Key::NumPadEnter | Key::Space => device.press(Button::Select),
                    Key::Escape | Key::Q => return Ok(()),
                    _ => {}
                }
            }
            device.advance(App::FRAME_MS);
            let frame = device.frame();
            let Size { width, height } = frame.size() * self.scale;
            let pixels = frame.enlarged(frame.bounding_box(), self.scale);
            let pixels: Vec<u32> = pixels.map(IntoStorage::into_storage).collect();
            self.window
                .update_with_buffer(&pixels, width as usize, height as usize)?;
        }
        Ok(())
    }
}
