//! Finding a place where one corridor goes under another.

use super::NARROWEST;
use crate::scan::bitmap::Bitmap;

/// The `views` are of the same ink, with its rows and columns swapped.
pub fn is_woven(views: [&Bitmap; 2]) -> bool {
    let views = views.map(Probe);
    views
        .into_iter()
        .find_map(Probe::find_bridge)
        .is_some_and(|bridge| {
            let [[tips, lines], [more_tips, more_lines]] =
                views.map(|view| view.count_tips(bridge));
            // The lines round a weave's corridors have no loose ends. Those that there are belong to labels.
            tips + more_tips <= 4 + (lines + more_lines) / 16
        })
}

/// The measures of a bridge, in pixels.
#[derive(Clone, Copy)]
struct Bridge {
    width: isize,
    rail: isize,
}

type Point = [isize; 2];

#[derive(Clone, Copy)]
struct Probe<'a>(&'a Bitmap);

impl Probe<'_> {
    /// How many pixels, from `from` on, are ink or are not, up to `most`.
    fn run(self, is_ink: bool, [x, y]: Point, [right, down]: Point, most: isize) -> isize {
        let is_alike = |&nth: &isize| {
            self.0
                .has([x + nth * right, y + nth * down].map(|at| at as usize))
                == is_ink
        };
        (0..most).take_while(is_alike).count() as isize
    }

    /// The first and the last pixel of the floor in a row.
    fn floor(self, point: Point, most: isize) -> [isize; 2] {
        [-1, 1].map(|way| point[0] + way * (self.run(false, point, [way, 0], most) - 1))
    }

    /// A place where a corridor that runs down the page goes under one that runs across.
    fn find_bridge(self) -> Option<Bridge> {
        (0..self.0.height).find_map(|y| {
            let mut left = None;
            self.0.runs(y).find_map(|run| {
                let x = (left.replace(run.end)? + run.start) / 2;
                (self.0.has([x, y + 1])).then(|| self.bridge_below([x as isize, y as isize]))?
            })
        })
    }

    /// The loose ends of the lines that run down the page and are as thin as a rail, and their length in corridors' widths.
    fn count_tips(self, Bridge { width, rail }: Bridge) -> [isize; 2] {
        let (mut tips, mut length) = (0, 0);
        for y in 0..self.0.height {
            for run in self.0.runs(y).filter(|run| run.len() as isize <= rail + 1) {
                let (x, y, span) = (run.start as isize, y as isize, run.len() as isize);
                let is_a_tip = |&way: &isize| {
                    self.run(false, [x - 1, y + way], [1, 0], span + 2) == span + 2
                        && self.run(true, [x + span / 2, y], [0, -way], width / 3) == width / 3
                        // A ragged corner is none.
                        && [x - 2 - rail, x + span + 1 + rail].iter().all(|&beside| {
                            self.run(false, [beside, y], [0, -way], width / 3) == width / 3
                        })
                };
                tips += [-1, 1].iter().filter(|way| is_a_tip(way)).count() as isize;
                length += 1;
            }
        }
        [tips, length / width]
    }

    /// `end` is the last pixel of a corridor, before the rail.
    fn bridge_below(self, end @ [x, y]: Point) -> Option<Bridge> {
        let sides = self.floor([x, y - 1], self.0.width as isize / 6);
        let width = sides[1] - sides[0] + 1;
        let rail = self.run(true, [x, y + 1], [0, 1], width);
        let deck = self.run(false, [x, y + 1 + rail], [0, 1], 2 * width);
        let far_rail = self.run(true, [x, y + 1 + rail + deck], [0, 1], width);
        let (beyond, slack) = ([x, y + 1 + rail + deck + far_rail], 1 + width / 8);
        if width < NARROWEST || 2 * rail.max(far_rail) > width || (deck - width).abs() > 2 * slack {
            return None;
        }
        let far_sides = self.floor([x, beyond[1] + 1], width);
        let span = self.floor([x, y + 1 + rail + deck / 2], 2 * width);
        let crosses = (0..2).all(|nth| {
            (far_sides[nth] - sides[nth]).abs() <= slack
                && (span[nth] - sides[nth]).abs() > rail + width / 2
        });
        // Thin walls have all that too. Only a weave has a hedge beside each mouth of the tunnel.
        let corners = [(end, -1), (beyond, 1)].map(|([_, y], down)| {
            [(sides[0] - 1, -1), (sides[1] + 1, 1)].map(|(x, right)| {
                // A row away from the rail, whose edge may be ragged.
                let y = y + down * (1 + width / 16);
                let wall = self.run(true, [x, y], [right, 0], width);
                let gap = self.run(false, [x + right * wall, y], [right, down], width);
                (wall, gap)
            })
        });
        let corners = corners.as_flattened();
        let is_solid =
            |&(wall, _): &(isize, isize)| 2 * wall >= 5 * rail.max(far_rail) && 5 * wall >= width;
        let is_hollow = |&(_, gap): &(isize, isize)| {
            3 * gap < 2 * width && (gap - corners[0].1).abs() <= 1 + width / 12
        };
        let are_straight = [(y + 1, rail), (beyond[1] - far_rail, far_rail)]
            .iter()
            .all(|&(top, rail)| {
                let has_ink = |x| (top..top + rail).any(|y| self.run(true, [x, y], [1, 0], 1) == 1);
                (sides[0]..=sides[1]).all(has_ink)
            });
        let has_hedges = corners.iter().all(is_solid) || corners.iter().all(is_hollow);
        (crosses && are_straight && has_hedges).then_some(Bridge { width, rail })
    }
}
