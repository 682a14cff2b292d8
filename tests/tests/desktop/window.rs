//! The window, on an X server of the test's own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use test_support::{Picture, Running, eventually, hedgerow, stdout_of};

const SIDE: usize = 480;

/// Reads the XWD file in which Xvfb keeps its screen. The pixels come last.
fn screen(folder: &Path) -> Picture {
    let file = std::fs::read(folder.join("Xvfb_screen0")).unwrap();
    let pixels = file[file.len() - SIDE * SIDE * 4..].as_chunks().0.iter();
    Picture {
        width: SIDE,
        pixels: pixels
            .map(|&[blue, green, red, _]| [red, green, blue])
            .collect(),
    }
}

#[test]
fn it_opens_follows_the_keys_and_quits() {
    let folder = tempfile::tempdir().unwrap();
    let mut xvfb = Command::new("Xvfb");
    xvfb.args([
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-nocursor",
        "-noreset",
        "-screen",
        "0",
        &format!("{SIDE}x{SIDE}x24"),
        "-fbdir",
    ]);
    let mut server = Running::start(xvfb.arg(folder.path()).stdout(Stdio::piped()));
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let display = format!(":{number}");
    let xdotool = |words: &str| {
        stdout_of(
            Command::new("xdotool")
                .env("DISPLAY", &display)
                .args(words.split(' ')),
        )
    };

    let mut simulator = Running::start(
        hedgerow()
            .env("DISPLAY", &display)
            .args(["sim", "--scale", "2"]),
    );
    let ground = Picture::simulated("tft", 1, "").pixels[0];
    eventually("the window opens", || {
        (screen(folder.path()).pixels[0] == ground).then_some(())
    });

    // Held for long enough to repeat, which would leave the test card at once.
    xdotool("key Up keydown Return");
    let test_card = Picture::simulated("tft", 1, "up,select");
    eventually("it shows the test card", || {
        (screen(folder.path()).shrunk(2) == test_card).then_some(())
    });

    for _ in 0..100 {
        std::thread::sleep(std::time::Duration::from_millis(15));
        assert!(
            screen(folder.path()).shrunk(2) == test_card,
            "Select repeated"
        );
    }

    xdotool("keyup Return key Escape");
    assert!(eventually("it quits", || simulator.0.try_wait().unwrap()).success());
}
