//! What Play says.

use hedgerow_core::Grid;

use super::Choice;
use super::card::{Card, Room};
use crate::app::context::{Context, Mode};
use crate::app::layout::Layout;
use crate::app::status::Status;
use crate::game::{Lesson, Plan, State, World};
use crate::paint::{Line, Sprite};

/// A picture, and the full and the brief wording.
fn lesson(lesson: Lesson) -> (Option<Sprite>, [&'static str; 2]) {
    match lesson {
        Lesson::Exit => (Some(Sprite::Flag), ["Reach the flag", "Reach it"]),
        Lesson::Running => (None, ["Hold to run on", "Hold to run"]),
        Lesson::Gems => (Some(Sprite::Gem), ["Get every gem", "Get all"]),
        Lesson::Hexagons => (None, ["Dots? Pick a side", "Pick a dot"]),
        Lesson::Locks => (Some(Sprite::Key), ["Key opens lock", "Unlocks"]),
        Lesson::Spiders => (Some(Sprite::Spider), ["Pass it asleep", "It naps"]),
        Lesson::Triangles => (None, ["Zigzag: just hold", "Just hold"]),
        Lesson::Mud => (Some(Sprite::Mud), ["Mud slows you", "Slow mud"]),
        Lesson::Rings => (None, ["Reach the middle", "Go inward"]),
        Lesson::Darkness => (Some(Sprite::Moon), ["Explore to see", "Explore"]),
        Lesson::TwoLocks => (Some(Sprite::Lock), ["A key per lock", "Two keys"]),
        Lesson::MoreSpiders => (Some(Sprite::Spider), ["All nap as one", "All nap"]),
        Lesson::Bridges => (None, ["Go under bridges", "Go under"]),
        Lesson::Floors => (Some(Sprite::Stairs), ["Push at a wall", "Push wall"]),
        Lesson::Seam => (None, ["The sides meet", "Sides meet"]),
        Lesson::Endless => (Some(Sprite::Star), ["Endless play", "Endless"]),
    }
}

fn wording([full, brief]: [&'static str; 2], context: &Context) -> &'static str {
    if Room::of(context).is_narrow {
        brief
    } else {
        full
    }
}

fn prompt_to_start(line: &mut Line, is_choosing: bool, context: &Context) {
    if is_choosing {
        let start = line.text(context.manner.start);
        start.text(wording([" to start", ": go"], context));
    } else {
        line.text(wording(["   Get ready   ", "Get ready"], context));
    }
}

pub fn prompt_for_more(line: &mut Line, context: &Context) {
    let more = line.text(context.manner.more);
    more.text(wording([" for more", ": more"], context));
}

fn star(line: &mut Line, is_earned: bool) -> &mut Line {
    line.sprite(if is_earned {
        Sprite::Star
    } else {
        Sprite::NoStar
    })
}

/// The card before a level. While it `is_choosing`, arrows show where other levels lie.
pub fn level(plan: &Plan, is_choosing: bool, context: &Context) -> Card {
    let (mut card, progress) = (Card::default(), &context.progress);
    let [title, news, record, prompt] = &mut card.lines;
    let arrow = |is_shown: bool, arrow| if is_choosing && is_shown { arrow } else { "  " };
    title
        .text(arrow(plan.number > 0, "< "))
        .text(wording(["Level ", "Lv "], context))
        .number(plan.number.saturating_add(1))
        .text(arrow(plan.number < progress.levels_won(), " >"));
    if let Some((sprite, text)) = plan.lesson().map(lesson) {
        if let Some(sprite) = sprite {
            news.sprite(sprite).text(" ");
        }
        news.text(wording(text, context));
    } else {
        for (sprite, count) in [
            (Sprite::Gem, 1),
            (Sprite::Lock, plan.locks),
            (Sprite::Spider, plan.spiders),
            (Sprite::Mud, plan.has_mud.into()),
            (Sprite::Moon, plan.is_dark.into()),
        ] {
            let count = if Room::of(context).is_narrow {
                count.min(1)
            } else {
                count
            };
            (0..count).for_each(|_| _ = news.sprite(sprite));
        }
    }
    let best = progress.best(plan.number);
    (0..3).for_each(|nth| _ = star(record, nth < best.stars));
    if best.stars > 0 && is_choosing {
        match Room::of(context).is_narrow {
            true => record.text(" ").number(best.tenths / 10).text("s"),
            false => record.text(" ").seconds(best.tenths),
        };
    }
    prompt_to_start(prompt, is_choosing, context);
    card
}

pub fn pause(choice: Choice) -> Card {
    let mut card = Card {
        choice: Some(choice as usize),
        is_list: true,
        ..Card::default()
    };
    for (line, name) in card
        .lines
        .iter_mut()
        .zip(["Resume", "Hint +5s", "Restart", "Quit"])
    {
        line.text(name);
    }
    card
}

/// Says what each star was for.
pub fn outcome(world: &World, context: &Context) -> Card {
    let mut card = Card {
        is_list: world.score.state == State::Won,
        ..Card::default()
    };
    if !card.is_list {
        card.lines[0].text("Caught!");
        return card;
    }
    for (line, is_earned) in card.lines.iter_mut().zip(world.stars()) {
        star(line, is_earned).text(" ");
    }
    let [exit, thorough, quick, prompt] = &mut card.lines;
    exit.text(wording(["Out in ", ""], context))
        .seconds(world.score.tenths());
    thorough.text(if world.gems > 0 {
        "Every gem"
    } else {
        "No hint"
    });
    quick.text("Par ").number(world.par_seconds).text("s");
    prompt_for_more(prompt, context);
    card
}

pub fn card_status(holds_prompt: bool, is_choosing: bool, context: &Context) -> Status {
    let mut status = Status::new("");
    if holds_prompt {
        prompt_to_start(&mut status.left, is_choosing, context);
        status.right.text(context.manner.back);
        if !status.fits(context.layout) {
            status.right = Line::default();
        }
        return status;
    }
    status.left.text(match context.mode {
        Mode::Interactive => context.manner.back,
        _ => "Play",
    });
    let stars = context.progress.stars();
    status.right.sprite(Sprite::Star).number(stars);
    status
}

/// Where all of it does not fit, the word "Level" goes first, then the number, and then the par.
pub fn status(world: &World, layout: Layout) -> Status {
    let mut status = Status::default();
    for left_out in 0..4 {
        status = Status::new(if left_out == 0 { "Level " } else { "L" });
        let Status { left, right } = &mut status;
        left.number(world.plan.number.saturating_add(1));
        if world.gems > 0 {
            left.text(" ");
            if left_out >= 2 {
                *left = Line::default();
            }
            left.sprite(Sprite::Gem).number(world.score.gems.into());
            left.text("/").number(world.gems.into());
        }
        (0..world.score.keys).for_each(|_| _ = left.sprite(Sprite::Key));
        if world.board.maze.grid().floors() > 1 {
            left.sprite(Sprite::Stairs).number(world.floor().into());
        }
        right.number(world.score.tenths() / 10);
        if left_out < 3 {
            right.text("/").number(world.par_seconds);
        }
        right.text("s");
        if status.fits(layout) {
            break;
        }
    }
    status
}
