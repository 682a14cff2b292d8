//! Writing a config that the reader gives back as it was meant.

use anyhow::{Context, Result};

use super::{QUOTES, TEXT_OPTIONS, quoted_text};

/// An option, and its value unless it is a switch that is on.
pub type Flag = (String, Option<String>);

/// A config with one order for each block. It holds only what changes from one to the next.
pub fn write(blocks: &[Vec<Flag>]) -> Result<String> {
    let (mut text, mut before) = (String::new(), &[][..]);
    for block in blocks {
        let is_gone = |(option, _): &&Flag| block.iter().all(|(kept, _)| kept != option);
        for (option, _) in before.iter().filter(is_gone) {
            text += &format!("{option} =\n");
        }
        for (option, value) in block.iter().filter(|flag| !before.contains(flag)) {
            let value = value.as_deref().unwrap_or("yes");
            let line = if TEXT_OPTIONS.contains(&option.as_str()) {
                let lines = QUOTES.map(|[open, close]| format!("{option} = {open}{value}{close}"));
                (lines.into_iter()).find(|line| quoted_text(line) == Some(value))
            } else {
                Some(format!("{option} = {value}"))
            };
            let line =
                line.filter(|line| !line.contains(['\n', '\r', char::REPLACEMENT_CHARACTER]));
            text += &line.with_context(|| format!("--{option}: a config cannot hold {value:?}"))?;
            text += "\n";
        }
        text += "generate\n\n";
        before = block;
    }
    Ok(text)
}
