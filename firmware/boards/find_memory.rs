//! The build script of each Arm board. It lets the linker find the board's `memory.x`.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // Only a copy here is found before the one that `sh1106` brings, which is for another chip.
    let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::copy("memory.x", Path::new(&folder).join("memory.x"))?;
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}
