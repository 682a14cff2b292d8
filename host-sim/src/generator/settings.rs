//! The options of `generate`, which are also the keys of a config file.

use std::path::PathBuf;

use hedgerow_core::{Algorithm, Fraction, GridKind};

use super::dungeon::Dungeon;
use super::shape::outlines::Shape;
pub use super::values::{End, Seed, switch};
use super::values::{
    Levels, colour, depth, difficulty, end, fraction, gutter, kerf, levels, named, rooms, seed,
    side, thickness, whole_up_to, word,
};
pub use crate::formats::write::Format;
use crate::limits::{MAX_FLOORS, MAX_SIDE};
use crate::picture::book::Paper;
use crate::picture::theme::Colour;
use crate::picture::{Length, Markers};

/// The most mazes that one run writes.
pub const MAX_COUNT: u64 = 100_000;
const MAX_PER_PAGE: u64 = 100;
const MAX_CORRIDOR_WIDTH: u64 = 8;

#[derive(clap::Parser, Clone, Debug, Default)]
#[command(allow_negative_numbers = true)]
pub struct Settings {
    /// Cells across [default: 12, or the mask's width, or to suit the level]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_SIDE>)]
    pub columns: Option<u32>,

    /// Cells down, or rings of a polar grid [default: 8, or the mask's height]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_SIDE>)]
    pub rows: Option<u32>,

    /// The shape of the cells [default: square]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named(GridKind::ALL, GridKind::name))]
    pub grid: Option<GridKind>,

    /// How to carve, or the texture of a level [default: backtracker]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named(Algorithm::ALL, Algorithm::name))]
    pub algorithm: Option<Algorithm>,

    /// The same seed and settings give the same maze [default: random, and reported]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<Seed>,

    /// Where to begin, from 0,0 at the top left [default: the first cell]
    #[arg(long, value_name = "X,Y|centre|random|farthest", value_parser = end, allow_hyphen_values = true)]
    pub start: Option<End>,

    /// Where to end [default: the last cell]
    #[arg(long, alias = "end", value_name = "X,Y|centre|random|farthest", value_parser = end, allow_hyphen_values = true)]
    pub goal: Option<End>,

    /// How hard a person finds it, from 1 to 10; a range rises through the mazes of --count
    #[arg(long, value_name = "N|A-B", value_parser = levels)]
    pub level: Option<Levels>,

    /// The level on a finer scale: 0 is level 1, and 1 is level 10
    #[arg(long, value_name = "0..1", value_parser = difficulty)]
    pub difficulty: Option<Fraction>,

    /// Open this many rooms, which makes loops [default: 0]
    #[arg(long, value_name = "N", value_parser = rooms)]
    pub rooms: Option<u16>,

    /// The share of dead ends to remove, which makes loops [default: 0]
    #[arg(long, value_name = "0..1", value_parser = fraction)]
    pub braid: Option<Fraction>,

    /// How often passages go over and under each other, on squares [default: 0]
    #[arg(long, value_name = "0..1", value_parser = fraction)]
    pub weave: Option<Fraction>,

    /// Floors of this size, joined by stairs; an end may be X,Y,FLOOR [default: 1]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_FLOORS>)]
    pub floors: Option<u32>,

    /// Join the left and right edges, as on a tube
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub wrap: Option<bool>,

    /// Make the maze in this outline
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub shape: Option<Shape>,

    /// Make the maze in the letters of a word, to be solved from left to right
    #[arg(long, value_name = "WORD", value_parser = word, allow_hyphen_values = true)]
    pub text: Option<String>,

    /// Cut the grid to a shape of your own: the dots of a text drawing, or the light pixels of a picture
    #[arg(long, value_name = "FILE")]
    pub mask: Option<PathBuf>,

    /// Keep what the mask would leave out, as for a dark shape on white
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub invert_mask: Option<bool>,

    /// Bridge the separate pieces of the mask, as for a word
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub join_mask: Option<bool>,

    /// Make the entrance and the exit gaps in the outer wall
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub openings: Option<bool>,

    /// Follow the rules of a micromouse contest; the size is then 16 by 16 unless given
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub contest: Option<bool>,

    /// Dig a map of whole tiles, in place of a maze; the size is then 60 by 30 unless given
    #[arg(long, value_name = "KIND", ignore_case = true)]
    pub dungeon: Option<Dungeon>,

    /// The width of a dungeon's corridors and tunnels, in tiles [default: 1]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_CORRIDOR_WIDTH>)]
    pub corridor_width: Option<u32>,

    /// Draw the shortest path
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub solution: Option<bool>,

    /// Make N mazes, in numbered files or one book, with seeds that count up
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_COUNT>)]
    pub count: Option<u32>,

    /// The picture's width, in pixels, mm or in [default: to suit the maze]
    #[arg(long, value_name = "LENGTH", value_parser = side)]
    pub width: Option<Length>,

    /// The picture's height [default: to suit the maze]
    #[arg(long, value_name = "LENGTH", value_parser = side)]
    pub height: Option<Length>,

    /// The distance from one cell to the next, such as 8mm
    #[arg(long, value_name = "LENGTH", value_parser = thickness)]
    pub cell_size: Option<Length>,

    /// The thickness of walls [default: about a tenth of a cell]
    #[arg(long, visible_alias = "wall-thickness", value_name = "LENGTH", value_parser = thickness)]
    pub stroke_width: Option<Length>,

    /// How far the walls of an STL stand above its base [default: 0.6 of a cell, or 0.3 on a tube]
    #[arg(long, value_name = "LENGTH", value_parser = depth)]
    pub wall_height: Option<f64>,

    /// The thickness of an STL's base or tube [default: 2mm]
    #[arg(long, value_name = "LENGTH", value_parser = depth)]
    pub base_thickness: Option<f64>,

    /// The width that a cutter burns away; with it, an SVG holds outlines to cut, as a DXF does [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = kerf)]
    pub kerf: Option<f64>,

    /// How a picture shows the start and the goal [default: letters]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub markers: Option<Markers>,

    /// Draw in one ink
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub black: Option<bool>,

    /// The colour of walls and titles, such as navy or #1f6fd0
    #[arg(long, aliases = ["wall-color", "colour", "color"], value_name = "COLOUR", value_parser = colour)]
    pub wall_colour: Option<Colour>,

    /// The colour of the solution
    #[arg(long, alias = "path-color", value_name = "COLOUR", value_parser = colour)]
    pub path_colour: Option<Colour>,

    /// A TrueType or OpenType font, for a book's titles and for --text [default: DejaVu Sans]
    #[arg(long, value_name = "FILE")]
    pub font: Option<PathBuf>,

    /// The paper of a PDF or HTML book: a4, letter, or a size such as 6x9in [default: a4]
    #[arg(long, value_name = "PAPER")]
    pub page: Option<Paper>,

    /// Mazes on each page of a book [default: 1]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_PER_PAGE>)]
    pub per_page: Option<u32>,

    /// Put the answers at the back of a book
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub answers: Option<bool>,

    /// Begin a chapter of a book, which then has a title page and contents
    #[arg(long, value_name = "TITLE", allow_hyphen_values = true)]
    pub chapter: Option<String>,

    /// Widen the margin on the side of a book's binding, such as by 10mm
    #[arg(long, value_name = "LENGTH", value_parser = gutter)]
    pub gutter: Option<f64>,

    /// Leave the levels out of a book
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub hide_level: Option<bool>,

    /// The picture's title [default: Maze]
    #[arg(long, alias = "title", value_name = "TEXT", allow_hyphen_values = true)]
    pub name: Option<String>,

    /// What to write [default: by the extension of -o; else text on a terminal, or svg]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub format: Option<Format>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The folder for the output, made if it is missing
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
}

impl Settings {
    /// The number of mazes, if they are to be numbered. A range of levels has one of each.
    pub fn count(&self) -> Option<u32> {
        let levels = self.level.map(|levels| levels.each().count() as u32);
        self.count.or(levels.filter(|&count| count > 1))
    }

    /// The difficulty of each kind of maze that is asked for, in turn.
    pub fn difficulties(&self) -> Vec<Option<Fraction>> {
        self.level.map_or(vec![self.difficulty], |levels| {
            levels
                .each()
                .map(|level| Some(level.difficulty()))
                .collect()
        })
    }

    /// Whether all the mazes go in one file, on pages.
    pub fn is_book(&self, format: Format) -> bool {
        format == Format::Pdf || (format == Format::Html && self.book_option().is_some())
    }

    /// An option that is set, and that only a book has a use for.
    pub fn book_option(&self) -> Option<&'static str> {
        let options = [
            ("page", self.page.is_some()),
            ("per-page", self.per_page.is_some()),
            ("answers", self.answers == Some(true)),
            ("chapter", self.chapter.is_some()),
            ("gutter", self.gutter.is_some()),
            ("hide-level", self.hide_level == Some(true)),
            ("font", self.font.is_some() && self.text.is_none()),
        ];
        options
            .into_iter()
            .find_map(|(option, is_set)| is_set.then_some(option))
    }

    /// These flags, over the settings of a config `file`.
    pub fn over(self, mut file: Self) -> Self {
        // Scripts name files such as maze.maz for a config's own format, so only these replace it.
        let named = self.output.as_deref().and_then(Format::of);
        if named.is_some_and(|named| {
            named.picture().is_some()
                || matches!(
                    named,
                    Format::Pdf
                        | Format::Stl
                        | Format::Dxf
                        | Format::Text
                        | Format::Json
                        | Format::Packed
                        | Format::Micromouse
                )
        }) {
            file.format = None;
        }
        if self.output.is_some() {
            file.out_dir = None;
        }
        if self.level.is_some() || self.difficulty.is_some() {
            (file.level, file.difficulty) = (None, None);
        }
        if self.mask.is_some() || self.shape.is_some() || self.text.is_some() {
            (file.mask, file.shape, file.text) = (None, None, None);
        }
        if self.black == Some(true) {
            (file.wall_colour, file.path_colour) = (None, None);
        }
        if self.wall_colour.or(self.path_colour).is_some() {
            file.black = None;
        }
        macro_rules! merged {
            ($($field:ident)*) => { Self { $($field: self.$field.or(file.$field)),* } };
        }
        merged!(
            columns rows grid algorithm seed start goal difficulty rooms braid mask invert_mask
            level join_mask openings contest solution count width height cell_size markers black page per_page answers
            dungeon corridor_width stroke_width name format output out_dir
            shape text wall_colour path_colour font chapter gutter hide_level
            weave floors wrap wall_height base_thickness kerf
        )
    }
}
