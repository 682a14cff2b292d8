//! The LM3S6965 in QEMU, driven through QMP.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use test_support::{Image, Picture, Running, eventually};

pub struct Qemu<'a> {
    image: &'a Image,
    _process: Running,
    monitor: BufReader<UnixStream>,
    folder: TempDir,
}

impl<'a> Qemu<'a> {
    pub fn start(image: &'a Image) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("qmp");
        let process = Running::start(
            image
                .qemu("lm3s6965evb")
                .args([
                    "-qmp",
                    &format!("unix:{},server=on,wait=on", socket.display()),
                ])
                .stdout(File::create(folder.path().join("log")).unwrap())
                .stderr(Stdio::null()),
        );
        let monitor = BufReader::new(eventually("QEMU listens", || {
            UnixStream::connect(&socket).ok()
        }));
        let mut qemu = Self {
            image,
            _process: process,
            monitor,
            folder,
        };
        qemu.execute("qmp_capabilities", json!({}));
        qemu
    }

    fn execute(&mut self, command: &str, arguments: Value) {
        writeln!(
            self.monitor.get_ref(),
            "{}",
            json!({"execute": command, "arguments": arguments})
        )
        .unwrap();
        let mut replies = (&mut self.monitor)
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        let reply = replies.find(|reply| reply.get("return").or(reply.get("error")).is_some());
        assert!(
            reply
                .as_ref()
                .is_some_and(|reply| reply.get("error").is_none()),
            "{command}: {reply:?}"
        );
    }

    /// Taps a key until the board has logged it. Its clock loses time on a busy host, so one tap
    /// can be too short for it, or run into the one before.
    pub fn tap(&mut self, key: &str) {
        let presses = |qemu: &Self| {
            qemu.log()
                .iter()
                .filter(|line| line.contains("button"))
                .count()
        };
        let before = presses(self);
        eventually("the key is logged", || {
            self.execute(
                "send-key",
                json!({"keys": [{"type": "qcode", "data": key}], "hold-time": 100}),
            );
            // Each pause outlasts the hold, so the key is up again on return.
            let pause = || std::thread::sleep(Duration::from_millis(400));
            (0..6).find(|_| {
                pause();
                presses(self) > before
            })
        });
    }

    pub fn log(&self) -> Vec<String> {
        self.image
            .decode_log(&fs::read(self.folder.path().join("log")).unwrap())
    }

    pub fn picture(&mut self) -> Picture {
        let path = self.folder.path().join("screen.png");
        self.execute("screendump", json!({"filename": path, "format": "png"}));
        Picture::open(&path).shrunk(4)
    }
}
