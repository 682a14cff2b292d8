//! What the browser page asks of the library: the commands' own code, on files in memory.

mod flash;
mod listener;
mod make;
mod mask;
mod play;
mod solve;

use anyhow::{Result, anyhow, ensure};
use clap::error::ContextKind;
use clap::{Parser, ValueEnum};
use hedgerow_core::{Algorithm, GridKind};
use serde::{Deserialize, Serialize};

use crate::feedback::Feedback;
use crate::generator::config::{self, Flag};
use crate::generator::shape::outlines::Shape;
use crate::simulator::device::Device;
use listener::{Listener, OnProgress};

/// The page states these limits too.
const MOST_FILE_BYTES: usize = 20_000_000;
/// A picture of more cells is shown as PNG, since a large SVG stalls the page while it is drawn.
const MOST_SVG_CELLS: usize = 10_000;

/// The bytes that come with a request are its file.
#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    /// The names of the grids, the algorithms, the shapes and the boards.
    Choices,
    Make(make::Request),
    /// The file is a mask to look at.
    Mask {
        name: String,
        is_inverted: bool,
    },
    Solve(solve::Request),
    /// The file as text, if it is that.
    Text,
    /// The file is a ready-made image.
    Flash {
        args: Vec<String>,
    },
    /// Switches a simulated board on.
    Start {
        display: String,
        controls: String,
        seed: String,
    },
    /// Moves its buttons and a finger, and runs one frame.
    Frame {
        changes: Vec<play::Change>,
    },
    /// Adds the wins of a `saved` game to those of the file.
    Merge {
        saved: Vec<u8>,
    },
}

#[derive(Default, Serialize)]
struct Reply {
    /// The file, which is sent beside the JSON.
    #[serde(skip)]
    bytes: Vec<u8>,
    /// It begins with the flag that is at fault, where that is known, as in `--rows: too many`.
    error: Option<String>,
    /// The chapter that is at fault.
    block: Option<usize>,
    notes: Vec<String>,
    summary: String,
    /// The command that writes the same bytes, and the name of its file.
    command: String,
    file: String,
    /// A book's config, a path, the cell that was clicked, or a file's own text.
    text: Option<String>,
    /// The end that a maze needs before it can be solved.
    lacks: Option<&'static str>,
    is_garden: bool,
    is_silhouette: bool,
    size: [u32; 2],
    /// A saved game that is new.
    saved: Option<Vec<u8>>,
    grids: Vec<&'static str>,
    algorithms: Vec<&'static str>,
    shapes: Vec<String>,
    boards: Vec<flash::Board>,
    form: Option<flash::Form>,
}

/// The state of one page or worker.
#[derive(Default)]
pub struct Session {
    device: Option<Device>,
}

impl Session {
    /// Takes a request in JSON with its file, and gives a reply in JSON with its file.
    pub fn answer(
        &mut self,
        request: &[u8],
        file: Vec<u8>,
        on_progress: OnProgress,
    ) -> (Vec<u8>, Vec<u8>) {
        let (mut reply, listener) = (Reply::default(), Listener::new(on_progress));
        if let Err(error) = self.work(request, file, &mut reply, &listener) {
            (reply.error, reply.bytes) = (Some(format!("{error:#}")), Vec::new());
        }
        reply.notes = listener.notes.take();
        (serde_json::to_vec(&reply).unwrap_or_default(), reply.bytes)
    }

    fn work(
        &mut self,
        request: &[u8],
        file: Vec<u8>,
        reply: &mut Reply,
        feedback: &dyn Feedback,
    ) -> Result<()> {
        ensure!(
            file.len() <= MOST_FILE_BYTES,
            "this page takes files of up to {} MB; the hedgerow command takes larger ones",
            MOST_FILE_BYTES / 1_000_000
        );
        match serde_json::from_slice(request)? {
            Request::Choices => {
                reply.grids = GridKind::ALL.iter().map(|kind| kind.name()).collect();
                reply.algorithms = Algorithm::ALL
                    .iter()
                    .map(|algorithm| algorithm.name())
                    .collect();
                reply.shapes = (Shape::value_variants().iter())
                    .filter_map(|shape| Some(shape.to_possible_value()?.get_name().into()))
                    .collect();
                reply.boards = flash::boards();
            }
            Request::Make(request) => make::run(request, &file, reply, feedback)?,
            Request::Mask { name, is_inverted } => mask::preview(&name, is_inverted, file, reply)?,
            Request::Solve(request) => solve::run(request, file, reply, feedback)?,
            Request::Text => reply.text = solve::text_of(file),
            Request::Flash { args } => reply.bytes = flash::run(&args, &file, reply)?,
            Request::Start {
                display,
                controls,
                seed,
            } => self.device = Some(play::start(&display, &controls, &seed, &file)?),
            Request::Frame { changes } => {
                let device = self
                    .device
                    .as_mut()
                    .ok_or_else(|| anyhow!("no board is running"))?;
                play::frame(device, &changes, reply);
            }
            Request::Merge { saved } => reply.bytes = play::merge(&file, &saved)?,
        }
        Ok(())
    }
}

impl Reply {
    fn set_command(&mut self, words: &[&str], args: &[String], mut file: String) -> Result<()> {
        // The command refuses to write over what it reads.
        while words.contains(&file.as_str()) || args.contains(&file) {
            file.insert_str(0, "new-");
        }
        let all = ["hedgerow"]
            .iter()
            .chain(words)
            .copied()
            .chain(args.iter().map(String::as_str));
        self.command = shlex::try_join(all.chain(["-o", &file]))?;
        self.file = file;
        Ok(())
    }
}

fn args_of(flags: &[Flag]) -> Vec<String> {
    let words = |(option, value): &Flag| match value {
        Some(value) if value.starts_with('-') => vec![format!("--{option}={value}")],
        _ => Vec::from_iter([format!("--{option}")].into_iter().chain(value.clone())),
    };
    flags.iter().flat_map(words).collect()
}

/// Reads flags as the command does.
fn parse<T: Parser>(args: &[String]) -> Result<T> {
    let words = ["hedgerow"]
        .into_iter()
        .chain(args.iter().map(String::as_str));
    T::try_parse_from(words).map_err(|error| {
        let usage = error.get(ContextKind::InvalidArg).map(ToString::to_string);
        let flag = usage.iter().flat_map(|usage| usage.split([' ', '[']));
        anyhow!(config::cause(&error)).context(String::from_iter(flag.take(1)))
    })
}
