//! The LM3S6965 in QEMU, driven through QMP.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};

use hedgerow_tests::{Image, Picture, eventually};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Qemu<'a> {
    image: &'a Image,
    process: Child,
    monitor: BufReader<UnixStream>,
    folder: TempDir,
}

impl<'a> Qemu<'a> {
    pub fn start(image: &'a Image) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("qmp");
        let process = image
            .qemu("lm3s6965evb")
            .args([
                "-qmp",
                &format!("unix:{},server=on,wait=on", socket.display()),
            ])
            .stdout(File::create(folder.path().join("log")).unwrap())
            .stderr(Stdio::null())
            .spawn()
            .expect("qemu-system-arm should be installed");
        let monitor = BufReader::new(eventually("QEMU listens", || {
            UnixStream::connect(&socket).ok()
        }));
        let mut qemu = Self {
            image,
            process,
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

    /// Taps a key. The hold is timed by the emulated clock.
    pub fn tap(&mut self, key: &str) {
        self.execute(
            "send-key",
            json!({"keys": [{"type": "qcode", "data": key}], "hold-time": 100}),
        );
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

impl Drop for Qemu<'_> {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
