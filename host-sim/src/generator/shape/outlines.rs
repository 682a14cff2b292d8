//! The shapes of `--shape`, each drawn in a square of 100.

use anyhow::{Context, Result};
use tiny_skia::{FillRule, PathBuilder, Transform};

use crate::formats::mask::Mask;

const SIDE: u32 = 300;

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Heart,
    Star,
    Diamond,
    Ring,
    Moon,
    Flower,
    Tree,
    House,
    Rocket,
    Fish,
    Cat,
    Butterfly,
}

enum Part {
    Polygon(&'static [[i8; 2]]),
    /// The centre and the radius.
    Disc(i8, i8, i8),
    /// A disc that is cut out of the parts before it.
    Hole(i8, i8, i8),
}

impl Shape {
    #[rustfmt::skip] // A shape reads best in a few lines.
    fn parts(self) -> &'static [Part] {
        use Part::{Disc, Hole, Polygon};
        match self {
            Self::Circle => &[Disc(50, 50, 50)],
            Self::Heart => &[Disc(27, 30, 27), Disc(73, 30, 27), Polygon(&[[7, 48], [50, 25], [93, 48], [50, 96]])],
            Self::Star => &[Polygon(&[
                [50, 0], [65, 32], [100, 36], [74, 60], [81, 95], [50, 78], [19, 95], [26, 60], [0, 36], [35, 32],
            ])],
            Self::Diamond => &[Polygon(&[[50, 0], [92, 50], [50, 100], [8, 50]])],
            Self::Ring => &[Disc(50, 50, 50), Hole(50, 50, 19)],
            Self::Moon => &[Disc(50, 50, 50), Hole(84, 42, 39)],
            Self::Flower => &[
                Disc(50, 53, 27), Disc(50, 20, 19), Disc(81, 43, 19), Disc(69, 80, 19), Disc(31, 80, 19), Disc(19, 43, 19),
            ],
            Self::Tree => &[Polygon(&[
                [50, 0], [74, 30], [63, 30], [84, 57], [71, 57], [92, 84], [60, 84], [60, 100],
                [40, 100], [40, 84], [8, 84], [29, 57], [16, 57], [37, 30], [26, 30],
            ])],
            Self::House => &[Polygon(&[
                [50, 0], [68, 18], [68, 5], [82, 5], [82, 32], [100, 50], [86, 50], [86, 100], [60, 100], [60, 76],
                [40, 76], [40, 100], [14, 100], [14, 50], [0, 50],
            ])],
            Self::Rocket => &[
                Polygon(&[
                    [50, 0], [62, 11], [69, 27], [69, 60], [85, 78], [85, 100], [66, 87],
                    [34, 87], [15, 100], [15, 78], [31, 60], [31, 27], [38, 11],
                ]),
                Hole(50, 33, 7),
            ],
            Self::Fish => &[
                Polygon(&[
                    [0, 50], [10, 33], [24, 23], [40, 20], [56, 25], [74, 40], [100, 20], [93, 50],
                    [100, 80], [74, 60], [56, 75], [40, 80], [24, 77], [10, 67],
                ]),
                Hole(21, 43, 4),
            ],
            Self::Cat => &[
                Disc(50, 58, 42), Polygon(&[[8, 0], [44, 20], [56, 20], [92, 0], [92, 58], [8, 58]]),
                Hole(33, 52, 6), Hole(67, 52, 6), Hole(50, 72, 5),
            ],
            Self::Butterfly => &[
                Disc(22, 30, 22), Disc(78, 30, 22), Disc(27, 71, 17), Disc(73, 71, 17),
                Polygon(&[[22, 30], [50, 32], [78, 30], [73, 71], [50, 66], [27, 71]]),
            ],
        }
    }

    pub fn mask(self) -> Result<Mask> {
        let (mut kept, scale) = (vec![false; (SIDE * SIDE) as usize], SIDE as f32 / 100.0);
        for part in self.parts() {
            let path = match *part {
                Part::Disc(x, y, radius) | Part::Hole(x, y, radius) => {
                    PathBuilder::from_circle(x.into(), y.into(), radius.into())
                }
                Part::Polygon(corners) => {
                    let mut path = PathBuilder::new();
                    path.move_to(corners[0][0].into(), corners[0][1].into());
                    corners
                        .iter()
                        .for_each(|&[x, y]| path.line_to(x.into(), y.into()));
                    path.finish()
                }
            };
            let (mut pixels, path) = tiny_skia::Mask::new(SIDE, SIDE)
                .zip(path)
                .context("a shape has an empty part")?;
            pixels.fill_path(
                &path,
                FillRule::Winding,
                false,
                Transform::from_scale(scale, scale),
            );
            for (is_kept, _) in kept
                .iter_mut()
                .zip(pixels.data())
                .filter(|&(_, &pixel)| pixel > 0)
            {
                *is_kept = !matches!(part, Part::Hole(..));
            }
        }
        Mask::of_pixels(SIDE as usize, kept)
    }
}
