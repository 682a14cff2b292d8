//! Every screen on each display, against the pictures in `tests/screens`.
//!
//! After a change to the look, run this with `UPDATE_SCREENS=1` and look at the new pictures.

use test_support::{Picture, Solution, repository};

const SEED: u64 = 7;

const SCREENS: [(&str, &str); 15] = [
    ("menu", "wait:7900"),
    ("watch-carving", "select,wait:2000"),
    ("watch-solved", "select,wait:9000"),
    ("watch-hex", "select,right,wait:6000"),
    ("watch-triangle", "select,right,right,wait:9200"),
    ("watch-polar", "select,right,right,right,wait:9200"),
    ("watch-weave", "select,right,right,right,right,wait:8900"),
    (
        "watch-floors",
        "select,right,right,right,right,right,wait:9200",
    ),
    (
        "watch-wrap",
        "select,right,right,right,right,right,right,wait:9900",
    ),
    ("play-card", "down,select"),
    ("garden", "down,down,select,wait:9000"),
    ("mouse-exploring", "up,up,select,wait:2000"),
    ("mouse-speed-run", "up,up,select,wait:MOUSE"),
    ("test-card", "up,select"),
    ("tour", "wait:22000"),
];

/// Levels of a finished game, by their number, and what is done in each.
const LEVELS: [(&str, usize, &str); 9] = [
    ("play-hint", 7, "select,down,select"),
    ("play-paused", 9, "select,down"),
    (
        "play-dark",
        20,
        "hold:down:900,hold:right:900,hold:down:900,hold:right:900,hold:up:900",
    ),
    ("play-triangle", 24, "hold:right:900"),
    ("play-polar", 32, "hold:right:900"),
    ("play-hex", 35, "hold:right:900,hold:down:900,wait:1300"),
    ("play-weave", 38, "hold:right:900,hold:down:900"),
    ("play-floors", 42, "hold:right:900,hold:down:900"),
    ("play-wrap", 47, "hold:right:900,hold:down:900"),
];

fn check(display: &str, name: &str, script: &str) {
    check_from(&[], display, name, script);
}

fn check_level(display: &str, (name, level, keys): (&str, usize, &str)) {
    let (saved, reached) = match level {
        ..=36 => (include_bytes!("../stored/game-v1.sav"), 37),
        _ => (include_bytes!("../screens/all-levels.sav"), 49),
    };
    let script = format!(
        "down,select,{}select,wait:5000,{keys}",
        "left,".repeat(reached - level)
    );
    check_from(saved, display, name, &script);
}

fn check_from(saved: &[u8], display: &str, name: &str, script: &str) {
    let picture = Picture::simulated_from(saved, display, SEED, script);
    let path = repository().join(format!("tests/screens/{display}-{name}.png"));
    if std::env::var_os("UPDATE_SCREENS").is_some() {
        picture.save(&path);
    }
    picture.assert_same(
        &Picture::open(&path),
        &format!("--display {display} --seed {SEED} --script {script}"),
    );
}

/// `first_level` is the size of Play's first maze; `mouse_ms` is when the mouse has raced.
fn check_display(display: &str, first_level: &str, mouse_ms: &str) {
    for (name, script) in SCREENS {
        check(display, name, &script.replace("MOUSE", mouse_ms));
    }
    let keys = Solution::of(&format!("generate {first_level} --level 1 --seed {SEED}")).keys();
    let game = format!("down,select,select,wait:2000,{},wait:400", keys.join(","));
    check(display, "play-won", &game);
    LEVELS
        .into_iter()
        .for_each(|level| check_level(display, level));
}

#[test]
fn other_shapes_of_display() {
    for display in [
        "128x32-mono",
        "135x240",
        "160x128",
        "239x239",
        "240x240-round",
    ] {
        check(display, "menu", "wait:7900");
        check_level(display, ("play", 16, "hold:right:900,hold:down:900"));
    }
    check(
        "240x240-round",
        "watch-polar",
        "select,right,right,right,wait:9200",
    );
    check("240x240-round", "test-card", "up,select");
    for display in ["128x32-mono", "72x40-mono", "240x240-round"] {
        check(display, "play-card", "down,select");
        check_level(display, ("play-paused", 9, "select,up"));
    }
    check("84x48", "watch-solved", "select,wait:9000");
}

#[test]
fn oled() {
    check_display("oled", "--columns 9 --rows 4", "8500");
}

#[test]
fn grey() {
    check_display("grey", "--columns 9 --rows 4", "8500");
}

#[test]
fn tft() {
    check_display("tft", "--columns 7 --rows 5", "10500");
}
