//! Config files: lines of `key = value`, whose keys and values are those of the flags.

mod write;

use std::collections::BTreeMap;
use std::error::Error as _;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches};

use super::Order;
use super::settings::{MAX_COUNT, Settings, switch};
use crate::feedback::Feedback;
use crate::formats::{Line, Lines};
pub use write::{Flag, write};

/// These bound the stack, and the work that files which include each other many times can cause.
const MAX_DEPTH: usize = 32;
const MAX_INCLUDES: usize = 1000;
/// The options whose values can hold a `#`. For the others it starts a comment even inside quotes,
/// which a spreadsheet puts round a value and its comment together.
const TEXT_OPTIONS: [&str; 9] = [
    "name", "chapter", "text", "font", "mask", "output", "out-dir", "include", "config",
];
/// Setting one of these clears the others.
const OUTLINES: [&str; 3] = ["mask", "shape", "text"];
const QUOTES: [[char; 2]; 3] = [['"', '"'], ['\'', '\''], ['“', '”']];

/// Where a config and its includes come from.
pub trait Files {
    fn open(&self, path: &Path) -> Result<Lines>;

    /// A path that is the same for every name of the file.
    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

impl<F: Fn(&Path) -> Result<Lines>> Files for F {
    fn open(&self, path: &Path) -> Result<Lines> {
        self(path)
    }
}

/// The orders in the config at `path`.
pub fn read(path: &Path, files: &dyn Files, feedback: &dyn Feedback) -> Result<Vec<Order>> {
    let command = Settings::command()
        .no_binary_name(true)
        .disable_help_flag(true);
    let mut reader = Reader {
        files,
        feedback,
        command,
        values: BTreeMap::new(),
        nest: Vec::new(),
        includes: 0,
        orders: Vec::new(),
        first_unused: None,
    };
    reader.read(path, files.open(path)?)?;
    if reader.orders.is_empty() {
        reader.order(path.display().to_string())?;
    }
    if let Some(origin) = reader.first_unused {
        feedback.warning(&format_args!(
            "{origin}: no `generate` follows, so the settings from here on are unused"
        ));
    }
    Ok(reader.orders)
}

/// Why a value was refused.
pub fn cause(error: &clap::Error) -> String {
    match (error.source(), error.get(ContextKind::ValidValue)) {
        (Some(cause), _) => cause.to_string(),
        (None, Some(names)) => format!("expected one of {names}"),
        (None, None) => error.kind().to_string(),
    }
}

struct Reader<'a> {
    files: &'a dyn Files,
    feedback: &'a dyn Feedback,
    command: clap::Command,
    /// For each option that is set, its `--option=value` and where that was written.
    values: BTreeMap<String, (OsString, String)>,
    /// The files that are being read, outermost first.
    nest: Vec<PathBuf>,
    includes: usize,
    orders: Vec<Order>,
    /// Where the first setting since the last order was written.
    first_unused: Option<String>,
}

impl Reader<'_> {
    fn read(&mut self, path: &Path, mut lines: Lines) -> Result<()> {
        self.nest.push(self.files.canonical(path));
        let folder = path.parent().unwrap_or(Path::new(""));
        while let Some(line) = lines.next()? {
            let text = line.text.split('#').next().unwrap_or_default();
            // A spreadsheet pads its rows.
            let text = text.trim().trim_end_matches([',', ';']);
            if text.is_empty() || text.starts_with(';') || text.starts_with("//") {
                continue;
            }
            let (key, value) = text
                .split_once(['=', ':'])
                .map_or((text, None), |(key, value)| (key.trim(), Some(value)));
            let option = self.option_for(key);
            let value = value.map(|value| {
                let holds_text = option
                    .as_deref()
                    .is_some_and(|option| TEXT_OPTIONS.contains(&option));
                let whole = quoted_text(line.text).filter(|_| holds_text);
                let is_colour = option
                    .as_deref()
                    .is_some_and(|option| option.ends_with("colour"));
                let code = colour_code(line.text).filter(|_| is_colour);
                whole.or(code).unwrap_or_else(|| unquoted(value))
            });
            match (option.as_deref(), value) {
                (Some("generate"), None) if self.orders.len() as u64 >= MAX_COUNT => {
                    return Err(
                        line.error(format_args!("this is past the limit of {MAX_COUNT} mazes"))
                    );
                }
                (Some("generate"), None) => self.order(origin(&line))?,
                (Some("generate"), Some(_)) => {
                    return Err(line.error("`generate` stands alone on its line"));
                }
                (Some("include" | "config"), Some(file)) => {
                    self.include(&line, &locate(folder, file))?
                }
                (Some(option), Some(value)) => self.set(&line, option, value, folder)?,
                (None, Some(_)) => self.pass_over(&line, key, true)?,
                (_, None) => match key
                    .split([' ', '\t', ',', ';'])
                    .next()
                    .and_then(|word| self.option_for(word))
                {
                    Some(option) => {
                        return Err(line.error(format_args!("expected `{option} = value`")));
                    }
                    None => self.pass_over(&line, key, false)?,
                },
            }
        }
        self.nest.pop();
        Ok(())
    }

    /// Each spelling of a key, with the option that it stands for.
    fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        let options = self
            .command
            .get_arguments()
            .filter_map(|arg| Some((arg, arg.get_long()?)));
        let spellings = options.flat_map(|(arg, long)| {
            arg.get_all_aliases()
                .into_iter()
                .flatten()
                .chain([long])
                .map(move |spelling| (spelling, long))
        });
        spellings.chain(["html", "include", "config", "generate"].map(|key| (key, key)))
    }

    fn option_for(&self, key: &str) -> Option<String> {
        let key = folded(key);
        self.keys()
            .find(|(spelling, _)| folded(spelling) == key)
            .map(|(_, option)| option.to_owned())
    }

    /// Ignores a heading or another program's key, and refuses a slip in typing one of ours.
    fn pass_over(&self, line: &Line<'_>, key: &str, has_value: bool) -> Result<()> {
        let key: String = key.chars().take(40).collect();
        let likeness =
            |known: &str| (strsim::jaro_winkler(&folded(known), &folded(&key)) * 1000.0) as u32;
        let spellings = || self.keys().map(|(spelling, _)| spelling);
        let is_meant = |known: &&str| {
            has_value != (*known == "generate")
                && strsim::damerau_levenshtein(&folded(known), &folded(&key)) == 1
        };
        if let Some(meant) = spellings().find(is_meant) {
            return Err(line.error(format_args!(
                "unknown key {key:?}: write `{meant}`, or put `#` before the line"
            )));
        }
        let nearest = spellings()
            .max_by_key(|known| likeness(known))
            .unwrap_or_default();
        self.feedback.warning(&line.error(format_args!(
            "unknown key {key:?} is ignored; the nearest is `{nearest}`"
        )));
        Ok(())
    }

    fn set(&mut self, line: &Line<'_>, option: &str, value: &str, folder: &Path) -> Result<()> {
        let bad_value =
            |cause: String| line.error_at(value, format_args!("bad value for `{option}`: {cause}"));
        if value.contains(char::REPLACEMENT_CHARACTER) {
            return Err(bad_value(
                "some letters cannot be read: save the file as UTF-8".into(),
            ));
        }
        let comment = line.text.split_once('#').map_or("", |(_, comment)| comment);
        if ["name", "chapter", "text"].contains(&option)
            && !value.contains('#')
            && comment.starts_with(|c: char| c.is_ascii_digit())
        {
            self.feedback.warning(&line.error(format_args!(
                "`#` starts a comment: to keep it in the {option}, put the {option} in quotes"
            )));
        }
        let given: OsString = match option {
            "html" => {
                let is_html = !value.is_empty()
                    && switch(value).map_err(|cause| bad_value(cause.to_string()))?;
                let was_html = self
                    .values
                    .get("format")
                    .is_some_and(|(flag, _)| flag == "--format=html");
                return match (is_html, was_html) {
                    (true, _) => self.set(line, "format", "html", folder),
                    (false, true) => self.set(line, "format", "", folder),
                    (false, false) => Ok(()),
                };
            }
            _ if value.is_empty() => {
                self.values.remove(option);
                return Ok(());
            }
            "mask" | "font" => locate(folder, value).into(),
            "output" | "out-dir" => locate(Path::new(""), value).into(),
            "grid" | "algorithm" | "format" => value.to_lowercase().replace(['_', ' '], "-").into(),
            _ => value.into(),
        };
        let mut flag = OsString::from(format!("--{option}="));
        flag.push(given);
        self.command
            .try_get_matches_from_mut([&flag])
            .map_err(|error| bad_value(cause(&error)))?;
        if OUTLINES.contains(&option) {
            self.values
                .retain(|other, _| !OUTLINES.contains(&other.as_str()));
        }
        self.first_unused.get_or_insert_with(|| origin(line));
        self.values.insert(option.to_owned(), (flag, origin(line)));
        Ok(())
    }

    fn include(&mut self, line: &Line<'_>, path: &Path) -> Result<()> {
        self.includes += 1;
        if self.nest.contains(&self.files.canonical(path)) {
            return Err(line.error(format_args!(
                "include loop: {} is already being read",
                path.display()
            )));
        }
        if self.nest.len() > MAX_DEPTH || self.includes > MAX_INCLUDES {
            return Err(line.error(format_args!(
                "this is past the limit of {MAX_INCLUDES} includes, {MAX_DEPTH} deep"
            )));
        }
        let lines = self
            .files
            .open(path)
            .map_err(|error| line.error(format_args!("{error:#}")))?;
        self.read(path, lines)
    }

    fn order(&mut self, origin: String) -> Result<()> {
        let matches = self
            .command
            .try_get_matches_from_mut(self.values.values().map(|(flag, _)| flag));
        let settings = matches.and_then(|matches| Settings::from_arg_matches(&matches));
        let settings = settings.map_err(|error| anyhow!("{origin}: {}", error.kind()))?;
        let origins = self
            .values
            .iter()
            .map(|(option, (_, origin))| (option.clone(), origin.clone()));
        self.first_unused = None;
        self.orders.push(Order {
            settings,
            origins: origins.chain([(String::new(), origin)]).collect(),
        });
        Ok(())
    }
}

fn origin(line: &Line<'_>) -> String {
    format!("{}, line {}", line.name, line.number)
}

/// A key without what does not count: case, `-`, `_`, spaces and quotes.
fn folded(key: &str) -> String {
    key.chars()
        .filter(|c| !"-_ \"'".contains(*c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// What a line has in quotes after its key, if only padding or a comment follows them.
fn quoted_text(line: &str) -> Option<&str> {
    let value = line.split_once(['=', ':'])?.1.trim_start();
    QUOTES.into_iter().find_map(|[open, close]| {
        let rest = value.strip_prefix(open)?;
        rest.match_indices(close).find_map(|(end, quote)| {
            let is_padding = |c: char| c.is_whitespace() || c == ',' || c == ';';
            let after = rest[end + quote.len()..].trim_start_matches(is_padding);
            (after.is_empty() || after.starts_with('#')).then_some(&rest[..end])
        })
    })
}

/// A colour such as `#1f6fd0` after a line's key, whose `#` starts no comment.
fn colour_code(line: &str) -> Option<&str> {
    let value = line.split_once(['=', ':'])?.1.trim_start();
    let digits = value
        .trim_start_matches(QUOTES.map(|[open, _]| open))
        .strip_prefix('#')?;
    digits
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .filter(|code| !code.is_empty())
}

fn unquoted(value: &str) -> &str {
    let value = value.trim();
    // A comment may have taken the closing quote with it.
    let inside = |[open, close]: [char; 2]| {
        let rest = value.strip_prefix(open)?;
        rest.strip_suffix(close)
            .or((!rest.contains(close)).then_some(rest))
    };
    QUOTES.into_iter().find_map(inside).unwrap_or(value)
}

/// A file that a config in `folder` names, with either kind of slash.
fn locate(folder: &Path, file: &str) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn orders(files: &[(&str, &str)]) -> Result<Vec<String>> {
        let open = |path: &Path| {
            let (name, text) = files
                .iter()
                .find(|(name, _)| Path::new(name) == path)
                .ok_or(anyhow!("no such file"))?;
            Ok(Lines::new(name, Cursor::new(text.to_string())))
        };
        Ok(
            read(Path::new(files[0].0), &open, &crate::feedback::Silent)?
                .iter()
                .map(|order| format!("{:?}", order.settings))
                .collect(),
        )
    }

    fn flags(flags: &str) -> String {
        format!(
            "{:?}",
            <Settings as clap::Parser>::parse_from(flags.split(' '))
        )
    }

    #[test]
    fn keys_and_values_are_the_flags_however_spelled() {
        let config = "My mazes\nStroke_Width: 2,5\r\nEND = [3, 4] # here\nalgorithm = 'Hunt and Kill'\nseed=\"0 # fixed\"\n,,\nsolution=TRUE,,";
        let expected = flags(
            "generate --stroke-width 2.5 --goal 3,4 --algorithm hunt-and-kill --seed 0 --solution",
        );
        assert_eq!(orders(&[("a", config)]).unwrap(), [expected]);
    }

    #[test]
    fn a_hash_starts_a_comment_except_in_quoted_text() {
        for (line, expected) in [
            ("name = \"Maze#1\"", "--name Maze#1"),
            ("title: 'Ann's#1' # Ann's \"first\"", "--name Ann's#1"),
            ("name = “#1”,,", "--name #1"),
            ("name = \"a\" # \"b\"", "--name a"),
            ("name = \"a# never closed", "--name a"),
            ("name = Maze #1", "--name Maze"),
            ("output = \"c#/#1.svg\"# here", "--output c#/#1.svg"),
            ("include = '#b'", "--mask #m"),
        ] {
            let read = orders(&[("a", line), ("#b", "mask = '#m'")]).unwrap();
            assert_eq!(read, [flags(&format!("generate {expected}"))], "{line}");
        }
    }

    #[test]
    fn each_generate_takes_the_settings_so_far() {
        let files = [
            (
                "d/a",
                "include = e\\b\nhtml = 1\ngenerate\nhtml = no\nrows =\nGENERATE\nrows = 9",
            ),
            ("d/e/b", "rows = 3\nmask = m"),
        ];
        let expected = [
            flags("generate --rows 3 --mask d/e/m --format html"),
            flags("generate --mask d/e/m"),
        ];
        assert_eq!(orders(&files).unwrap(), expected);
    }

    #[test]
    fn includes_nest_32_deep() {
        let nested = |depth: usize| {
            let text = |nth| {
                if nth < depth {
                    format!("include = {}", nth + 1)
                } else {
                    "rows = 3".into()
                }
            };
            let files: Vec<_> = (0..=depth)
                .map(|nth| (nth.to_string(), text(nth)))
                .collect();
            orders(
                &files
                    .iter()
                    .map(|(name, text)| (&name[..], &text[..]))
                    .collect::<Vec<_>>(),
            )
        };
        assert_eq!(nested(32).unwrap(), [flags("generate --rows 3")]);
        assert!(nested(33).unwrap_err().to_string().contains("32 deep"));
    }

    #[test]
    fn faults_name_their_line_and_the_valid_range() {
        for (config, expected) in [
            (
                "\ndifficulty = 7",
                "a, line 2, column 14: bad value for `difficulty`: expected a number from 0 to 1",
            ),
            (
                "rows = 0",
                "expected a whole number from 1 to the limit of 65535",
            ),
            (
                "grid = round",
                "expected one of square, hex, triangle, polar",
            ),
            ("html = maybe", "line 1, column 8: bad value for `html`"),
            ("rows 5", "a, line 1: expected `rows = value`"),
            (
                "colums = 5",
                "a, line 1: unknown key \"colums\": write `columns`",
            ),
            ("genreate", "write `generate`"),
            ("include = c", "a, line 1: no such file"),
            (
                "include = b",
                "b, line 1: include loop: a is already being read",
            ),
        ] {
            let message = orders(&[("a", config), ("b", "include = a")])
                .unwrap_err()
                .to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
