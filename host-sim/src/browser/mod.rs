//! What the browser page asks of the library: the commands' own code, on files in memory.

mod flash;
mod make;
mod play;
mod solve;

use std::cell::RefCell;
use std::fmt::Display;

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use hedgerow_core::{Algorithm, GridKind};
use serde::{Deserialize, Serialize};

use crate::feedback::Feedback;
use crate::simulator::device::Device;

/// The page states these limits too.
const MOST_FILE_BYTES: usize = 20_000_000;
/// A picture of more cells is shown as PNG, since a large SVG stalls the page while it is drawn.
const MOST_SVG_CELLS: usize = 10_000;

/// `args` are the command's flags. The bytes that come with a request are its file.
#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    /// The names of the grids, the algorithms and the boards.
    Choices,
    /// With no `output` it makes a picture to show.
    Make {
        args: Vec<String>,
        output: Option<String>,
    },
    Solve {
        name: String,
        args: Vec<String>,
    },
    Regions {
        name: String,
        args: Vec<String>,
    },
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

/// All of an answer but its bytes.
#[derive(Default, Serialize)]
struct Reply {
    error: Option<String>,
    notes: Vec<String>,
    summary: String,
    /// The command that writes the same bytes, and the name of its file.
    command: String,
    file: String,
    size: [u32; 2],
    /// A saved game that is new.
    saved: Option<Vec<u8>>,
    grids: Vec<&'static str>,
    algorithms: Vec<&'static str>,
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
    pub fn answer(&mut self, request: &[u8], file: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
        let (mut reply, mut out, notes) = (Reply::default(), Vec::new(), Notes::default());
        if let Err(error) = self.work(request, file, &mut reply, &mut out, &notes) {
            (reply.error, out) = (Some(format!("{error:#}")), Vec::new());
        }
        reply.notes = notes.0.take();
        (serde_json::to_vec(&reply).unwrap_or_default(), out)
    }

    fn work(
        &mut self,
        request: &[u8],
        file: Vec<u8>,
        reply: &mut Reply,
        out: &mut Vec<u8>,
        notes: &Notes,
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
                reply.boards = flash::boards();
            }
            Request::Make { args, output } => make::run(&args, output, file, reply, out, notes)?,
            Request::Solve { name, args } => solve::path(&name, &args, file, reply, out, notes)?,
            Request::Regions { name, args } => {
                solve::regions(&name, &args, file, reply, out, notes)?
            }
            Request::Flash { args } => *out = flash::run(&args, &file, reply)?,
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
                play::frame(device, &changes, reply, out);
            }
            Request::Merge { saved } => *out = play::merge(&file, &saved)?,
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

/// Reads flags as the command does. An error keeps its message, less the advice about `--help`.
fn parse<T: Parser>(args: &[String]) -> Result<T> {
    T::try_parse_from(
        ["hedgerow"]
            .into_iter()
            .chain(args.iter().map(String::as_str)),
    )
    .map_err(|error| {
        let text = error.to_string();
        let message = text.split("\n\n").next().unwrap_or_default();
        anyhow!("{}", message.trim_start_matches("error: "))
    })
}

#[derive(Default)]
struct Notes(RefCell<Vec<String>>);

impl Feedback for Notes {
    fn note(&self, message: &dyn Display) {
        self.0.borrow_mut().push(message.to_string());
    }

    fn warning(&self, message: &dyn Display) {
        self.note(message);
    }
}
