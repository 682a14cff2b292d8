//! The simulator in a desktop window.

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;
use embedded_graphics::prelude::*;
use hedgerow_firmware::{App, Button};
use minifb::{InputCallback, Key, MouseButton, MouseMode, WindowOptions};

use super::save_file::SaveFile;
use crate::simulator::device::Device;

/// By default the picture is enlarged as far as fits in this size.
const ROOM: Size = Size::new(900, 720);

pub struct Window {
    window: minifb::Window,
    keys: Receiver<(Key, bool)>,
    scale: u32,
}

/// Passes on each key as it goes down or up. Polling would miss a short tap.
struct KeyPresses {
    presses: Sender<(Key, bool)>,
    held: Vec<Key>,
}

impl InputCallback for KeyPresses {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, pressed: bool) {
        // The desktop repeats a held key, but that is the app's job.
        if self.held.contains(&key) != pressed {
            self.presses.send((key, pressed)).ok();
        }
        self.held.retain(|&other| other != key);
        self.held.extend(pressed.then_some(key));
    }
}

fn button(key: Key) -> Option<Button> {
    Some(match key {
        Key::Up | Key::W => Button::Up,
        Key::Down | Key::S => Button::Down,
        Key::Left | Key::A => Button::Left,
        Key::Right | Key::D => Button::Right,
        Key::Enter | Key::NumPadEnter | Key::Space => Button::Select,
        _ => return None,
    })
}

impl Window {
    /// Fails if there is no desktop to open it on.
    pub fn open(display: Size, scale: Option<u32>) -> Result<Self> {
        let fit = ROOM.component_div(display);
        let scale = scale.unwrap_or(fit.width.min(fit.height).clamp(1, 8));
        let Size { width, height } = display * scale;
        let title = "Hedgerow: the buttons are the arrows and Enter, and Esc quits";
        let mut window = minifb::Window::new(
            title,
            width as usize,
            height as usize,
            WindowOptions::default(),
        )?;
        window.set_target_fps((1000 / App::FRAME_MS) as usize);
        let (sender, keys) = channel();
        window.set_input_callback(Box::new(KeyPresses {
            presses: sender,
            held: Vec::new(),
        }));
        Ok(Self {
            window,
            keys,
            scale,
        })
    }

    /// Runs until the user quits.
    pub fn run(mut self, mut device: Device, save: &SaveFile) -> Result<()> {
        while self.window.is_open() {
            for (key, is_down) in self.keys.try_iter() {
                match button(key) {
                    _ if is_down && matches!(key, Key::Escape | Key::Q) => return Ok(()),
                    Some(button) if is_down => device.app.hold(button),
                    Some(button) => device.app.release(button),
                    None => {}
                }
            }
            // The mouse is a finger.
            let pointer = self.window.get_mouse_pos(MouseMode::Clamp);
            let finger = pointer.filter(|_| self.window.get_mouse_down(MouseButton::Left));
            let place = |(x, y)| Point::new(x as i32, y as i32) / self.scale as i32;
            device.app.touch(finger.map(place));
            device.advance(App::FRAME_MS);
            save.update(&mut device)?;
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
