//! Settings as the command that a picture records.

use hedgerow_core::{AnyGrid, Graph, Grid, GridKind};

use super::settings::Settings;
use crate::formats::decimal;

/// The command line that draws the same picture.
pub fn of(settings: &Settings, grid: AnyGrid<'_>, seed: u64) -> String {
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let options = [
        ("grid", Some(grid.kind().to_string())),
        (
            "columns",
            (grid.kind() != GridKind::Polar).then(|| grid.columns().to_string()),
        ),
        ("rows", Some(grid.rows().to_string())),
        (
            "algorithm",
            Some(settings.algorithm.unwrap_or_default().to_string()),
        ),
        ("seed", Some(seed.to_string())),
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
            "mask",
            settings
                .mask
                .as_ref()
                .map(|path| quoted(&path.to_string_lossy())),
        ),
        ("width", settings.width.map(|pixels| pixels.to_string())),
        ("height", settings.height.map(|pixels| pixels.to_string())),
        (
            "stroke-width",
            settings.stroke_width.map(|pixels| pixels.to_string()),
        ),
        ("name", settings.name.as_deref().map(quoted)),
    ];
    let options = options
        .into_iter()
        .filter_map(|(option, value)| Some(format!(" --{option} {}", value?)));
    let switches = [
        (" --invert-mask", settings.invert_mask),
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
