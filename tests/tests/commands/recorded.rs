//! The command that a picture or a book records.

use test_support::Desk;

#[test]
fn a_mask_is_recorded_by_its_name_alone_in_a_command_that_runs() {
    for name in ["heart.txt", "-x", "Ann's #1.txt"] {
        let desk = Desk::default();
        desk.run(&format!(
            "mkdir private; cp {} \"private/{name}\"",
            crate::HEART
        ));
        desk.write("private/a.cfg", format!("mask = \"{name}\""));
        let sources = [
            format!("--mask \"$PWD/private/{name}\""),
            "-c \"$PWD\"/private/a.cfg".into(),
        ];
        for source in sources {
            for flags in ["svg", "html", "html --answers", "png", "pdf"] {
                desk.run(&format!(
                    "hedgerow generate --seed 1 {source} --format {flags} > made"
                ));
                // What a run from the mask's own folder writes can tell nothing of that folder.
                desk.run(&format!("cd private; hedgerow generate --seed 1 --mask \"./{name}\" --format {flags} | cmp - ../made"));
            }
            let svg = desk.run(&format!("hedgerow generate {source}"));
            let document = roxmltree::Document::parse(&svg).unwrap();
            let desc = document
                .descendants()
                .find(|node| node.has_tag_name("desc"));
            let command = desc.unwrap().text().unwrap();
            assert_eq!(desk.run(&format!("cd private; {command}")), svg);
        }
    }
}
