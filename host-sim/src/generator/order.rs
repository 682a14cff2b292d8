//! One set of settings, and what it asks of the core.

use std::collections::BTreeMap;

use anyhow::{Error, Result, anyhow};
use hedgerow_core::difficulty::Level;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{
    Algorithm, AnyGrid, Fraction, Graph, Grid, GridKind, Placement, Recipe, level, mouse,
};

use super::settings::{End, Format, Settings};
use super::{dungeon, sizing};
use crate::feedback::Feedback;
use crate::limits::{self, Layers};
use crate::picture::book::{Layout, Paper};
use crate::picture::{Look, Markers, Page, Size};
use crate::puzzle::{Coordinates, Opening};

/// The settings of the command line, or of one `generate` line of a config.
#[derive(Debug, Default)]
pub struct Order {
    pub settings: Settings,
    /// The file and line that set each option, and under "" those of the order itself.
    pub origins: BTreeMap<String, String>,
}

impl Order {
    /// `error`, placed at the line of the config that set `option`, if one did.
    pub fn blame(&self, option: &str, error: Error) -> Error {
        let origin = self.origins.get(option).or(self.origins.get(""));
        origin.cloned().into_iter().fold(error, Error::context)
    }

    pub fn is_contest(&self) -> bool {
        self.settings.contest == Some(true)
    }

    pub fn layers(&self) -> Layers {
        let settings = &self.settings;
        Layers {
            is_wrapped: settings.wrap == Some(true),
            weave: settings.weave.filter(|&share| share > Fraction::ZERO),
            floors: settings.floors.unwrap_or(1).into(),
        }
    }

    /// `grid`, with the seam, bridges and floors that are asked for.
    pub fn lay_out<'mask>(&self, grid: AnyGrid<'mask>) -> Result<AnyLayout<'mask>> {
        (self.layers().on(grid)).map_err(|(option, error)| self.blame(option, error))
    }

    /// Refuses what a contest's rules leave no room for.
    fn check_contest(&self, grid: AnyGrid<'_>) -> Result<()> {
        let settings = &self.settings;
        let ends = [
            ("start", settings.start.is_some()),
            ("goal", settings.goal.is_some()),
        ];
        if let Some(option) = self.shaping_option(grid, ends) {
            return Err(self.blame(
                option,
                anyhow!("--{option} does not go with --contest, whose rules settle it"),
            ));
        }
        let least = mouse::MIN_CONTEST_SIDE;
        if grid.columns().min(grid.rows()) < least {
            return Err(self.blame(
                "rows",
                anyhow!("a contest maze has at least {least} cells on each side"),
            ));
        }
        Ok(())
    }

    /// An option that is set, of `others` or of those that shape an ordinary maze.
    pub(super) fn shaping_option(
        &self,
        grid: AnyGrid<'_>,
        others: [(&'static str, bool); 2],
    ) -> Option<&'static str> {
        let settings = &self.settings;
        let shaping = [
            ("grid", grid.kind() != GridKind::Square),
            ("mask", settings.mask.is_some()),
            ("shape", settings.shape.is_some()),
            ("text", settings.text.is_some()),
            ("weave", self.layers().weave.is_some()),
            ("floors", self.layers().floors > 1),
            ("wrap", self.layers().is_wrapped),
            ("level", settings.level.is_some()),
            ("openings", settings.openings == Some(true)),
            ("difficulty", settings.difficulty.is_some()),
            ("rooms", settings.rooms.is_some_and(|rooms| rooms > 0)),
            (
                "braid",
                settings.braid.is_some_and(|share| share > Fraction::ZERO),
            ),
        ];
        let mut options = shaping.into_iter().chain(others);
        options.find_map(|(option, is_set)| is_set.then_some(option))
    }

    /// The grid of an order that has no mask.
    pub fn whole_grid(&self, level: Option<Level>, is_book: bool) -> Result<AnyGrid<'static>> {
        let Settings {
            grid,
            columns,
            rows,
            ..
        } = self.settings;
        let kind = grid.unwrap_or_default();
        let [columns, rows] = match level {
            _ if self.settings.dungeon.is_some() => [
                columns.unwrap_or(dungeon::SIZE[0]),
                rows.unwrap_or(dungeon::SIZE[1]),
            ]
            .map(u64::from),
            _ if self.is_contest() => {
                [columns.or(rows), rows.or(columns)].map(|side| side.unwrap_or(16).into())
            }
            Some(level) => {
                let has_pages = self.settings.page.is_some() || self.settings.per_page.is_some();
                let aspect = if has_pages {
                    self.layout().aspect()
                } else {
                    sizing::UPRIGHT
                };
                let floors = self.settings.floors.unwrap_or(1);
                let aspect = if is_book {
                    sizing::floor_aspect(aspect, floors)
                } else {
                    aspect
                };
                let cells = sizing::cells(level, floors);
                let sized = |rows| match sizing::for_cells(cells, kind, [columns, rows], aspect) {
                    [picked, rows] if self.layers().is_wrapped && columns.is_none() => {
                        let step = if kind == GridKind::Triangle { 2 } else { 1 };
                        [picked.max(5).next_multiple_of(step), rows]
                    }
                    size => size,
                };
                let fits = |&[columns, rows]: &[u64; 2]| {
                    let grid =
                        limits::grid(kind, columns, rows).and_then(|grid| self.lay_out(grid));
                    grid.is_ok_and(|grid| self.layout().check(grid).is_ok())
                };
                // Cells of a given size may leave room on the page for fewer.
                let may_shrink =
                    is_book && self.settings.cell_size.is_some() && columns.or(rows).is_none();
                let smaller = (2..sized(rows)[1] as u32)
                    .rev()
                    .map(|rows| sized(Some(rows)));
                [sized(rows)]
                    .into_iter()
                    .chain(smaller)
                    .take(if may_shrink { usize::MAX } else { 0 })
                    .find(fits)
                    .unwrap_or(sized(rows))
            }
            _ => [columns.unwrap_or(12).into(), rows.unwrap_or(8).into()],
        };
        limits::grid(kind, columns, rows).map_err(|error| self.blame("rows", error))
    }

    pub fn look(&self) -> Look {
        Look {
            markers: self.settings.markers.unwrap_or_default(),
            is_black: self.settings.black == Some(true),
            walls: self.settings.wall_colour,
            path: self.settings.path_colour,
            ..Look::default()
        }
    }

    pub(super) fn size(&self) -> Size {
        let Settings {
            width,
            height,
            cell_size: cell,
            stroke_width: stroke,
            openings,
            markers,
            ..
        } = self.settings;
        Size {
            width,
            height,
            cell,
            stroke,
            has_markers: markers != Some(Markers::None),
            has_outer_arrows: openings == Some(true) && markers == Some(Markers::Arrows),
        }
    }

    pub fn layout(&self) -> Layout {
        Layout {
            paper: self.settings.page.unwrap_or(Paper::A4),
            per_page: self.settings.per_page.unwrap_or(1) as usize,
            size: self.size(),
            gutter: self.settings.gutter.unwrap_or(0.0),
            has_heading: self.settings.chapter.is_some(),
        }
    }

    /// Where the maze lies in its picture, if `format` is a picture. Any other must suit the grid too.
    pub fn page(&self, grid: AnyLayout<'_>, format: Format) -> Result<Option<Page>> {
        if self.settings.dungeon.is_none() || !format.has_tiles() {
            let option = format.unheld_layer(grid).map_or("grid", |layer| layer.0);
            format
                .check(grid)
                .map_err(|error| self.blame(option, error))?;
        }
        if self.settings.is_book(format) {
            // The page is often set once for a whole book, so its line would not tell the block.
            let causes = ["mask", "text", "rows", "columns", "per-page"];
            let is_in_a_config = |option: &&str| {
                self.origins
                    .get(*option)
                    .is_some_and(|at| !at.starts_with("--"))
            };
            let cause = causes.into_iter().find(is_in_a_config).unwrap_or("page");
            let page = self.layout().check(grid);
            return page.map(Some).map_err(|error| self.blame(cause, error));
        }
        if let Some(option) = self.settings.book_option() {
            return Err(self.blame(
                option,
                anyhow!("--{option} is for a book: write a .pdf or .html file"),
            ));
        }
        let page = format
            .picture()
            .filter(|_| self.settings.kerf.is_none())
            .map(|format| Page::fit(grid, self.size(), format));
        page.transpose().map_err(|error| self.blame("width", error))
    }

    /// The recipe, with a seed of 0.
    pub fn recipe(
        &self,
        layout: AnyLayout<'_>,
        difficulty: Option<Fraction>,
        feedback: &dyn Feedback,
    ) -> Result<Recipe> {
        let grid = layout.flat();
        self.check_dungeon(grid)?;
        if self.is_contest() {
            self.check_contest(grid)?;
        }
        let settings = &self.settings;
        // A word is read from left to right.
        let is_word = settings.text.is_some()
            || (settings.join_mask == Some(true) && grid.extent().x > grid.extent().y);
        let at = |role, cell| {
            let floor = if role == "goal" {
                layout.floors() - 1
            } else {
                0
            };
            Placement::At(layout.on_floor(cell, floor))
        };
        let place = |role, end| match end {
            None if is_word => {
                let outermost = grid
                    .cells()
                    .min_by_key(|&cell| grid.center(cell).x * if role == "start" { 1 } else { -1 });
                Ok(outermost.map_or(Placement::Corner, |cell| at(role, cell)))
            }
            None => Ok(Placement::Corner),
            Some(End::Random) => Ok(Placement::Random),
            Some(End::Farthest) => Ok(Placement::Farthest),
            Some(End::Centre) => {
                let distance = |&cell: &_| {
                    let (here, whole) = (grid.center(cell), grid.extent());
                    i64::from(2 * here.x - whole.x).pow(2) + i64::from(2 * here.y - whole.y).pow(2)
                };
                Ok(grid
                    .cells()
                    .min_by_key(distance)
                    .map_or(Placement::Corner, |cell| at(role, cell)))
            }
            Some(End::At(place)) => {
                let cell = Coordinates::TOP_LEFT
                    .cell_on(role, place, layout)
                    .map_err(|error| self.blame(role, error))?;
                let is_the_hub = grid.kind().geometry().is_round && place.at[1] == 0;
                if settings.openings == Some(true)
                    && !is_the_hub
                    && Opening::beside(cell, layout, None).is_none()
                {
                    return Err(self.blame(
                        role,
                        anyhow!(
                            "--openings needs the {role} beside the outer wall, and {place} is not; to end in the middle, give --{role} centre"
                        ),
                    ));
                }
                Ok(Placement::At(cell))
            }
        };
        let mut recipe = Recipe::new(0)
            .with_algorithm(settings.algorithm.unwrap_or_default())
            .with_ends(
                place("start", settings.start)?,
                place("goal", settings.goal)?,
            )
            .with_rooms(settings.rooms.unwrap_or_default())
            .with_braid(settings.braid.unwrap_or_default());
        (recipe.difficulty, recipe.has_outer_ends) = (difficulty, settings.openings == Some(true));
        if settings.level.is_some() && settings.difficulty.is_some() {
            return Err(self.blame(
                "difficulty",
                anyhow!("give either --level or --difficulty, not both"),
            ));
        }
        if settings.black == Some(true) && settings.wall_colour.or(settings.path_colour).is_some() {
            return Err(self.blame("black", anyhow!("give either --black or colours, not both")));
        }
        if !recipe.algorithm.supports(&layout) {
            let error = hedgerow_core::Error::Unsupported(recipe.algorithm);
            if settings.level.is_none() || !layout.is_flat() {
                return Err(self.blame("algorithm", error.into()));
            }
            feedback.note(&format_args!(
                "{error}, so this level has the usual texture"
            ));
            recipe.algorithm = Algorithm::default();
        }
        if recipe.rooms > 0 {
            level::check_rooms(&layout, recipe.rooms)
                .map_err(|error| self.blame("rooms", error.into()))?;
        }
        Ok(recipe)
    }
}
