//! `hedgerow sim` with no window and no terminal.

use std::fs::{self, File};

use hedgerow_firmware::save::Progress;
use test_support::{Picture, Solution, hedgerow, stdout_of};

#[test]
fn with_nowhere_to_run_it_prints_a_solved_maze() {
    let printed = stdout_of(hedgerow().args(["sim", "--seed", "3"]));
    assert!(printed.lines().count() > 8, "{printed}");
    assert_eq!(
        printed,
        stdout_of(hedgerow().args(["sim", "--seed", "3", "--terminal"]))
    );
    assert_ne!(printed, stdout_of(hedgerow().args(["sim", "--seed", "4"])));
    assert_eq!(
        stdout_of(&mut hedgerow()).lines().count(),
        printed.lines().count()
    );
}

#[test]
fn a_script_alone_prints_its_last_frame_the_same_on_every_run() {
    let run = |script| stdout_of(hedgerow().args(["sim", "--display", "oled", "--script", script]));
    let frame = run("select,wait:1500");
    assert_eq!(
        frame
            .lines()
            .map(|line| line.chars().count())
            .collect::<Vec<_>>(),
        [64; 16]
    );
    assert_eq!(frame, run("Select, wait:707, wait:793"));
    assert_ne!(frame, run("select,wait:1600"));
}

#[test]
fn a_recording_lasts_as_long_as_its_script_and_ends_in_the_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    let script = "down,down,select,wait:1220";
    let record = |name: &str| {
        let args = [
            "sim",
            "--display",
            "100x70",
            "--scale",
            "2",
            "--script",
            script,
            "--record",
            name,
        ];
        stdout_of(hedgerow().current_dir(folder.path()).args(args));
        fs::read(folder.path().join(name)).unwrap()
    };
    assert!(record("one.gif") == record("two.gif"));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options
        .read_info(File::open(folder.path().join("one.gif")).unwrap())
        .unwrap();
    let mut played = Picture {
        width: 200,
        pixels: vec![[0; 3]; 200 * 140],
    };
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let (left, top, width) = (
            usize::from(frame.left),
            usize::from(frame.top),
            usize::from(frame.width),
        );
        for (index, &[red, green, blue, _]) in frame.buffer.as_chunks().0.iter().enumerate() {
            played.pixels[(top + index / width) * played.width + left + index % width] =
                [red, green, blue];
        }
        delays.push(frame.delay);
    }
    assert!(
        delays.len() > 10 && (152..=160).contains(&delays.iter().sum::<u16>()),
        "{delays:?}"
    );
    played
        .shrunk(2)
        .assert_same(&Picture::simulated("100x70", 1, script), script);
}

#[test]
fn bad_options_exit_2_and_name_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (args, cause) in [
        ("--script up,jump", "step 2 is `jump`"),
        ("--script wait:9999999", "one hour"),
        ("--display 0x64", "from 1x1 to 4096x4096"),
        ("--display vga", "oled, grey, tft"),
        ("--display 4096x64 --scale 2 --script up", "4096 pixels"),
        ("--script up --save missing/game.sav", "missing"),
        ("--save game.png --screenshot game.png", "is the saved game"),
        ("--screenshot frame.jpg", ".png"),
        ("--record missing/run.gif --script up", "missing"),
    ] {
        let output = hedgerow()
            .current_dir(folder.path())
            .arg("sim")
            .args(args.split(' '))
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{args}: {message}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

/// Wins the first level on the OLED.
fn first_win() -> String {
    let keys = Solution::of("generate --columns 9 --rows 4 --level 1 --seed 7").keys();
    format!("down,select,select,wait:2000,{},wait:400", keys.join(","))
}

#[test]
fn a_win_is_saved_and_the_next_run_goes_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sav");
    let run = |seed: &str, script: &str| {
        let args = [
            "sim",
            "--display",
            "oled",
            "--seed",
            seed,
            "--script",
            script,
            "--save",
        ];
        stdout_of(hedgerow().args(args).arg(&path))
    };
    let first_card = run("7", "down,select");
    assert!(!path.exists());
    run("7", &first_win());
    let progress = Progress::from_bytes(&fs::read(&path).unwrap()).unwrap();
    assert_eq!((progress.levels_won(), progress.stars()), (1, 3));
    assert_ne!(run("7", "down,select"), first_card);

    // The saved seed decides the mazes from then on.
    let second_level = "down,select,select,wait:2000";
    assert_eq!(run("7", second_level), run("8", second_level));
}

#[test]
fn a_file_that_is_not_a_whole_game_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sav");
    let whole = include_bytes!("../stored/game-v1.sav");
    let mut flipped = *whole;
    flipped[40] ^= 1;
    for (bytes, cause) in [
        (&flipped[..], "damaged"),
        (&whole[..100], "damaged"),
        (b"My shopping list", "not a saved game"),
    ] {
        fs::write(&path, bytes).unwrap();
        let args = [
            "sim",
            "--display",
            "oled",
            "--seed",
            "7",
            "--script",
            &first_win(),
            "--save",
        ];
        let output = hedgerow().args(args).arg(&path).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{message}"
        );
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

/// The test plays other simulators, one of which saves 36 levels just as this one wins its first.
#[cfg(target_os = "linux")]
#[test]
fn a_win_waits_for_another_simulators_save_and_is_added_to_it() {
    use test_support::{Desk, Running, eventually};

    let desk = Desk::default();
    let (path, lock_path) = (desk.path("game.sav"), desk.path(".hedgerow-lock-game.sav"));
    let take_lock = || {
        let lock = File::create_new(&lock_path).unwrap();
        lock.lock().unwrap();
        lock
    };
    let (first, script) = (take_lock(), first_win());
    let args = [
        "sim",
        "--display",
        "oled",
        "--seed",
        "7",
        "--script",
        &script,
        "--save",
    ];
    let mut sim = Running::start(
        hedgerow()
            .args(args)
            .arg(&path)
            .stdout(std::process::Stdio::null()),
    );
    let waiter = format!(" WRITE {} ", sim.0.id());
    let mut until_it_waits = || {
        eventually("the simulator waits for the lock", || {
            assert_eq!(sim.0.try_wait().unwrap(), None, "it did not wait its turn");
            let locks = fs::read_to_string("/proc/locks").unwrap();
            locks
                .lines()
                .any(|line| line.contains("->") && line.contains(&waiter))
                .then_some(())
        })
    };
    until_it_waits();
    fs::remove_file(&lock_path).unwrap();
    let second = take_lock();
    drop(first);
    until_it_waits();
    desk.write("game.sav", include_bytes!("../stored/game-v1.sav"));
    drop(second);

    assert!(sim.0.wait().unwrap().success());
    let progress = Progress::from_bytes(&fs::read(&path).unwrap()).unwrap();
    assert_eq!((progress.levels_won(), progress.stars()), (36, 108));
    assert_eq!(desk.files(), ["game.sav"]);
}
