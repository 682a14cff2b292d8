//! `hedgerow uf2`, with all that a form for it needs.

use anyhow::{Context, Result};
use clap::Parser;
use serde::Serialize;

use super::{Reply, parse};
use crate::flash::settings::Key;
use crate::flash::{Image, Request, boards, table};

#[derive(Parser)]
struct Args {
    #[command(flatten)]
    request: Request,
}

#[derive(Serialize)]
pub struct Board {
    name: &'static str,
    title: &'static str,
    /// The names of the images that it takes.
    images: Vec<&'static str>,
}

/// A wiring, for the form and its table.
#[derive(Serialize)]
pub struct Form {
    fields: Vec<Field>,
    table: Vec<[String; 4]>,
    /// The simulator's flags for the same display and controls.
    display: String,
    controls: String,
}

#[derive(Serialize)]
struct Field {
    key: &'static str,
    value: String,
    choices: Vec<String>,
    is_pin: bool,
}

pub fn boards() -> Vec<Board> {
    let describe = |board: &boards::Board| Board {
        name: board.name,
        title: board.title,
        images: board.chips().iter().map(|chip| chip.image_name()).collect(),
    };
    boards::ALL.iter().map(describe).collect()
}

/// The reply has the form even if the wiring is then refused, so that it can be put right.
pub fn run(args: &[String], file: &[u8], reply: &mut Reply) -> Result<Vec<u8>> {
    let (Args { request }, image) = (parse(args)?, Image::read(file)?);
    let wiring = request
        .wiring(&image)?
        .context("the image takes no settings")?;
    let field = |key: Key| Field {
        key: key.name(),
        value: key.get(&wiring),
        choices: key.choices(&wiring),
        is_pin: matches!(key, Key::Pin(_)),
    };
    let keys = Key::all().filter(|&key| key.applies(&wiring) && key != Key::Size);
    let [display, controls] = table::simulated(&wiring);
    reply.form = Some(Form {
        fields: keys.map(field).collect(),
        table: table::rows(&wiring, request.board),
        display,
        controls,
    });
    let source = format!("{}.uf2", image.chip.image_name());
    let board = request.board.map(|board| format!("{}-", board.name));
    let name = format!("hedgerow-{}{source}", board.unwrap_or_default());
    reply.set_command(&["uf2", &source], args, name)?;
    request.write(image)
}
