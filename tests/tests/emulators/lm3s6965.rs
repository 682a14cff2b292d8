//! The LM3S6965 image in QEMU.

use hedgerow_tests::{Image, Picture, eventually};

use crate::{SEED, qemu::Qemu};

#[test]
fn it_boots_draws_and_follows_the_keys() {
    let image = Image::build("lm3s6965", "hedgerow-lm3s6965", Some(SEED));
    let mut qemu = Qemu::start(&image);
    eventually("it has booted", || (qemu.log().len() >= 2).then_some(()));
    qemu.tap("up");
    qemu.tap("ctrl");
    let expected = Picture::simulated("grey", SEED, "up,select");
    eventually("it shows the test card", || {
        (qemu.picture() == expected).then_some(())
    });
    assert_eq!(
        qemu.log(),
        [
            "info: hedgerow on 128x64 pixels, seed 7",
            "info: display ready",
            "debug: button Up",
            "debug: button Select"
        ]
    );
}
