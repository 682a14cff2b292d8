//! Things to print, cut and plot. `.ci/loaders` opens the same files in other people's readers.

use std::collections::HashSet;

use test_support::Desk;

use crate::GRIDS;
use crate::pictures::paths_of;

type Corner = [f32; 3];

fn facets(desk: &Desk, flags: &str) -> Vec<[Corner; 3]> {
    desk.run(&format!("hedgerow generate --seed 1 {flags} -o maze.stl"));
    let bytes = std::fs::read(desk.path("maze.stl")).unwrap();
    let count = u32::from_le_bytes(bytes[80..84].try_into().unwrap()) as usize;
    assert_eq!(bytes.len(), 84 + 50 * count);
    let corner = |facet: &[u8], nth: usize| {
        [0, 1, 2].map(|axis| f32::from_le_bytes(facet.as_chunks().0[3 * nth + axis]))
    };
    (bytes[84..].chunks(50))
        .map(|facet| [1, 2, 3].map(|nth| corner(facet, nth)))
        .collect()
}

fn volume(facets: &[[Corner; 3]]) -> f64 {
    let cone = |facet: &[Corner; 3]| {
        let [a, b, c] = facet.map(|corner| corner.map(f64::from));
        (0..3)
            .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
            .sum::<f64>()
            / 6.0
    };
    facets.iter().map(cone).sum()
}

#[test]
fn each_edge_of_a_solid_is_met_once_in_each_direction() {
    let desk = Desk::default();
    for grid in GRIDS {
        for flags in [
            "--openings --braid 1",
            "--shape ring --rows 12",
            "--wrap --wall-thickness 0.9",
        ] {
            if (grid, &flags[..6]) == ("polar", "--wrap") {
                continue;
            }
            let (facets, mut edges) = (
                facets(&desk, &format!("--grid {grid} {flags}")),
                HashSet::new(),
            );
            for [a, b, c] in facets
                .iter()
                .map(|facet| facet.map(|corner| corner.map(f32::to_bits)))
            {
                assert!(
                    [(a, b), (b, c), (c, a)]
                        .into_iter()
                        .all(|edge| edges.insert(edge)),
                    "{grid} {flags}"
                );
            }
            assert!(
                edges.iter().all(|&(a, b)| edges.contains(&(b, a))),
                "{grid} {flags}"
            );
            assert!(volume(&facets) > 0.0);
        }
    }
}

#[test]
fn a_solid_has_the_measures_that_were_asked_for() {
    let flags = "--columns 5 --rows 4 --cell-size 1cm --wall-thickness 2 --wall-height 7mm --base-thickness 3";
    // A perfect maze's walls are one tree and a rim: 30 posts, and 30 walls between them.
    let walls = 7.0 * (30.0 * 2.0 * 2.0 + 30.0 * 8.0 * 2.0);
    let measured = volume(&facets(&Desk::default(), flags));
    assert!(
        (measured - (54.0 * 44.0 * 3.0 + walls)).abs() < 0.01,
        "{measured}"
    );
}

#[test]
fn a_tube_is_as_far_round_as_its_columns() {
    let facets = facets(
        &Desk::default(),
        "--wrap --columns 22 --wall-height 4 --base-thickness 2",
    );
    let radii: HashSet<i32> = (facets.as_flattened().iter())
        .map(|[x, y, _]| (x.hypot(*y) * 100.0).round() as i32)
        .collect();
    assert_eq!(
        [radii.iter().min(), radii.iter().max()],
        [Some(&3301), Some(&3901)]
    );
}

#[test]
fn a_kerf_widens_each_outline_by_half_of_itself() {
    let desk = Desk::default();
    let widths = |kerf: &str| {
        let svg = desk.run(&format!(
            "hedgerow generate --columns 1 --rows 1 --wall-thickness 2 --kerf {kerf}"
        ));
        let width = |path: String| {
            let points = path.strip_suffix('Z').unwrap().split(['M', 'L']).skip(1);
            let xs: Vec<f64> = points
                .map(|point| point.split(' ').next().unwrap().parse().unwrap())
                .collect();
            (xs.iter().fold(0.0, |most, &x| x.max(most))
                - xs.iter().fold(f64::MAX, |least, &x| x.min(least))) as f32
        };
        ["walls", "base"]
            .into_iter()
            .flat_map(|class| paths_of(&svg, class))
            .map(width)
            .collect::<Vec<_>>()
    };
    assert_eq!(widths("0"), [8.0, 12.0, 12.0]);
    assert_eq!(widths("0.2mm"), [7.8, 12.2, 12.2]);
}

#[test]
fn what_cannot_be_made_is_refused() {
    let desk = Desk::default();
    for (flags, cause) in [
        (
            "--wall-thickness 8 -o a.stl",
            "fill cells that are 10.00mm across",
        ),
        ("--cell-size 0.3 -o a.dxf", "under the limit of 0.1mm"),
        (
            "--columns 400 --rows 400 -o a.stl",
            "past the limit of 100000 cells",
        ),
        (
            "--wrap --columns 3 --cell-size 4 -o a.stl",
            "no room for a base",
        ),
        ("--kerf 0.1 -o a.stl", "--kerf is for a .dxf or .svg file"),
        (
            "--wall-height 5 -o a.svg",
            "--wall-height is for an .stl file",
        ),
        ("--solution -o a.dxf", "--solution is for a picture"),
    ] {
        desk.assert_refused(&format!("hedgerow generate {flags}"), cause);
    }
    assert!(desk.files().is_empty());
}

/// How far a plotter goes with its pen up, and down, for a picture that has no arcs.
fn travel(svg: &str) -> [f64; 2] {
    let (mut travel, mut at) = ([0.0; 2], None::<[f64; 2]>);
    for path in paths_of(svg, "walls") {
        for (kind, numbers) in path
            .matches(char::is_alphabetic)
            .zip(path.split(char::is_alphabetic).skip(1))
        {
            let numbers: Vec<f64> = numbers
                .split(' ')
                .map(|number| number.parse().unwrap())
                .collect();
            let [x, y] = at.unwrap_or_else(|| [numbers[0], numbers[1]]);
            let to = match kind {
                "M" => [numbers[0], numbers[1]],
                "h" => [x + numbers[0], y],
                "v" => [x, y + numbers[0]],
                _ => [x + numbers[0], y + numbers[1]],
            };
            travel[usize::from(kind != "M")] += (to[0] - x).hypot(to[1] - y);
            at = Some(to);
        }
    }
    travel
}

#[test]
fn a_plotter_travels_under_half_as_far_as_it_draws() {
    let desk = Desk::default();
    for (seed, grid) in (1..).zip(GRIDS[..3].repeat(4)) {
        let flags = format!(
            "--grid {grid} --seed {seed} --columns 30 --rows 30 --cell-size 6mm --black --markers none"
        );
        let [up, down] = travel(&desk.run(&format!("hedgerow generate {flags}")));
        assert!(up < down / 2.0, "{flags}: {up} up, {down} down");
        if grid == "hex" {
            // Every wall once: 2,819 sides, less 899 passages, of 6 mm over the root of 3.
            assert!(
                (down / (1920.0 * 6.0 / 3_f64.sqrt()) - 1.0).abs() < 0.002,
                "{down}"
            );
        }
    }
}
