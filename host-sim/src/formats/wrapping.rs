//! Taking off what source code, mail and word processors put round the rows of a maze.

use std::borrow::Cow;

use super::drawing::Ruling;
use super::symbols::{DASHES, SOLIDS};
use super::table::{MOST_LINES, is_headings};
use crate::fields;

type Lines<'a> = [Cow<'a, str>];

/// `body` as plain rows; `None` if it is that already.
pub fn unwrapped(body: &str) -> Option<String> {
    // The readers refuse such a file, so nothing is built for its lines.
    if body.lines().nth(MOST_LINES).is_some() {
        return None;
    }
    let mut lines: Vec<_> = body.lines().map(Cow::from).collect();
    // A table that was saved twice has two margins.
    for step in [
        strings,
        posts,
        labels,
        margin,
        margin,
        markup,
        remarks,
        look_alikes,
    ] {
        step(&mut lines);
    }
    let is_changed = lines.iter().any(|line| matches!(line, Cow::Owned(_)));
    is_changed.then(|| lines.join("\n") + "\n")
}

/// A string that spans lines, or that has `\n` between its rows.
fn strings(lines: &mut Lines<'_>) {
    for quotes in ["\"\"\"", "'''", "`"] {
        let mut is_open = false;
        let quoted = lines
            .iter_mut()
            .filter(|line| line.matches(quotes).count() == 1);
        for line in quoted {
            let (before, after) = line.split_once(quotes).unwrap_or_default();
            let row = if is_open { before } else { after };
            if row.trim().len() > 1 {
                *line = row.to_owned().into();
            }
            is_open = !is_open;
        }
    }
    let mut goes_on = false;
    for line in lines {
        let mut strings = line.split('"').skip(1).step_by(2);
        let is_last = goes_on && line.trim_start_matches([' ', '\t', '+']).starts_with('"');
        let string = strings.find(|string| is_last || string.contains("\\n"));
        goes_on = string.is_some_and(|string| string.ends_with("\\n"));
        if let Some(string) = string {
            let mut rows = string.trim_end_matches("\\n").replace("\\n", "\n");
            // The rest of the line may give the ends.
            if rows.contains('\n') {
                rows = format!("{rows}\n{}", line.replacen(string, "", 1));
            }
            *line = rows.into();
        }
    }
}

/// Puts posts in a drawing that has only walls. Read as tiles, it would have a gap at each of them.
fn posts(lines: &mut Lines<'_>) {
    let is_level = |line: &str| line.bytes().all(|symbol| b"- \t".contains(&symbol));
    let is_upright = |line: &str| line.contains('|') && line.is_ascii() && !line.contains('-');
    let begins = |pair: &[Cow<'_, str>]| {
        is_level(&pair[0]) && pair[0].matches('-').count() > 1 && is_upright(&pair[1])
    };
    let Some(top) = lines.windows(2).take(16).position(begins) else {
        return;
    };
    let pairs = lines[top + 1..].chunks_exact(2);
    let rows = pairs.take_while(|pair| is_upright(&pair[0]) && is_level(&pair[1]));
    let bars = rows.clone().flat_map(|pair| pair[0].match_indices('|'));
    let (ruling, rows) = (Ruling::through(bars.map(|(x, _)| x)), rows.count());
    let Some(ruling) = ruling.filter(|ruling| ruling.pitch > 1 && rows > 1) else {
        return;
    };
    for line in lines[top..=top + 2 * rows].iter_mut().step_by(2) {
        let post_or_own = |x| match line.as_bytes().get(x) {
            _ if ruling.has_wall_at(x) => '+',
            own => char::from(*own.unwrap_or(&b' ')),
        };
        let width = line.len().max(ruling.wall(ruling.cells) + 1);
        *line = (0..width).map(post_or_own).collect();
    }
}

/// Words beside a drawing in underscores. One that names an end becomes its mark.
fn labels(lines: &mut Lines<'_>) {
    let is_ink = |symbol| symbol == '_' || symbol == '|';
    if !lines
        .iter()
        .take(16)
        .any(|line| line.contains("|__") || line.contains("__|"))
    {
        return;
    }
    for line in lines.iter_mut().filter(|line| fields::has_word(line)) {
        let marked = super::labels::as_marks(line).into_owned();
        let Some((first, last)) = marked.find(is_ink).zip(marked.rfind(is_ink)) else {
            continue;
        };
        let (left, row, right) = (&marked[..first], &marked[first..=last], &marked[last + 1..]);
        let is_a_label = |side: &str| side.trim().chars().all(char::is_alphabetic);
        if row.len() > 4 && !fields::has_word(row) && is_a_label(left) && is_a_label(right) {
            let kept = |side: &str| match side.trim().chars().count() {
                1 => side.to_owned(),
                _ => " ".repeat(side.chars().count()),
            };
            *line = (kept(left) + row + &kept(right)).into();
        }
    }
}

/// The marks of a quotation, a comment or a list, or the rows' numbers with any ruler above them.
fn margin(lines: &mut Lines<'_>) {
    let margin = |line: &str| {
        let text = line.trim_start().trim_start_matches("Row ");
        let (label, row) = match text.strip_prefix('[') {
            Some(text) => text.split_once(",] ")?,
            None => text.split_once([' ', '\t', ',', ';'])?,
        };
        let number = label
            .trim_matches([':', '.', '|', ')', '"'])
            .parse::<u16>()
            .ok();
        let is_item = label == "-" && row.starts_with(['"', '\'']);
        let is_margin = number.is_some() || is_item || label == ">" || label == "//";
        is_margin.then(|| (number.map(u32::from), line.len() - row.len()))
    };
    let filled = (0..lines.len()).filter(|&nth| !fields::is_blank(&lines[nth]));
    let margins: Vec<_> = filled.map(|nth| (nth, margin(&lines[nth]))).collect();
    let follows = |(a, _): (Option<u32>, _), (b, _)| a.map(|a| a + 1) == b;
    for run in margins.chunk_by(|a, b| a.1.zip(b.1).is_some_and(|(a, b)| follows(a, b))) {
        let (first, Some((number @ (None | Some(..2)), _))) = run[0] else {
            continue;
        };
        let is_ruler = |line: &&Cow<'_, str>| {
            let is_digits = line.bytes().all(|byte| b" 0123456789".contains(&byte));
            let has_corner = line
                .trim_start_matches('"')
                .starts_with([',', ';', '\t', ' ']);
            has_corner && (is_headings(line) || is_digits && line.starts_with("  "))
        };
        let rulers = lines[..first]
            .iter()
            .rev()
            .take(2)
            .take_while(is_ruler)
            .count();
        let has_headings = rulers > 0 && is_headings(&lines[first - 1]);
        // 0, 1 and 2 could be tiles, and a few comments are no maze.
        if run.len() >= if has_headings { 2 } else { 4 }
            && (number.is_some() || 2 * run.len() > margins.len())
        {
            lines[first - rulers..first].fill(String::new().into());
            for &(nth, margin) in run {
                let row = &lines[nth][margin.map_or(0, |margin| margin.1)..];
                lines[nth] = row.replace("\"  \"", " ").replace(['"', '\''], "").into();
            }
        }
    }
}

/// Markdown's tables and LaTeX's matrices become CSV.
fn markup(lines: &mut Lines<'_>) {
    let is_rule = |line: &str| {
        line.starts_with('|')
            && line
                .trim_end()
                .trim_matches('|')
                .split('|')
                .all(|cell| cell.contains('-') && cell.trim_matches([' ', '-', ':']).is_empty())
    };
    let head = lines.iter().position(|line| line.starts_with(['|', '+']));
    let rule = head.map(|head| head + 1).filter(|&rule| {
        lines.get(rule).is_some_and(|line| is_rule(line)) && !lines[rule - 1].contains("--")
    });
    for (nth, line) in lines.iter_mut().enumerate() {
        if Some(nth) == rule {
            line.to_mut().clear();
        } else if let Some(cells) = line.trim().strip_prefix('|').filter(|_| rule.is_some()) {
            *line = cells
                .strip_suffix('|')
                .unwrap_or(cells)
                .replace('|', ",")
                .into();
        } else if line.contains(" & ") && line.contains(['0', '1']) && !fields::has_word(line) {
            *line = line.trim_end_matches([' ', '\\']).replace('&', ",").into();
        }
    }
}

/// A legend beside a row, and a shell's prompt below the last.
fn remarks(lines: &mut Lines<'_>) {
    for line in lines.iter_mut() {
        let row = line
            .split_once(" = ")
            .filter(|(_, meaning)| fields::has_word(meaning));
        if let Some((row, _)) = row.and_then(|(before, _)| before.rsplit_once("  "))
            && row.contains(|symbol| SOLIDS.contains(symbol) || symbol == '|')
            && !fields::has_word(row)
        {
            *line = row.trim_end().to_owned().into();
        }
    }
    if let [first, .., last] = &mut lines[..]
        && first.starts_with("$ ")
        && last.trim_end() == "$"
    {
        last.to_mut().clear();
    }
}

/// Other spellings of a drawing's posts and walls, of letters, and of a space beside emoji.
fn look_alikes(lines: &mut Lines<'_>) {
    const BARS: &str = "|¦I!";
    let start = |line: &str| line.trim_start().chars().next().unwrap_or(' ');
    let spelling = lines.windows(2).take(16).find_map(|pair| {
        let (post, bar) = (start(&pair[0]), pair[1].trim_end().chars().last()?);
        let is_top = "+o.:*#".contains(post)
            && pair[0].contains(|symbol| DASHES.contains(symbol))
            && pair[0].trim_end().ends_with(post)
            && pair[0]
                .chars()
                .all(|c| c == post || c == ' ' || DASHES.contains(c));
        (is_top && BARS.contains(bar) && !pair[1].contains(post)).then_some((post, bar))
    });
    let is_wide = |symbol: char| ('⬛'..='⬜').contains(&symbol) || symbol >= '\u{1f300}';
    let has_wide_walls = lines
        .iter()
        .take(16)
        .any(|line| !line.is_ascii() && line.chars().filter(|&symbol| is_wide(symbol)).count() > 4);
    let is_doubled = has_wide_walls
        && lines
            .iter()
            .all(|line| fields::has_word(line) || !line.trim_end().replace("  ", "").contains(' '));
    for line in lines {
        if line.is_ascii() && spelling.is_none() {
            continue;
        }
        let drawn = spelling.filter(|_| !fields::has_word(&line.replace('I', "")));
        let has_posts = drawn.is_some_and(|(post, _)| start(line) == post);
        let plain = |symbol: char| match (symbol, drawn) {
            (_, Some((post, _))) if has_posts && symbol == post && post != 'o' => '+',
            _ if has_posts && DASHES.contains(symbol) => '-',
            (_, Some((_, bar))) if symbol == bar => '|',
            ('！'..='～', _) => char::from((symbol as u32 - 0xfee0) as u8),
            _ => symbol,
        };
        if line.chars().any(|symbol| plain(symbol) != symbol) {
            *line = line.chars().map(plain).collect();
        }
        if is_doubled && line.contains("  ") {
            *line = line.replace("  ", " ").into();
        }
    }
}
