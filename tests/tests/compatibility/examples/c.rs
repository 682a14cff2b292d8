//! Its C, with today's header and library.

use test_support::Block;

use crate::breaks::{judge, outcome_of};
use crate::release;

/// What the loop in docs/c.md leaves to its reader: a robot, here on a floor with no inner walls.
const ROBOT: &str = "#include <stdbool.h>
static int moves, x, y, heading;
static bool wall(int turn) {
  const bool edges[] = {y == 15, x == 15, y == 0, x == 0};
  return edges[(heading + turn) % 4];
}
static bool wall_left(void) { return wall(3); }
static bool wall_ahead(void) { return wall(0); }
static bool wall_right(void) { return wall(1); }
static void turn_clockwise(int quarters) { heading = (heading + quarters) % 4; }
static bool drive_one_cell(void) {
  x += (heading == 1) - (heading == 3), y += (heading == 0) - (heading == 2);
  return ++moves;
}
void explore(void);
int main(void) { explore(); return moves < 14; }
";

#[test]
fn c_examples_compile_and_run() {
    let desk = release::desk();
    desk.run(r#"cd "$REPO"/core/c; cargo build --release --locked --target-dir "$REPO"/target/c"#);
    let run = |source: &str| {
        desk.write("example.c", source);
        outcome_of(&desk.try_run(
            r#"cc -std=c99 -Wall -Werror -Wno-deprecated-declarations -Wl,--gc-sections -I "$REPO"/core/c/include \
            example.c "$REPO"/target/c/release/libhedgerow.a && timeout 60 ./a.out"#,
        ))
    };
    let mut cases = Vec::new();
    for file in release::files(&["core/c/examples"], ".c") {
        cases.push((file.clone(), run(&release::read(&file))));
    }
    for page in release::pages() {
        for block in Block::all_in(&release::read(&page)) {
            if block.language == "c" {
                cases.push((
                    format!("{page}:{}", block.line),
                    run(&format!("{ROBOT}{}", block.code)),
                ));
            }
        }
    }
    judge("c", cases);
}
