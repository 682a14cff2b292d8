//! Small mazes, in the ways that people draw them.

use crate::formats::testing::{assert_alike, assert_refused};

#[test]
fn untidy_drawings_read_as_tidy_ones() {
    assert_alike(
        "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
        &[
            "```\no---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n  0   1\n```\n",
            "Finals 1999\n\n  O---O---O \n\n  | s   * |\n  O---O   O\n  | g   * |  \n  O---O---O\nsolved in 3\n",
        ],
    );
}

#[test]
fn a_drawing_may_have_no_posts() {
    assert_alike(
        "+-+-+-+\n|   |S|\n+ + + +\n| |   |\n+ +-+-+\n|    G|\n+-+-+-+\n",
        &[
            "3 3\r\n - - - \r\n|. .|S|\r\n       \r\n|.|. .|\r\n   - - \r\n|. . F|\r\n - - - \r\n",
            " --- --- ---\n|       | S |\n\n|   |       |\n     --- ---\n|         G |\n --- --- ---\n",
            "-------\n|   |S|\n\n| |   |\n  -----\n|    G|\n-------\n",
        ],
    );
}

#[test]
fn faults_name_their_line_and_cell() {
    assert_refused(&[
        (
            "o---o   o\n|       |\no---o---o\n",
            "line 1: cell 1,0 has no north wall, which leaves the border open",
        ),
        (
            "o---o\n|\no   o\n|   |\no---o\n",
            "line 2: cell 0,1 has no east wall",
        ),
        (
            "o---o\n| ? |\no---o\n",
            "line 2, column 3: stray character '?'",
        ),
        (
            "o---o---o\n|    |  |\no---o---o\n",
            "line 2, column 6: stray character '|'",
        ),
        (
            "o---o\n|   |   |\no---o\n",
            "line 1: this line ends before the walls beside it do",
        ),
        (
            "o---o\n|   |\no   o\n|   |\n|   |\no---o\n",
            "line 5: a line of the drawing is missing or doubled",
        ),
        (
            "o---o---o\n| S   S |\no---o---o\n",
            "line 2: S marks a second start",
        ),
        (
            "o---o\n|   |\n",
            "line 2: the drawing ends without its bottom border",
        ),
    ]);
}

#[test]
fn every_style_of_drawing_gives_the_same_maze() {
    assert_alike(
        "+   +---+---+\n|       |   |\n+---+   +   +\n|           |\n+   +---+---+\n|            \n+---+---+---+\n",
        &[
            "Maze one\n  + +-+-+\n  |   | |\n  +-+ + +\n  |     |\n  + +-+-+\n  |\n  +-+-+-+\n",
            "+ A +---+---+\n| ·     |   |\n+---+   +   +\n|           |\n+   +---+---+\n|           B\n+---+---+---+\n",
            "+  +--+--+\n|     |  |\n|     |  |\n+--+  +  +\n|        |\n|        |\n+  +--+--+\n|\n|\n+--+--+--+\n",
            "+  ---+--+\n|     |  |\n+---  |  |\n|        |\n|  ------+\n|\n+---------\n",
            "   ___ \n|__ | |\n|  ___|\n|_____\n",
            ". ._._.\n|_. | |\n| ._._|\n|_._._.\n",
            "    __ __\n|__   |  |\n|   __ __|\n|__ __ __\n",
            "╷ ╶─┬─┐\n├─╴ ╵ │\n│ ╶───┘\n└─────╴\n",
            "╻╺┳┓\n┣╸╹┃\n┃╺━┛\n┗━━╸\n",
            "║   ════╦═══╗\n║ s     ║   ║\n╠════   ║   ║\n║           ║\n║   ════════╝\n║         e\n╚════════════\n",
        ],
    );
    assert_alike("+--+\n    \n+--+\n", &["+-+\n\n+-+\n"]);
    assert_alike(
        "+-+-+-+\n  |   |\n+ + + +\n|   |\n+-+-+-+\n",
        &[
            "╶─┬───┐\n╷ ╵ ╷ ╵\n└───┴─╴\n",
            "+--+--+--+\n > |     |\n:  :  :  :\n|   ^ |   \n+--+--+--+\n",
            "      +---+---+---+\nStart     | >   v |\n      +   +   +   +\n      |       |     End\n      +---+---+---+\n",
        ],
    );
    assert_refused(&[
        (
            " ___\n|S| |\n|___|\n",
            "line 2, column 2: a letter here hides",
        ),
        (
            "┌───┐\n│ ? │\n└───┘\n",
            "line 2, column 3: stray character '?'",
        ),
        (
            "┌─┬─┐\n├─┴─┤\n│   │\n",
            "line 3: the drawing ends without its bottom border",
        ),
    ]);
}

#[test]
fn words_beside_underscores_do_not_make_them_tiles() {
    assert_alike(
        "  _____\nS|__ | |\n |  ___|\n |_____|G\n",
        &["      _____Mine\nStart|__ | |\n     |  ___|\n     |_____| Exit\n"],
    );
    assert_refused(&[(
        "|__ | |\n|  ___|\n|_____|\n",
        "line 1, column 2: this seems to be a drawing",
    )]);
}
