//! `hedgerow sim`, a frame at a time.

use anyhow::{Context, Error, Result, ensure};
use embedded_graphics::prelude::*;
use hedgerow_firmware::{App, Button, save::Progress};
use serde::Deserialize;

use super::Reply;
use crate::simulator::{device::Device, model, model::Model, saved};

/// Every frame is copied whole, fifty times a second.
const LONGEST_SIDE: u32 = 800;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Change {
    /// By its place in [`Button::ALL`].
    Button {
        button: usize,
        is_down: bool,
    },
    Finger {
        finger: Option<[i32; 2]>,
    },
}

pub fn start(display: &str, controls: &str, seed: &str, stored: &[u8]) -> Result<Device> {
    let model: Model = display.parse().map_err(Error::msg).context("--display")?;
    ensure!(
        model.size.width.max(model.size.height) <= LONGEST_SIDE,
        "--display: a display on this page has at most {LONGEST_SIDE} pixels a side"
    );
    let progress = saved::read(stored)
        .context("cannot go on from the progress in this browser, which is left as it is")?;
    Ok(Device::new(
        model,
        model::controls(controls)
            .map_err(Error::msg)
            .context("the controls")?,
        seed.parse().context("--seed")?,
        progress,
    ))
}

/// The game to keep, from what the browser has `stored` and the `game` that a frame gave.
pub fn merge(stored: &[u8], game: &[u8]) -> Result<Vec<u8>> {
    let merged = saved::merged(stored, &Progress::from_bytes(game)?)
        .context("the progress in this browser is left as it is")?;
    Ok(merged.into())
}

/// Writes the picture as red, green, blue and alpha bytes.
pub fn frame(device: &mut Device, changes: &[Change], reply: &mut Reply) {
    for change in changes {
        match *change {
            Change::Button { button, is_down } => match Button::ALL.get(button) {
                Some(&button) if is_down => device.app.hold(button),
                Some(&button) => device.app.release(button),
                None => {}
            },
            Change::Finger { finger } => device.app.touch(finger.map(Point::from)),
        }
    }
    device.advance(App::FRAME_MS);
    reply.saved = device
        .app
        .take_new_progress()
        .map(|progress| progress.to_bytes().into());
    let frame = device.frame();
    reply.size = frame.size().into();
    reply.bytes.extend(
        frame
            .pixels()
            .iter()
            .flat_map(|color| [color.r(), color.g(), color.b(), u8::MAX]),
    );
}
