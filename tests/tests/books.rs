//! Books, as Poppler reads them and as Chromium prints them.

use test_support::{Desk, Picture};

const BOOK: &str = "hedgerow generate --seed 1 --count 20 --level 1-10 --answers --page a4 --name 'Příliš Λαβύρινθος Ёж'";

fn pages(desk: &Desk, file: &str) -> Vec<String> {
    let text = desk.run(&format!("pdftotext -layout {file} -"));
    text.split_terminator('\x0c')
        .map(|page| page.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

/// The first and last column and row with ink on a page, in millimetres.
fn inked(desk: &Desk, file: &str, page: usize) -> [usize; 4] {
    desk.run(&format!(
        "pdftoppm -png -r 50.8 -f {page} -l {page} -singlefile {file} sheet"
    ));
    let Picture { width, pixels } = Picture::open(&desk.path("sheet.png"));
    let ink = || (0..pixels.len()).filter(|&at| pixels[at] != [255; 3]);
    let [across, down] = [|at, width| at % width, |at, width| at / width]
        .map(|place: fn(usize, usize) -> usize| ink().map(move |at| place(at, width) / 2));
    [
        across.clone().min(),
        across.max(),
        down.clone().min(),
        down.max(),
    ]
    .map(Option::unwrap)
}

#[test]
fn a_book_has_titles_page_numbers_margins_and_answers_in_both_formats() {
    let desk = Desk::default();
    desk.run(&format!("{BOOK} -o book.pdf; {BOOK} -o page.html"));
    desk.chromium(
        "page.html",
        "--no-pdf-header-footer --print-to-pdf=printed.pdf",
    );
    let book = pages(&desk, "book.pdf");
    assert_eq!(book.len(), 25);
    assert_eq!(book[6], "7. Příliš Λαβύρινθος Ёж Level 4 7");
    assert!(
        book[20].starts_with("Answers 1. ")
            && book[24].starts_with("17. ")
            && book[24].contains("Level 10 25")
    );
    assert_eq!(pages(&desk, "printed.pdf"), book);
    assert_eq!(
        desk.run("pdfimages -list book.pdf | wc -l"),
        "2\n",
        "only the list's heading"
    );
    for page in [1, 10, 20, 21] {
        let [left, right, top, bottom] = inked(&desk, "book.pdf", page);
        assert!(
            left.min(top) >= 14 && right <= 196 && bottom <= 283 && right - left > 150,
            "page {page}"
        );
        let printed = inked(&desk, "printed.pdf", page);
        assert!(
            [left, right, top, bottom]
                .iter()
                .zip(printed)
                .all(|(ours, theirs)| ours.abs_diff(theirs) <= 1),
            "page {page}"
        );
    }
}

#[test]
fn paper_mazes_to_a_page_and_cell_size_are_as_asked() {
    let desk = Desk::default();
    desk.run("hedgerow generate --count 9 --per-page 4 --page 6x9in -o small.pdf");
    assert!(
        desk.run("pdfinfo small.pdf").contains("432 x 648 pts")
            && pages(&desk, "small.pdf").len() == 3
    );
    assert!(pages(&desk, "small.pdf")[2].starts_with("Maze 9"));
    desk.run("hedgerow generate --columns 10 --rows 10 --cell-size 16mm --name '' -o exact.pdf");
    let [left, right, ..] = inked(&desk, "exact.pdf", 1);
    assert!((160..=162).contains(&(right - left)));
    desk.run("hedgerow generate --seed 1 --level 9 --braid 1 --cell-size 9mm --name \"$(seq 200 | xargs)\" -o loose.pdf");
    assert!(
        pages(&desk, "loose.pdf")[0].contains('…')
            && pages(&desk, "loose.pdf")[0].contains("Level 9")
    );
    desk.run("hedgerow generate --name Zoë --font /usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf -o serif.pdf");
    assert!(
        desk.run("pdffonts serif.pdf").contains("DejaVuSerif")
            && pages(&desk, "serif.pdf")[0].starts_with("Zoë")
    );
}

#[test]
fn five_hundred_pages_need_little_memory() {
    let peak = Desk::default().run("command time -f %M -o peak hedgerow generate --count 500 --columns 30 --rows 40 --answers -o book.pdf; cat peak");
    println!("500 pages: {peak} KiB");
    assert!(peak.trim().parse::<u32>().unwrap() < 20_000);
}
