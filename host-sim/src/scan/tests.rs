//! One maze, pictured in many ways by a painter of the test's own.

use std::io::Cursor;

use hedgerow_core::{Cell, Graph, Maze, Recipe, SeededRng, Square, Tiles};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, imageops};

use crate::feedback::Silent;
use crate::formats::testing::contents;
use crate::pixels::{self, Pixels};
use crate::puzzle::Ends;

/// A maze as rows of `#` and space, with a gap at the top and one at the right.
fn tile_rows(columns: u16, rows: u16, seed: u64) -> Vec<Vec<u8>> {
    let grid = Square::new(columns, rows).unwrap();
    let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap();
    Recipe::new(seed)
        .build(&mut maze, &mut [0; 16_384])
        .unwrap();
    let tiles = maze.as_tiles().unwrap();
    let is_open = |x, y| {
        tiles.contains(Cell::new(x, y)) || [(1, 0), (2 * columns, 2 * rows - 1)].contains(&(x, y))
    };
    (0..=2 * rows)
        .map(|y| {
            (0..=2 * columns)
                .map(|x| if is_open(x, y) { b' ' } else { b'#' })
                .collect()
        })
        .collect()
}

/// Each pixel is the blend of what it covers, so sizes that are not whole give soft edges.
fn picture(
    rows: &[Vec<u8>],
    [wall, room, margin]: [f64; 3],
    [ink, paper]: [[u8; 4]; 2],
) -> Vec<u8> {
    let tile = |place: f64| {
        let nth = (place / (wall + room)).floor();
        (place >= 0.0).then(|| 2 * nth as usize + usize::from(place - nth * (wall + room) >= wall))
    };
    let side =
        |tiles: usize| ((tiles / 2) as f64 * (wall + room) + wall + 2.0 * margin).round() as u32;
    let (width, height) = (side(rows[0].len()), side(rows.len()));
    let pixel = |x: u32, y: u32| {
        let is_wall = |nth: &u32| {
            let [x, y] = [(x, nth % 4), (y, nth / 4)]
                .map(|(at, part)| tile(f64::from(at) + (f64::from(part) + 0.5) / 4.0 - margin));
            x.zip(y).and_then(|(x, y)| rows.get(y)?.get(x)) == Some(&b'#')
        };
        let inked = (0..16).filter(is_wall).count() as u32;
        [0, 1, 2, 3].map(|part| {
            ((u32::from(ink[part]) * inked + u32::from(paper[part]) * (16 - inked)) / 16) as u8
        })
    };
    let pixels: Vec<u8> = (0..height)
        .flat_map(|y| (0..width).flat_map(move |x| pixel(x, y)))
        .collect();
    let mut file = Vec::new();
    pixels::encode(&mut file, [width, height], [pixels]).unwrap();
    file
}

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const COLOURS: [[[u8; 4]; 2]; 4] = [
    [BLACK, WHITE],
    [WHITE, BLACK],
    [BLACK, [0; 4]],
    [[30, 60, 200, 255], [250, 240, 200, 255]],
];
const SIZES: [(u16, u16); 4] = [(3, 3), (4, 7), (12, 9), (25, 20)];

#[test]
fn pictures_of_tiles_read_as_their_text() {
    for (seed, (columns, rows)) in (0..).zip(SIZES) {
        let rows = tile_rows(columns, rows, seed);
        let expected = contents(rows.join(&b'\n')).unwrap();
        for (tile, margin) in [
            (1.0, 0.0),
            (1.0, 3.0),
            (2.0, 0.0),
            (4.3, 0.0),
            (5.0, 7.5),
            (9.7, 11.2),
        ] {
            for colours in COLOURS {
                let read = contents(picture(&rows, [tile, tile, margin], colours));
                assert_eq!(
                    read.unwrap(),
                    expected,
                    "{seed} {tile} {margin} {colours:?}"
                );
            }
        }
    }
}

#[test]
fn pictures_of_thin_walls_read_as_their_drawing() {
    for (seed, (columns, rows)) in (0..).zip(SIZES) {
        let rows = tile_rows(columns, rows, seed);
        let glyph = |x: usize, y: usize| {
            if rows[y][x] == b' ' {
                b' '
            } else {
                b"+-|"[x % 2 + 2 * (y % 2)]
            }
        };
        let drawing: Vec<Vec<u8>> = (0..rows.len())
            .map(|y| (0..rows[0].len()).map(|x| glyph(x, y)).collect())
            .collect();
        let expected = contents(drawing.join(&b'\n')).unwrap();
        for sizes in [
            [1.0, 3.0, 0.0],
            [2.0, 14.0, 0.0],
            [1.0, 9.0, 5.5],
            [1.5, 11.3, 8.2],
            [4.0, 12.0, 20.0],
            [5.0, 8.7, 3.3],
        ] {
            for colours in COLOURS {
                assert_eq!(
                    contents(picture(&rows, sizes, colours)).unwrap(),
                    expected,
                    "{seed} {sizes:?} {colours:?}"
                );
            }
        }
    }
}

#[test]
fn a_frame_round_the_maze_is_not_its_outer_wall() {
    let plain = picture(&tile_rows(12, 9, 1), [2.0, 14.0, 20.0], COLOURS[0]);
    let pixels = Pixels::decode(&plain).unwrap();
    let size = Square::new(pixels.width as u16, pixels.height as u16).unwrap();
    let mut bytes = pixels.rows(0..pixels.height);
    let inside = |place: u16, length: u16| place.min(length - 1 - place);
    for pixel in size
        .cells()
        .filter(|pixel| inside(pixel.x(), size.columns()).min(inside(pixel.y(), size.rows())) == 5)
    {
        bytes.as_chunks_mut().0[pixel.index(size.columns())] = BLACK;
    }
    let mut framed = Vec::new();
    pixels::encode(
        &mut framed,
        [size.columns().into(), size.rows().into()],
        [bytes],
    )
    .unwrap();
    assert_eq!(contents(framed).unwrap(), contents(plain).unwrap());
}

#[test]
fn small_and_very_wide_mazes_keep_every_row_and_column() {
    for rows in (0..300)
        .map(|seed| tile_rows(4, 4, seed))
        .chain([tile_rows(1999, 9, 1)])
    {
        assert_eq!(
            contents(picture(&rows, [1.0, 1.0, 0.0], COLOURS[0])).unwrap(),
            contents(rows.join(&b'\n')).unwrap()
        );
    }
}

#[test]
fn what_is_no_walled_maze_is_refused() {
    let scattered = ["#   #", "  #  ", "     ", " #   ", "   # "].map(Vec::from);
    for (colours, cause) in [
        ([BLACK, WHITE], "no maze was found"),
        ([WHITE, WHITE], "only one colour"),
    ] {
        let message = format!(
            "{:#}",
            contents(picture(&scattered, [3.0; 3], colours)).unwrap_err()
        );
        assert!(message.contains(cause), "{message}");
    }
}

/// `page` on a dark desk, turned by `angle`, seen from one side, unevenly lit, and saved as JPEG.
fn photograph(page: &[u8], angle: f32, lean: f32) -> Vec<u8> {
    let page = image::load_from_memory(page).unwrap().into_rgb8();
    let (side, (sin, cos)) = (2 * page.width(), angle.to_radians().sin_cos());
    let photo = RgbImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|at| 2.0 * at as f32 / side as f32 - 1.0);
        let [u, v] = [x * cos + y * sin, y * cos - x * sin].map(|at| at / (1.0 + lean * y));
        let tallness = page.height() as f32 / page.width() as f32;
        let seen = imageops::sample_bilinear(&page, u + 0.5, v / tallness + 0.5);
        let Rgb(colour) = seen.unwrap_or(Rgb([70, 48, 30]));
        Rgb(colour.map(|part| (f32::from(part) * (0.8 + 0.2 * x)) as u8))
    });
    let mut file = Cursor::new(Vec::new());
    photo.write_to(&mut file, ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

#[test]
fn a_photograph_reads_as_the_page_in_it() {
    for (seed, (angle, lean)) in (0..).zip([(0.0, 0.0), (7.0, 0.0), (-20.0, 0.1), (3.0, -0.25)]) {
        let page = picture(&tile_rows(12, 9, seed), [3.0, 20.0, 30.0], COLOURS[0]);
        assert_eq!(
            contents(photograph(&page, angle, lean)).unwrap(),
            contents(page).unwrap(),
            "turned by {angle} degrees"
        );
    }
}

/// `file` with the pixels that pass `test` in `colour`.
fn repainted(file: &[u8], colour: [u8; 3], test: impl Fn(&RgbImage, u32, u32) -> bool) -> Vec<u8> {
    let old = image::load_from_memory(file).unwrap().into_rgb8();
    let new = RgbImage::from_fn(old.width(), old.height(), |x, y| match test(&old, x, y) {
        true => Rgb(colour),
        false => old[(x, y)],
    });
    let mut file = Cursor::new(Vec::new());
    new.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn a_photograph_that_is_tagged_as_turned_is_read_upright() {
    let page = picture(&tile_rows(12, 9, 1), [3.0, 14.0, 20.0], COLOURS[0]);
    let stored = imageops::rotate270(&image::load_from_memory(&page).unwrap().into_rgb8());
    // A TIFF header, and one entry: the orientation is 6, a quarter turn clockwise.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    stored.write_with_encoder(encoder).unwrap();
    assert_eq!(contents(file).unwrap(), contents(page).unwrap());
}

#[test]
fn outlined_walls_are_as_good_as_solid_ones() {
    for seed in 0..4 {
        let solid = picture(&tile_rows(12, 9, seed), [12.0, 30.0, 20.0], COLOURS[0]);
        let hollow = repainted(&solid, [255; 3], |old, x, y| {
            let is_dark = |(right, down): (u32, u32)| {
                let pixel =
                    old.get_pixel_checked((x + right).wrapping_sub(2), (y + down).wrapping_sub(2));
                pixel == Some(&Rgb([0; 3]))
            };
            [(0, 0), (0, 4), (4, 0), (4, 4)].into_iter().all(is_dark)
        });
        assert_eq!(contents(hollow).unwrap(), contents(solid).unwrap());
    }
}

#[test]
fn inset_corridors_are_counted_in_their_own_cells() {
    for (seed, [wall, room]) in (0..).zip([[24.0, 36.0], [10.0, 40.0], [20.0, 20.0], [12.0, 28.0]])
    {
        let mut rows = tile_rows(12, 9, seed);
        (rows[0][1], rows[17][24]) = (b'#', b'#');
        let solid = picture(&rows, [wall, room, 0.0], COLOURS[0]);
        let solid = image::load_from_memory(&solid).unwrap().into_luma8();
        let outlined = RgbImage::from_fn(solid.width(), solid.height(), |x, y| {
            let near = [(0, 0), (0, 2), (2, 0), (2, 2)].map(|(right, down)| {
                let pixel = solid
                    .get_pixel_checked((x + right).wrapping_sub(1), (y + down).wrapping_sub(1));
                pixel.is_some_and(|pixel| pixel[0] > 0)
            });
            Rgb([if near == [near[0]; 4] { 255 } else { 0 }; 3])
        });
        let mut file = Cursor::new(Vec::new());
        outlined.write_to(&mut file, ImageFormat::Png).unwrap();
        let thin = picture(&rows, [2.0, 14.0, 10.0], COLOURS[0]);
        assert_eq!(
            contents(file.into_inner()).unwrap(),
            contents(thin).unwrap(),
            "{wall} {room}"
        );
    }
}

#[test]
fn a_few_light_corridors_in_a_dark_block_are_its_floor() {
    let mut rows = vec![vec![b'#'; 30]; 20];
    for (y, run) in [(3, 1..26), (9, 15..29), (12, 1..29), (16, 5..12)] {
        rows[y][run].fill(b' ');
    }
    for (x, run) in [
        (1, 1..4),
        (28, 1..19),
        (15, 7..14),
        (6, 7..12),
        (11, 12..17),
        (5, 16..19),
    ] {
        run.for_each(|y| rows[y][x] = b' ');
    }
    (4..10).for_each(|y| rows[y][25] = b' ');
    let shade = |x, y| Rgb([255 * u8::from(rows[y as usize][x as usize] == b' '); 3]);
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(30, 20, shade)
        .write_to(&mut file, ImageFormat::Png)
        .unwrap();
    assert_eq!(
        contents(file.into_inner()).unwrap(),
        contents(rows.join(&b'\n')).unwrap()
    );
}

#[test]
fn the_buttons_of_a_window_mark_no_ends() {
    let rows = tile_rows(12, 9, 2);
    let plain = picture(&rows, [3.0, 24.0, 50.0], COLOURS[0]);
    let with_disc = |file: Vec<u8>, (colour, [across, down]): ([u8; 3], [u32; 2])| {
        repainted(&file, colour, |_, x, y| {
            x.abs_diff(across).pow(2) + y.abs_diff(down).pow(2) <= 49
        })
    };
    let ends = [([0, 200, 0], [146, 146]), ([230, 0, 0], [281, 227])];
    let marked = ends.into_iter().fold(plain, with_disc);
    let buttons = [
        ([255, 95, 87], [20, 25]),
        ([254, 188, 46], [43, 25]),
        ([40, 200, 64], [66, 25]),
    ];
    let window = buttons.into_iter().fold(marked.clone(), with_disc);
    assert_eq!(contents(window).unwrap(), contents(marked).unwrap());
}

#[test]
fn grid_lines_and_a_dark_page_are_no_walls() {
    for seed in 0..4 {
        let plain = picture(&tile_rows(12, 9, seed), [16.0, 16.0, 48.0], COLOURS[0]);
        let is_page = |old: &RgbImage, x: u32, y: u32| {
            x.min(y).min(old.width() - 1 - x).min(old.height() - 1 - y) < 48
        };
        let ruled = repainted(&plain, [200; 3], |old, x, y| {
            !is_page(old, x, y) && (x % 16 == 0 || y % 16 == 0)
        });
        let on_a_page = repainted(&plain, [32, 35, 42], is_page);
        let due = contents(plain).unwrap();
        assert_eq!(contents(ruled).unwrap(), due);
        assert_eq!(contents(on_a_page).unwrap(), due);
    }
}

#[test]
fn a_frame_gives_no_way_round_a_maze_that_is_shut() {
    // Round and uneven enough to fit no grid: rings with one gap each, and a middle one with none.
    let page = RgbImage::from_fn(400, 400, |x, y| {
        let [x, y] = [x, y].map(|at| at as f32 - 200.0);
        let (radius, is_near_the_axis) = (x.hypot(y), x.abs() < 12.0);
        let ring = [40.0, 66.0, 100.0, 124.0, 150.0]
            .iter()
            .position(|ring| (radius - ring).abs() < 1.5);
        let is_wall =
            ring.is_some_and(|nth| !is_near_the_axis || (nth < 4 && (nth % 2 == 0) == (y < 0.0)));
        let is_parting = y.abs() < 1.5 && radius < 150.0;
        match () {
            _ if x.hypot(y + 170.0) < 7.0 => Rgb([0, 160, 0]),
            _ if x.hypot(y - 170.0) < 7.0 => Rgb([220, 0, 0]),
            _ if is_wall || is_parting || (190.0..193.0).contains(&x.abs().max(y.abs())) => {
                Rgb([0; 3])
            }
            _ => Rgb([255; 3]),
        }
    });
    let mut file = Cursor::new(Vec::new());
    page.write_to(&mut file, ImageFormat::Png).unwrap();
    let (ends, mut mask) = (Ends::default(), Vec::new());
    let (mut puzzle, _) =
        super::read(file.into_inner(), None, 0, &ends, &mut mask, &Silent).unwrap();
    assert_eq!(puzzle.solve(&Silent).unwrap(), []);
}

#[test]
fn the_halves_of_a_shut_maze_on_a_dark_page_are_no_letters() {
    let rows = [
        "###############",
        "#S#         # #",
        "# # ####### # #",
        "#   # #     # #",
        "##### # ##### #",
        "#     # #     #",
        "# ### # # ### #",
        "# # #   #   # #",
        "# # ######### #",
        "#   #         #",
        "### # ####### #",
        "# #   #     # #",
        "# ##### # ### #",
        "#   #   # #   #",
        "# ### ### #####",
        "#   # # # # # #",
        "# # # # # # # #",
        "# #     #    G#",
        "###############",
    ];
    let page = RgbImage::from_fn(25 * 14, 29 * 14, |x, y| {
        let [column, row] = [x, y].map(|at| (at as usize / 14).wrapping_sub(5));
        let is_in_a_dot = (x % 14).abs_diff(7).max((y % 14).abs_diff(7)) < 5;
        Rgb(
            match rows.get(row).and_then(|row| row.as_bytes().get(column)) {
                Some(b'#') => [224, 232, 240],
                Some(b'S') if is_in_a_dot => [0, 160, 0],
                Some(b'G') if is_in_a_dot => [220, 0, 0],
                _ => [24, 28, 40],
            },
        )
    });
    let mut file = Cursor::new(Vec::new());
    page.write_to(&mut file, ImageFormat::Png).unwrap();
    assert_eq!(
        contents(file.into_inner()).unwrap(),
        contents(rows.join("\n")).unwrap()
    );
}

#[test]
fn a_dungeon_is_read_in_tiles_whatever_lies_round_it() {
    let grid = Square::of::<30, 20>();
    for seed in 0..12 {
        let mut tiles = Tiles::new(grid, vec![0; grid.sizes().tile_bytes()]).unwrap();
        let (scratch, rng) = (&mut [0; 4096], &mut SeededRng::new(seed));
        match seed % 2 {
            0 => tiles.dig_cave(1, scratch, rng).unwrap(),
            _ => tiles.dig_rooms(2, scratch, rng, |_| {}).unwrap(),
        }
        let [desk, margin] = [[0, 0], [0, 17], [23, 17]][seed as usize % 3];
        let border = desk + margin;
        let picture = RgbImage::from_fn(300 + 2 * border, 200 + 2 * border, |x, y| {
            let depth = x.min(y).min(299 + 2 * border - x).min(199 + 2 * border - y);
            let tile = |place: u32| (place.saturating_sub(border) / 10) as u16;
            let is_rock = depth >= border && !tiles.contains(Cell::new(tile(x), tile(y)));
            Rgb([if depth < desk || is_rock { 30 } else { 250 }; 3])
        });
        let (mut file, mut mask) = (Cursor::new(Vec::new()), Vec::new());
        picture.write_to(&mut file, ImageFormat::Png).unwrap();
        let ends = Ends::default();
        let (puzzle, _) =
            super::read(file.into_inner(), None, 0, &ends, &mut mask, &Silent).unwrap();
        assert!(puzzle.map.cells().eq(tiles.cells()), "seed {seed}");
    }
}

#[test]
fn thin_walls_on_a_floor_that_is_shaded_green_are_kept() {
    let plain = picture(&tile_rows(20, 20, 3), [1.0, 19.0, 10.0], [BLACK, WHITE]);
    let mut shaded = image::load_from_memory(&plain).unwrap().into_rgb8();
    for (x, y, pixel) in shaded.enumerate_pixels_mut() {
        // A pixel's gap leaves the inner walls standing alone in the colour.
        let is_beside_the_border = x.max(y) == 409;
        if x.min(y) > 10 && x.max(y) < 410 && (pixel[0] > 0 || is_beside_the_border) {
            let pale = 255 - (x + y).saturating_sub(200).min(255) as u8;
            *pixel = Rgb([pale, 128 + pale / 2, pale]);
        }
    }
    let mut file = Cursor::new(Vec::new());
    shaded.write_to(&mut file, ImageFormat::Png).unwrap();
    assert_eq!(
        contents(file.into_inner()).unwrap(),
        contents(plain).unwrap()
    );
}

#[test]
fn light_hairlines_are_walls_though_a_label_joins_them_to_the_edge() {
    let mut rows = tile_rows(10, 10, 4);
    (rows[0][1], rows[19][20]) = (b'#', b'#');
    let plain = picture(&rows, [2.0, 58.0, 20.0], [WHITE, BLACK]);
    let mut labelled = image::load_from_memory(&plain).unwrap().into_rgb8();
    imageops::replace(
        &mut labelled,
        &RgbImage::from_pixel(150, 18, Rgb([255; 3])),
        0,
        3,
    );
    let mut file = Cursor::new(Vec::new());
    labelled.write_to(&mut file, ImageFormat::Png).unwrap();
    assert_eq!(
        contents(file.into_inner()).unwrap(),
        contents(plain).unwrap()
    );
}
