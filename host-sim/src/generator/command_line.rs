//! Settings as the command that a picture records.

use std::path::Path;

use clap::ValueEnum;
use hedgerow_core::difficulty::Level;
use hedgerow_core::{Algorithm, AnyGrid, Graph, Grid, GridKind, Recipe};

use super::settings::Settings;
use crate::formats::decimal;

/// The command line that draws one of the pictures again, with the size of `grid` if that is needed.
pub fn of_one(settings: &Settings, grid: Option<AnyGrid<'_>>, recipe: &Recipe) -> String {
    let settings = Settings {
        columns: grid
            .filter(|grid| grid.kind() != GridKind::Polar)
            .map(|grid| grid.columns().into()),
        rows: grid.map(|grid| grid.rows().into()),
        count: None,
        ..settings.clone()
    };
    let level = settings.level.and(recipe.difficulty).map(Level::nearest);
    of(&settings, level.map(|level| level.to_string()), recipe.seed)
}

/// The command line that makes a whole book again.
pub fn of_book(settings: &Settings, seed: u64) -> String {
    of(
        settings,
        settings.level.map(|levels| levels.to_string()),
        seed,
    )
}

fn of(settings: &Settings, level: Option<String>, seed: u64) -> String {
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let options = [
        ("grid", Some(settings.grid.unwrap_or_default().to_string())),
        ("columns", settings.columns.map(|count| count.to_string())),
        ("rows", settings.rows.map(|count| count.to_string())),
        (
            "algorithm",
            settings
                .algorithm
                .or((level.is_none() && settings.dungeon.is_none()).then(Algorithm::default))
                .map(|algorithm| algorithm.to_string()),
        ),
        ("level", level),
        ("dungeon", settings.dungeon.and_then(name_of)),
        (
            "corridor-width",
            settings.corridor_width.map(|tiles| tiles.to_string()),
        ),
        ("seed", Some(seed.to_string())),
        ("count", settings.count.map(|count| count.to_string())),
        ("start", settings.start.map(|end| end.to_string())),
        ("goal", settings.goal.map(|end| end.to_string())),
        (
            "difficulty",
            settings.difficulty.map(|share| decimal(share).to_string()),
        ),
        ("rooms", settings.rooms.map(|rooms| rooms.to_string())),
        (
            "braid",
            settings.braid.map(|share| decimal(share).to_string()),
        ),
        (
            "weave",
            settings.weave.map(|share| decimal(share).to_string()),
        ),
        ("floors", settings.floors.map(|count| count.to_string())),
        (
            "kerf",
            settings.kerf.map(|millimetres| format!("{millimetres}mm")),
        ),
        (
            "mask",
            settings
                .mask
                .as_deref()
                .map(|path| quoted(&bare_name(path))),
        ),
        ("shape", settings.shape.and_then(name_of)),
        ("text", settings.text.as_deref().map(quoted)),
        (
            "font",
            settings
                .font
                .as_deref()
                .map(|path| quoted(&bare_name(path))),
        ),
        (
            "wall-colour",
            settings.wall_colour.map(|colour| format!("{colour:06x}")),
        ),
        (
            "path-colour",
            settings.path_colour.map(|colour| format!("{colour:06x}")),
        ),
        ("chapter", settings.chapter.as_deref().map(quoted)),
        (
            "gutter",
            settings
                .gutter
                .map(|millimetres| format!("{millimetres}mm")),
        ),
        ("width", settings.width.map(|pixels| pixels.to_string())),
        ("height", settings.height.map(|pixels| pixels.to_string())),
        (
            "stroke-width",
            settings.stroke_width.map(|pixels| pixels.to_string()),
        ),
        (
            "cell-size",
            settings.cell_size.map(|length| length.to_string()),
        ),
        ("markers", settings.markers.and_then(name_of)),
        ("page", settings.page.map(|paper| paper.to_string())),
        ("per-page", settings.per_page.map(|count| count.to_string())),
        ("name", settings.name.as_deref().map(quoted)),
    ];
    let options = options
        .into_iter()
        .filter_map(|(option, value)| Some(format!(" --{option} {}", value?)));
    let switches = [
        (" --invert-mask", settings.invert_mask),
        (" --join-mask", settings.join_mask),
        (" --wrap", settings.wrap),
        (" --openings", settings.openings),
        (" --black", settings.black),
        (" --answers", settings.answers),
        (" --hide-level", settings.hide_level),
        (" --contest", settings.contest),
        (" --solution", settings.solution),
    ];
    let switches = switches
        .into_iter()
        .filter(|&(_, is_on)| is_on == Some(true))
        .map(|(flag, _)| flag.to_owned());
    format!(
        "hedgerow generate{}",
        options.chain(switches).collect::<String>()
    )
}

fn name_of(choice: impl ValueEnum) -> Option<String> {
    Some(choice.to_possible_value()?.get_name().into())
}

/// A file's name without its folders, which are no business of those who get the picture.
fn bare_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Otherwise it would be read as a flag.
    let folder = if name.starts_with('-') { "./" } else { "" };
    format!("{folder}{name}")
}
