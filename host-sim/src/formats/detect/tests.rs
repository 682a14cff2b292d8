//! Files that could be taken for another format.

use super::*;

#[test]
fn formats_are_told_by_content() {
    for (file, format, above) in [
        ("2 2\n//\n\\/\n", Format::Garden, 0),
        ("2 2\n", Format::Garden, 0),
        ("2 2\n// start, goal\n1 1 2 2\n", Format::Matrix, 0),
        ("2024 finals\n2024-03-01\n\n3\n", Format::Matrix, 3),
        ("X,Y,N,E,S,W\n0,0,1,1,1,1\n", Format::Numbers, 0),
        ("2 3 1 1 2 3\n", Format::Matrix, 0),
        ("old maze\no---o\n", Format::Drawing, 1),
        ("16 x 16\n\n+--+\n", Format::Drawing, 2),
        ("2 2\nstart: 1 1\n", Format::Matrix, 0),
        ("Type Octile\n", Format::MovingAi, 0),
        ("####\n####\n2\n1 1 2 2\n00\n00\n", Format::Matrix, 2),
        ("1 1\n1 1\n1 1\n0\n", Format::Matrix, 0),
        ("2\n1 1 2 2\n{{1, 0},\n {0, 0}};\n", Format::Matrix, 0),
        ("0 0 1 0 1 1\n1 0 1 1 1 0\n", Format::Numbers, 0),
        (
            "1 0 1 1 1 1\n1 0 0 0 0 1\n1 1 1 0 1 1\n1 0 0 0 0 1\n1 1 1 1 0 1\n",
            Format::Grid,
            0,
        ),
        ("3 4\n1 0 1 1\n1 0 0 1\n1 1 0 1\n", Format::Grid, 1),
        ("3 4\n####\nS  G\n####\n", Format::Grid, 1),
        (
            "####\n# My maze\n####\n\n####\nS  G\n####\n",
            Format::Grid,
            4,
        ),
        ("{\"maze\": [[1, 0], [1, 0]]}", Format::Array, 0),
        ("Mine\n/\\\n\\/\n", Format::Slashes, 1),
        (" ___\n| | |\n|___|\n", Format::Underscores, 0),
        ("┌─┐\n└─┘\n", Format::Boxes, 0),
        (
            "+-----+--+\n|     |  |\n+  ---+  |\n|        |\n+--------+\n",
            Format::Boxes,
            0,
        ),
        ("\n {", Format::Json, 1),
        ("\x0e\x0a\x09", Format::Binary, 0),
    ] {
        assert_eq!(
            sniff("maze", file.as_bytes(), &Options::default()).unwrap(),
            (format, above),
            "{file:?}"
        );
    }
}

#[test]
fn a_named_format_settles_an_ambiguous_file() {
    let file = b"Tiny\n1 2 1 1 1 1\n00\n";
    assert_eq!(
        sniff("maze", file, &Options::default()).unwrap(),
        (Format::Numbers, 1)
    );
    assert_eq!(
        sniff(
            "maze",
            file,
            &Options {
                format: Some(Format::Matrix),
                ..Options::default()
            }
        )
        .unwrap(),
        (Format::Matrix, 1)
    );
}
