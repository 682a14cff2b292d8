//! A board's firmware: building it, measuring it, starting it in QEMU and decoding its log.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use defmt_decoder::{DecodeError, Table};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind, elf::SHF_ALLOC};

use crate::{repository, stdout_of};

/// A release build of one binary of an Arm board.
pub struct Image {
    /// The ELF file.
    pub path: PathBuf,
    elf: Vec<u8>,
}

impl Image {
    /// Builds `binary` in `firmware/boards/<board>`, with `HEDGEROW_SEED` set to any `seed`.
    pub fn build(board: &str, binary: &str, seed: Option<u64>) -> Self {
        let target = repository().join("target/boards");
        fs::create_dir_all(&target).unwrap();
        // Builds with different seeds write the same file, so each takes a copy under a lock.
        let lock = File::create(target.join("image.lock")).unwrap();
        lock.lock().unwrap();

        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(repository().join("firmware/boards").join(board));
        cargo
            .args([
                "build",
                "--release",
                "--locked",
                "--bin",
                binary,
                "--target-dir",
            ])
            .arg(&target);
        // These would override the board's own configuration.
        for variable in [
            "RUSTFLAGS",
            "CARGO_ENCODED_RUSTFLAGS",
            "DEFMT_LOG",
            "HEDGEROW_SEED",
        ] {
            cargo.env_remove(variable);
        }
        stdout_of(cargo.envs(seed.map(|seed| ("HEDGEROW_SEED", seed.to_string()))));

        let elf = Self::built(binary).elf;
        let path = target.join(seed.map_or(format!("{binary}.elf"), |seed| {
            format!("{binary}-seed-{seed}.elf")
        }));
        if fs::read(&path).ok().as_ref() != Some(&elf) {
            fs::write(&path, &elf).unwrap();
        }
        Self { path, elf }
    }

    /// The image of that name, as it was built last.
    pub fn built(binary: &str) -> Self {
        let triple = match binary {
            "pico2" => "thumbv8m.main-none-eabihf",
            _ => "thumbv6m-none-eabi",
        };
        let path = repository().join(format!("target/boards/{triple}/release/{binary}"));
        let elf = fs::read(&path).unwrap();
        Self { path, elf }
    }

    /// A command that runs the image on QEMU's `machine`, with its log on standard output.
    pub fn qemu(&self, machine: &str) -> Command {
        let mut qemu = Command::new("qemu-system-arm");
        qemu.args(["-machine", machine, "-display", "none", "-nodefaults"]);
        qemu.args(["-semihosting-config", "enable=on,target=native", "-kernel"])
            .arg(&self.path);
        qemu
    }

    /// The messages in a defmt log, as far as it is whole, each after any level: `info: ready`.
    pub fn decode_log(&self, bytes: &[u8]) -> Vec<String> {
        let table = Table::parse(&self.elf)
            .unwrap()
            .expect("the image should use defmt");
        let mut decoder = table.new_stream_decoder();
        decoder.received(bytes);
        let lines = std::iter::from_fn(|| match decoder.decode() {
            Ok(frame) => Some(match frame.level() {
                Some(level) => format!("{}: {}", level.as_str(), frame.display_message()),
                None => frame.display_message().to_string(),
            }),
            Err(DecodeError::UnexpectedEof) => None,
            Err(error) => panic!("the log is damaged: {error}"),
        });
        lines.collect()
    }

    /// The address of a symbol.
    pub fn address_of(&self, name: &str) -> u64 {
        self.parsed()
            .symbol_by_name(name)
            .unwrap_or_else(|| panic!("no symbol {name}"))
            .address()
    }

    /// Bytes of flash: code, constants and the first values of statics.
    pub fn flash_bytes(&self) -> u64 {
        self.bytes_in(|kind| kind != SectionKind::UninitializedData)
    }

    /// Bytes of RAM that statics take.
    pub fn static_ram_bytes(&self) -> u64 {
        self.bytes_in(|kind| matches!(kind, SectionKind::Data | SectionKind::UninitializedData))
    }

    fn bytes_in(&self, counts: impl Fn(SectionKind) -> bool) -> u64 {
        let is_loaded = |flags| matches!(flags, SectionFlags::Elf { sh_flags } if sh_flags & u64::from(SHF_ALLOC) != 0);
        let file = self.parsed();
        let sections = file
            .sections()
            .filter(|section| is_loaded(section.flags()) && counts(section.kind()));
        sections.map(|section| section.size()).sum()
    }

    fn parsed(&self) -> object::File<'_> {
        object::File::parse(&self.elf[..]).unwrap()
    }
}
