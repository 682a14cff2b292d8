//! The HTML page in headless Chromium, which `$CHROMIUM` may name.

use test_support::{Desk, Picture};

const PATH_COLOUR: [u8; 3] = [0xf0, 0x8c, 0x1a];

#[test]
fn the_toggle_shows_and_hides_the_solution() {
    let desk = Desk::default();
    for (flag, clicks, is_shown) in [
        ("", 0, false),
        ("", 1, true),
        ("--solution", 0, true),
        ("--solution", 1, false),
    ] {
        let page = desk.run(&format!("hedgerow generate --seed 1 --format html {flag}"));
        desk.write(
            "page.html",
            page + &"<script>document.querySelector('label').click()</script>".repeat(clicks),
        );
        desk.chromium("page.html", "--screenshot=page.png");
        let picture = Picture::open(&desk.path("page.png"));
        assert_eq!(
            picture.pixels.contains(&PATH_COLOUR),
            is_shown,
            "{flag} with {clicks} clicks"
        );
    }
}

#[test]
fn a_title_runs_no_script() {
    let desk = Desk::default();
    desk.run("hedgerow generate --name '</title></svg><script>document.documentElement.remove()</script>' -o page.html");
    let document = desk.chromium("page.html", "--dump-dom");
    assert!(
        document.contains("<h1>&lt;/title&gt;&lt;/svg&gt;&lt;script&gt;")
            && !document.contains("<script")
    );
}

#[test]
fn a_tall_maze_prints_on_one_page() {
    let desk = Desk::default();
    desk.run("hedgerow generate --columns 30 --rows 90 -o page.html");
    desk.chromium("page.html", "--print-to-pdf=page.pdf");
    assert_eq!(desk.run("grep -a -c '/Type /Page$' page.pdf"), "1\n");
}
