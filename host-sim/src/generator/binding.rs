//! Binding the mazes of one job, or of several, into a book.

use std::collections::HashSet;
use std::io::Write;

use anyhow::{Result, anyhow};

use super::job::Writer;
use super::settings::Format;
use super::{Job, command_line};
use crate::feedback::Feedback;
use crate::picture::book::{Book, Entry, Part};

impl Job {
    /// Refuses to share a book with `first`, if it would give that another paper, gutter or font.
    pub fn check_against(&self, first: &Self) -> Result<()> {
        let [own, other] = [self, first].map(|job| job.order().layout());
        let differences = [
            ("page", own.paper != other.paper),
            ("gutter", own.gutter != other.gutter),
            ("font", self.settings().font != first.settings().font),
        ];
        match differences.into_iter().find(|&(_, differs)| differs) {
            Some((option, _)) => Err(self.order().blame(
                option,
                anyhow!("a book has one `{option}` throughout: set it before the first `generate`, or name another output"),
            )),
            None => Ok(()),
        }
    }
}

/// Makes one book of `jobs`, each with its first seed, and hands `deliver` a function that writes it.
pub fn bind(
    jobs: &[(&Job, u64)],
    feedback: &dyn Feedback,
    deliver: impl FnOnce(Writer<'_>) -> Result<()>,
) -> Result<()> {
    let Some(&(first, first_seed)) = jobs.first() else {
        return Ok(());
    };
    let count = |job: &Job| job.settings().count().unwrap_or(1);
    let total = jobs.iter().map(|(job, _)| count(job) as usize).sum();
    let (mut mazes, mut made) = (Vec::new(), HashSet::new());
    for &(job, first_seed) in jobs {
        let (settings, mut entries, mut skipped) = (job.settings(), Vec::new(), 0_u64);
        for nth in 0..count(job) {
            feedback.item(made.len() + 1, total);
            // Two parts with the same settings and seed would hold the same mazes.
            let (plan, recipe) = loop {
                let (plan, recipe) = job.plan(first_seed.wrapping_add(skipped), nth);
                if made.insert((
                    job.order().lay_out(plan.grid()?)?,
                    recipe,
                    settings.dungeon.is_some(),
                    job.order().is_contest(),
                )) {
                    break (plan, recipe);
                }
                skipped += 1;
            };
            let (puzzle, mut level) = job.make(plan, &recipe, feedback)?;
            let shows_level = settings.hide_level != Some(true);
            if level.is_none() && shows_level {
                let start = puzzle.required_start()?;
                let nearest = puzzle.map.shortest_path(start, &puzzle.goals)?.pop();
                level = puzzle
                    .rate(start, nearest.unwrap_or(start))?
                    .map(|rating| rating.level);
            }
            entries.push((puzzle, level.filter(|_| shows_level)));
        }
        mazes.push(entries);
    }
    let mut parts = Vec::new();
    for (&(job, _), mazes) in jobs.iter().zip(&mazes) {
        let settings = job.settings();
        parts.push(Part {
            name: settings.name.as_deref(),
            chapter: settings.chapter.as_deref(),
            entries: mazes
                .iter()
                .map(|&(ref puzzle, level)| Entry { puzzle, level })
                .collect(),
            layout: job.order().layout(),
            look: job.order().look(),
            shows_paths: settings.solution == Some(true),
            has_answers: settings.answers.unwrap_or(jobs.len() > 1),
        });
    }
    let command = (jobs.len() == 1).then(|| command_line::of_book(first.settings(), first_seed));
    let book = Book {
        command: command.as_deref(),
        font: first.font()?,
        parts,
    };
    deliver(&|out: &mut dyn Write| match first.format() {
        Format::Pdf => book.write_pdf(out),
        _ => book.write_html(out),
    })
}
