//! Which of a picture's marks are its start and its goals.

use anyhow::{Result, bail};

use super::glyphs::Glyph;
use super::patches::Bounds;
use super::projection::distance;
use super::tones::Hue;
use crate::picture::Xy;

/// How many corridors away from its gap a mark may be.
pub const MOST_APART: f64 = 3.0;

pub const UNCLEAR: &str = "the coloured marks do not show one start and its goal";

pub struct Marks {
    pub spots: Vec<(Hue, Vec<Bounds>)>,
    pub glyphs: Vec<Glyph>,
}

impl Marks {
    pub fn middles(&self) -> impl Iterator<Item = Xy> {
        let spots = self.spots.iter().flat_map(|(_, spots)| spots);
        spots
            .chain(self.glyphs.iter().map(|glyph| &glyph.bounds))
            .map(|mark| mark.middle())
    }

    /// The ends that colours mark, or else glyphs. `leads_on` says whether an arrow in the maze
    /// points along its passage.
    pub fn ends(&self, ground: &Ground<'_>, leads_on: impl Fn(Xy, Xy) -> bool) -> Result<Marked> {
        let count: usize = self.spots.iter().map(|(_, spots)| spots.len()).sum();
        match ground.by_colour(&self.spots) {
            Ok(Marked { start: None, goals }) if goals.is_empty() => {
                Ok(ground.by_glyph(&self.glyphs, leads_on))
            }
            // Many spots round a maze with two gaps are its decoration.
            Err(_) if ground.gaps.len() == 2 && count > 2 => Ok(Marked::default()),
            marked => marked,
        }
    }
}

/// Where the start and the goals are.
#[derive(Default)]
pub struct Marked {
    pub start: Option<Xy>,
    pub goals: Vec<Xy>,
}

/// The maze that marks are placed in.
pub struct Ground<'a> {
    pub is_floor: &'a dyn Fn(Xy) -> bool,
    pub gaps: &'a [Xy],
    pub pitch: f64,
}

impl Ground<'_> {
    /// Where a mark is or, if that is outside, the gap that it stands at.
    fn place(&self, mark: Bounds) -> Option<Xy> {
        let middle = mark.middle();
        let nearest = self
            .gaps
            .iter()
            .copied()
            .min_by(|&a, &b| distance(a, middle).total_cmp(&distance(b, middle)));
        let gap =
            nearest.filter(|&gap| distance(gap, middle) <= MOST_APART * self.pitch + mark.extent());
        (self.is_floor)(middle).then_some(middle).or(gap)
    }

    /// The ends that spots of colour mark. Green, or else blue, starts; red is the goal.
    fn by_colour(&self, marks: &[(Hue, Vec<Bounds>)]) -> Result<Marked> {
        let placed = |(hue, spots): &(Hue, Vec<Bounds>)| {
            let mut places: Vec<Xy> = spots.iter().filter_map(|&spot| self.place(spot)).collect();
            places.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
            places.dedup();
            (!places.is_empty()).then_some((*hue, places))
        };
        // The letters of a word are one mark, and so are the parts of a spot that a line cuts.
        let one = |places: &[Xy]| {
            let is_together = places
                .iter()
                .all(|&place| distance(place, places[0]) < 0.9 * self.pitch);
            is_together.then_some(places[places.len() / 2])
        };
        let all = marks.iter().flat_map(|mark| &mark.1).copied();
        let is_one_mark = all
            .reduce(Bounds::with)
            .is_none_or(|all| all.extent() <= 2.0 * MOST_APART * self.pitch);
        let count = marks.iter().map(|mark| mark.1.len()).sum::<usize>();
        let marks: Vec<(Hue, Vec<Xy>)> = marks.iter().filter_map(placed).collect();
        let is_paired = marks.iter().any(|mark| mark.0 == Hue::Red) || marks.len() == 2;
        let (start, goals) = match &marks[..] {
            [] => (None, Vec::new()),
            [(_, places)] if places.len() == 2 && one(places).is_none() => {
                (Some(places[0]), vec![places[1]])
            }
            [(_, places)] if count == 2 && places.len() == 1 && !is_one_mark => {
                bail!("a coloured mark stands neither in the maze nor at a gap of its own")
            }
            [(Hue::Yellow, _)] => (None, Vec::new()),
            [(Hue::Red, goals)] if goals.len() <= 4 => (None, goals.clone()),
            [(_, starts)] if one(starts).is_some() => (one(starts), Vec::new()),
            [(_, starts), .., (_, goals)]
                if is_paired && one(starts).is_some_and(|start| !goals.contains(&start)) =>
            {
                (one(starts), goals.clone())
            }
            _ => bail!(UNCLEAR),
        };
        Ok(Marked { start, goals })
    }

    /// The ends that two glyphs mark.
    fn by_glyph(&self, glyphs: &[Glyph], leads_on: impl Fn(Xy, Xy) -> bool) -> Marked {
        let placed: Vec<(&Glyph, Xy)> = glyphs
            .iter()
            .filter_map(|glyph| Some((glyph, self.place(glyph.bounds)?)))
            .collect();
        let (&[a, b], 2) = (&placed[..], glyphs.len()) else {
            return Marked::default();
        };
        if a.1 == b.1 {
            return Marked::default();
        }
        let is_start = |(glyph, place): (&Glyph, Xy)| match (
            a.0.heading.and(b.0.heading).and(glyph.heading),
            glyph.bounds.middle(),
        ) {
            (Some(heading), middle) if middle == place => leads_on(place, heading),
            (Some(heading), middle) => {
                heading[0] * (place[0] - middle[0]) + heading[1] * (place[1] - middle[1]) > 0.0
            }
            (None, _) => 2.0 * glyph.likeness_to_s > a.0.likeness_to_s + b.0.likeness_to_s,
        };
        let [start, goal] = if is_start(b) && !is_start(a) {
            [b.1, a.1]
        } else {
            [a.1, b.1]
        };
        Marked {
            start: Some(start),
            goals: vec![goal],
        }
    }
}
