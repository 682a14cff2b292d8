//! The picture of tiles beside a Tiled map. `.ci/loaders` opens the maps in Python's loaders.

use test_support::Desk;

const TILES: &str = "hedgerow-tiles.png";

/// The name of the picture that the `tiled` crate finds for `map`, and which must exist.
fn picture_of(desk: &Desk, map: &str) -> String {
    let map = tiled::Loader::new().load_tmx_map(desk.path(map)).unwrap();
    let source = &map.tilesets()[0].image.as_ref().unwrap().source;
    assert!(std::fs::read(source).unwrap().starts_with(b"\x89PNG"));
    source.file_name().unwrap().display().to_string()
}

#[test]
fn the_maps_of_a_folder_share_one_picture() {
    let desk = Desk::default();
    desk.run(
        "hedgerow generate --count 2 --out-dir maps -o m.tmx; ln -s maps/linked.tmx link.tmx
        hedgerow generate --format json | hedgerow convert -o link.tmx",
    );
    assert_eq!(
        desk.run("ls -A maps | xargs"),
        format!("{TILES} linked.tmx m-1.tmx m-2.tmx\n")
    );
    for map in [
        "maps/m-1.tmx",
        "maps/m-2.tmx",
        "maps/linked.tmx",
        "link.tmx",
    ] {
        assert_eq!(picture_of(&desk, map), TILES);
    }
}

#[test]
fn a_file_with_the_pictures_name_is_kept() {
    let desk = Desk::default();
    desk.write(TILES, "mine");
    desk.run("ln -s absent hedgerow-tiles-2.png; hedgerow generate --count 2 -o m.tmx");
    assert_eq!(desk.read(TILES), "mine");
    assert_eq!(picture_of(&desk, "m-2.tmx"), "hedgerow-tiles-3.png");
    assert_eq!(desk.files().len(), 5);
}

#[test]
fn a_stream_holds_its_own_tiles_and_a_failure_leaves_no_picture() {
    let desk = Desk::default();
    for output in ["", "-o /dev/stdout"] {
        let map = desk.run(&format!("hedgerow generate --format tiled {output}"));
        assert_eq!(map.matches("<data encoding=\"base64\">").count(), 3);
    }
    desk.assert_refused(
        "hedgerow generate --grid hex --format json | hedgerow convert -o m.tmx",
        "only a square grid",
    );
    assert!(desk.files().is_empty());
}
