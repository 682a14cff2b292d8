use embedded_graphics::image::ImageRaw;
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use hedgerow_core::sight::Visibility;
use hedgerow_core::{AnyGrid, GridKind, Recipe, Tiles, shortest_path};

use super::*;
use crate::area::{overlap, rect};
use crate::test_display::TestDisplay;

type TestMaze<'a> = Maze<AnyGrid<'a>, Vec<u8>>;

const STYLE: MazeStyle<Rgb888> = MazeStyle::new(Rgb888::WHITE)
    .with_path_color(Rgb888::YELLOW)
    .with_end_colors(Rgb888::GREEN, Rgb888::RED);
const DISPLAY: Size = Size::new(100, 80);

fn walled(grid: AnyGrid<'_>) -> TestMaze<'_> {
    Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap()
}

/// A carved maze and its solution.
fn solved(grid: AnyGrid<'_>) -> (TestMaze<'_>, Vec<Cell>) {
    let (mut maze, recipe) = (walled(grid), Recipe::new(3));
    let mut scratch = vec![0; grid.sizes().recipe_words(&recipe)];
    let built = recipe.build(&mut maze, &mut scratch).unwrap();
    let path = shortest_path(&maze, built.start, built.goal, &mut scratch)
        .unwrap()
        .unwrap()
        .collect();
    (maze, path)
}

fn drawing<'a>(
    maze: &'a TestMaze<'a>,
    path: &[Cell],
    area: Rectangle,
) -> MazeDrawing<'a, AnyGrid<'a>, Rgb888, std::vec::IntoIter<Cell>> {
    MazeDrawing::new(maze, area, STYLE)
        .with_start(path[0])
        .with_goal(path[path.len() - 1])
        .with_path(Vec::from(path))
}

fn mock<C: PixelColor>(drawing: impl Drawable<Color = C>) -> MockDisplay<C> {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    drawing.draw(&mut display).unwrap();
    display
}

#[test]
fn a_square_maze_with_its_start_goal_and_path() {
    let mut maze = walled(AnyGrid::new(GridKind::Square, 2, 2).unwrap());
    let path = [(0, 0), (1, 0), (1, 1), (0, 1)].map(Cell::from);
    path.windows(2)
        .for_each(|pair| maze.set_open(pair[0], pair[1], true).unwrap());
    mock(drawing(&maze, &path, rect(0, 0, 17, 17))).assert_pattern(&[
        "WWWWWWWWWWWWWWWWW",
        "W               W",
        "W               W",
        "W  GGGYYYYYYYY  W",
        "W  GGGYYYYYYYY  W",
        "W  GGGYYYYYYYY  W",
        "W          YYY  W",
        "W          YYY  W",
        "WWWWWWWWW  YYY  W",
        "W          YYY  W",
        "W   R      YYY  W",
        "W  RRRYYYYYYYY  W",
        "W RRRRRYYYYYYY  W",
        "W  RRRYYYYYYYY  W",
        "W   R           W",
        "W               W",
        "WWWWWWWWWWWWWWWWW",
    ]);
}

#[test]
fn a_masked_maze_is_walled_round_its_shape() {
    let grid = AnyGrid::new(GridKind::Square, 3, 2)
        .unwrap()
        .with_mask(&[0b111_010])
        .unwrap();
    let (maze, _) = solved(grid);
    let style = MazeStyle::new(BinaryColor::On).with_background(BinaryColor::Off);
    mock(MazeDrawing::new(&maze, rect(0, 0, 12, 7), style)).assert_pattern(&[
        "....####....", //
        "....#..#....",
        "....#..#....",
        ".####..####.",
        ".#........#.",
        ".#........#.",
        ".##########.",
    ]);
}

#[test]
fn hexagons_all_have_the_same_pixels() {
    let maze = walled(AnyGrid::new(GridKind::Hex, 2, 2).unwrap());
    mock(MazeDrawing::new(
        &maze,
        rect(0, 0, 16, 15),
        MazeStyle::new(BinaryColor::On),
    ))
    .assert_pattern(&[
        "   #     #      ",
        " ## ## ## ##    ",
        "#     #     #   ",
        "#     #     #   ",
        "#     #     #   ",
        "#     #     #   ",
        "#     #     #   ",
        " ## ## ## ## ## ",
        "   #     #     #",
        "   #     #     #",
        "   #     #     #",
        "   #     #     #",
        "   #     #     #",
        "    ## ## ## ## ",
        "      #     #   ",
    ]);
}

#[test]
fn every_grid_stays_in_its_area_and_clips_exactly() {
    let areas = [
        rect(0, 0, 100, 80),
        rect(7, 9, 41, 60),
        rect(-90, -70, 300, 300),
        rect(50, 40, 3, 2),
        rect(5, 5, 0, 0),
    ];
    for (&kind, side) in GridKind::ALL
        .iter()
        .flat_map(|kind| [1, 2, 5, 9, 33, 120].map(|side| (kind, side)))
    {
        let (maze, path) = solved(AnyGrid::new(kind, side, side).unwrap());
        for area in areas {
            let drawing = drawing(&maze, &path, area);
            let (mut whole, mut pieced) = (TestDisplay::new(DISPLAY), TestDisplay::new(DISPLAY));
            drawing.draw(&mut whole).unwrap();
            for piece in rect(0, 0, 8, 8).points() {
                drawing
                    .draw(&mut pieced.clipped(&rect(piece.x * 13, piece.y * 11, 13, 11)))
                    .unwrap();
            }
            assert!(whole.pixels == pieced.pixels, "{kind} {side} in {area:?}");
            let mut points = whole.bounding_box().points().zip(&whole.pixels);
            assert!(
                points.all(|(point, pixel)| pixel.is_none() || area.contains(point)),
                "{kind} {side} in {area:?}"
            );
            assert!(whole.pixels_sent > 0 || area.size.width < 41);
        }
    }
}

#[test]
fn cells_outside_the_grid_and_absurd_areas_do_no_harm() {
    let stray = [
        Cell::new(u16::MAX, 0),
        Cell::new(0, 0),
        Cell::new(9, 9),
        Cell::new(0, u16::MAX),
    ];
    for &kind in GridKind::ALL {
        let (maze, path) = solved(AnyGrid::new(kind, 3, 3).unwrap());
        let area = rect(0, 0, 64, 64);
        assert_eq!(
            mock(drawing(&maze, &stray, area)),
            mock(MazeDrawing::new(&maze, area, STYLE))
        );
        assert_eq!(drawing(&maze, &path, area).marker_area(stray[0]), None);

        for (corner, length) in [
            (i32::MIN, u32::MAX),
            (i32::MAX, 500),
            (0, u32::MAX),
            (-8000, 16_384),
            (i32::MIN, 64),
        ] {
            let area = Rectangle::new(Point::new_equal(corner), Size::new_equal(length));
            drawing(&maze, &path, area)
                .draw(&mut TestDisplay::new(DISPLAY))
                .unwrap();
        }
    }
}

#[test]
fn a_sprite_in_a_marker_area_touches_no_wall() {
    let maze = walled(AnyGrid::new(GridKind::Square, 5, 4).unwrap());
    let drawing = MazeDrawing::new(&maze, rect(0, 0, 64, 64), MazeStyle::new(BinaryColor::On));
    let display = mock(drawing.clone());
    for area in maze.cells().map(|cell| drawing.marker_area(cell).unwrap()) {
        assert!(area.size.width >= 6 && overlap(area, drawing.bounding_box()) == area);
        assert!(
            area.points()
                .all(|point| display.get_pixel(point).is_none())
        );
    }
}

#[test]
fn a_tile_map_with_a_coloured_and_a_hidden_tile() {
    let tiles = Tiles::from_bytes(Square::of::<3, 2>(), [0b101_100]).unwrap();
    let looks = |cell: Cell| match (cell.x(), cell.y()) {
        (1, 0) => CellLook::Color(Rgb888::BLUE),
        (2, 1) => CellLook::Hidden,
        _ => CellLook::Plain,
    };
    let drawing = MazeDrawing::of_tiles(&tiles, rect(0, 0, 64, 64), STYLE).unwrap();
    let drawing = drawing
        .with_origin(Point::new(1, 0))
        .with_cell_size(3)
        .with_cells(looks);
    mock(drawing.with_path([(0, 0), (1, 1), (0, 1)].map(Cell::from))).assert_pattern(&[
        "    BBBWWW", //
        "  Y BBBWWW",
        "   YBBBWWW",
        " WWWY     ",
        " WWW Y    ",
        " WWW      ",
    ]);
}

#[test]
fn a_hidden_cell_keeps_only_the_walls_that_a_shown_one_shares() {
    let maze = walled(AnyGrid::new(GridKind::Square, 3, 1).unwrap());
    let looks = |cell: Cell| {
        if cell.x() == 1 {
            CellLook::Color(Rgb888::BLUE)
        } else {
            CellLook::Hidden
        }
    };
    let drawing = MazeDrawing::new(&maze, rect(0, 0, 10, 4), STYLE).with_goal(Cell::new(2, 0));
    mock(drawing.with_cells(looks)).assert_pattern(&[
        "   WWWW   ", //
        "   WBBW   ",
        "   WBBW   ",
        "   WWWW   ",
    ]);
}

#[test]
fn each_pixel_maps_to_the_cell_that_colours_it_and_one_cell_redraws_as_the_whole_does() {
    for &kind in GridKind::ALL {
        let (maze, path) = solved(AnyGrid::new(kind, 7, 4).unwrap());
        let color = |cell: Cell| Rgb888::new(cell.x() as u8, cell.y() as u8, 1);
        let style = STYLE.with_background(Rgb888::BLACK);
        let drawing = MazeDrawing::new(&maze, rect(2, 3, 90, 70), style)
            .with_cell_size(14)
            .with_origin(Point::new(-3, -4));
        let drawing = drawing
            .with_path(path)
            .with_cells(|cell| CellLook::Color(color(cell)));
        let mut whole = TestDisplay::new(DISPLAY);
        drawing.draw(&mut whole).unwrap();
        for (point, pixel) in whole.bounding_box().points().zip(&whole.pixels) {
            let cell = drawing.cell_at(point);
            if pixel.is_some_and(|pixel| pixel.b() <= 1 && pixel != Rgb888::YELLOW) {
                assert_eq!(
                    *pixel,
                    Some(cell.map_or(Rgb888::BLACK, color)),
                    "{kind} {point}"
                );
            }
            assert!(cell.is_none_or(|cell| drawing.cell_area(cell).unwrap().contains(point)));
        }
        for cell in maze.cells() {
            let (mut part, area) = (TestDisplay::new(DISPLAY), drawing.cell_area(cell).unwrap());
            drawing.draw_cell(cell, &mut part).unwrap();
            for (nth, point) in part.bounding_box().points().enumerate() {
                assert_eq!(
                    part.pixels[nth],
                    whole.pixels[nth].filter(|_| area.contains(point))
                );
            }
        }
    }
}

#[test]
fn an_exact_size_fills_an_exact_area_and_scrolls_far() {
    let maze = walled(AnyGrid::new(GridKind::Square, 20, 10).unwrap());
    let drawing = MazeDrawing::new(&maze, rect(0, 0, 321, 161), STYLE).with_cell_size(16);
    assert_eq!(
        drawing.cell_area(Cell::new(19, 9)),
        Some(rect(304, 144, 17, 17))
    );

    let strip = walled(AnyGrid::new(GridKind::Square, 60_000, 1).unwrap());
    let drawing = MazeDrawing::new(&strip, rect(0, 0, 64, 64), STYLE).with_cell_size(16);
    let drawing = drawing.with_origin(Point::new(-16 * 59_998, 0));
    assert_eq!(
        drawing.cell_at(Point::new(20, 8)),
        Some(Cell::new(59_999, 0))
    );
    assert_eq!(mock(drawing).affected_area(), rect(0, 0, 34, 18));
}

#[test]
fn images_stand_for_tiles_and_remembered_ones_are_dimmed() {
    let tiles = Tiles::from_bytes(Square::of::<4, 2>(), [0b1111_1111]).unwrap();
    let style = MazeStyle::new(BinaryColor::On);
    // It is wider than a tile, and so loses its first and last columns.
    let ring = ImageRaw::<BinaryColor>::new(&[0xFC, 0xCC, 0xCC, 0xFC], 6);
    let looks = [
        CellLook::Plain,
        CellLook::Remembered,
        CellLook::Hidden,
        CellLook::Plain,
    ];
    let drawing = MazeDrawing::of_tiles(&tiles, rect(0, 0, 14, 8), style)
        .unwrap()
        .with_cell_size(4)
        .with_origin(Point::zero())
        .with_images(|tile| (tile.y() == 0).then_some(ring))
        .with_cells(|tile| looks[usize::from(tile.x())]);
    mock(drawing).assert_pattern(&[
        "##### #     ##",
        "#..# . #    #.",
        "#..## .     #.",
        "#### # #    ##",
        "##### #     ##",
        "#### # #    ##",
        "##### #     ##",
        "#### # #    ##",
    ]);
}

#[test]
fn dimmed_pixels_move_with_the_map() {
    let tiles = Tiles::from_bytes(Square::of::<1, 1>(), [1]).unwrap();
    let at = |x| {
        let style = MazeStyle::new(BinaryColor::On);
        let drawing = MazeDrawing::of_tiles(&tiles, rect(0, 0, 8, 8), style).unwrap();
        let drawing = drawing.with_cell_size(3).with_origin(Point::new(x, 0));
        mock(drawing.with_cells(|_| CellLook::Remembered))
    };
    at(0).assert_pattern(&["# #", " # ", "# #"]);
    at(1).assert_pattern(&[" # #", "  # ", " # #"]);
}

#[test]
fn a_wall_is_as_bright_as_the_better_known_of_its_cells() {
    let maze = walled(AnyGrid::new(GridKind::Square, 3, 1).unwrap());
    let known = [
        Visibility::Visible,
        Visibility::Remembered,
        Visibility::Unseen,
    ];
    let drawing = MazeDrawing::new(
        &maze,
        rect(0, 0, 10, 4),
        STYLE.with_remembered_color(Rgb888::BLUE),
    );
    mock(drawing.with_cells(|cell| known[usize::from(cell.x())].into())).assert_pattern(&[
        "WWWWBBB", //
        "W  W  B", //
        "W  W  B", //
        "WWWWBBB",
    ]);
}

#[test]
fn a_focus_is_centred_until_the_edge_of_the_map_would_show() {
    let (map, area) = (Square::of::<20, 3>(), rect(5, 7, 40, 40));
    for (x, left) in [(0, 5), (10, -58), (19, -115)] {
        let drawing = MazeDrawing::of_tiles(&map, area, STYLE).unwrap();
        let drawing = drawing.with_focus(Cell::new(x, 0)).with_cell_size(8);
        assert_eq!(
            drawing.cell_area(Cell::new(0, 0)),
            Some(rect(left, 15, 8, 8))
        );
    }
}
