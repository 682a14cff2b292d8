//! What the release stored opens whole, and is written back in its own version. Nothing excuses a fault here.

use std::fs;

use hedgerow_core::mouse::Explorer;
use hedgerow_core::mouse::race::{Racer, Robot};
use hedgerow_firmware::save::Progress;
use serde_json::Value;

use crate::release;

#[test]
fn stored_files_open_whole() {
    for file in release::files(&["tests/stored"], "") {
        let bytes = fs::read(release::folder().join(&file)).unwrap();
        let (mut words, mut saved) = (vec![0; 1 << 14], vec![0; 1 << 14]);
        let again = match file.rsplit_once('.').unwrap() {
            (_, "sav") => Progress::from_bytes(&bytes)
                .expect(&file)
                .to_bytes()
                .to_vec(),
            (name, "bin") if name.contains("racer") => {
                let racer = Racer::restore(&bytes, Robot::HALF_SIZE, &mut words[..]).expect(&file);
                racer.save(&mut saved).unwrap().to_vec()
            }
            (_, "bin") => {
                let explorer = Explorer::restore(&bytes, &mut words[..]).expect(&file);
                explorer.save(&mut saved).unwrap().to_vec()
            }
            (name, "packed") => {
                assert_holds_the_maze_of(&file, &format!("{name}.json"));
                release::desk()
                    .try_run(&format!("hedgerow convert {file} --to packed"))
                    .stdout
            }
            (_, "uf2") => {
                let script = format!("hedgerow uf2 {file} --set bus=spi -o /dev/stdout");
                release::desk().try_run(&script).stdout
            }
            (_, "json") => {
                assert_holds_the_maze_of(&file, &file);
                continue;
            }
            // The configs with their masks, and the seed tables, have tests of their own.
            (_, "cfg" | "txt" | "tsv") => continue,
            _ => panic!("nothing here opens {file}"),
        };
        assert_eq!(again, bytes, "{file}");
    }
}

fn assert_holds_the_maze_of(file: &str, json: &str) {
    let stored: Value = serde_json::from_str(&release::read(json)).unwrap();
    let read = release::desk().json(&format!("hedgerow convert {file} --to json"));
    for member in [
        "version", "grid", "columns", "rows", "cells", "passages", "openings", "start", "goal",
    ] {
        assert_eq!(read[member], stored[member], "{member} of {file}");
    }
}

/// A key that was no longer known would give a warning.
#[test]
fn stored_configs_open_with_every_key() {
    for config in release::files(&["tests", "host-sim/examples"], ".cfg") {
        let messages = release::desk().run(&format!("hedgerow generate -c {config} 2>&1 > out"));
        assert!(!messages.contains("warning"), "{config}: {messages}");
    }
}
