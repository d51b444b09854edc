//! A song for the VGS console in the editor.

use std::fs;

use eframe::egui::Key;
use keyon_formats::format::vgs;
use keyon_tools::testing::assert_near;

use super::{Rig, SONG};

/// The console's A is a little sharp.
const CONSOLE_A_HZ: f64 = 441.0;

#[test]
fn opened_mml_is_a_grid_that_plays_edits_and_exports_but_never_replaces_its_source() {
    let song = vgs::read("a", "", b"Ch0 r1024 v12 l2 a r").unwrap().song;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tune.bgm"), vgs::export(&song, Default::default()).unwrap()).unwrap();

    let mut rig = Rig::start(folder, Some("tune.bgm"));
    assert!(rig.rows().starts_with("0 A-4 triangle 0C"), "{}", rig.rows());

    rig.keys("Alt+Shift+Up F5");
    assert_near(rig.listen(0.5).part(0.2, 0.5).hz(), 2.0 * CONSOLE_A_HZ, 0.1);

    rig.keys("F8 Ctrl+E").click("VGS song").click("Export").keys("Enter");
    assert!(rig.app().dialog.is_some(), "the path that is offered is the source's");

    rig.keys("Esc Ctrl+E 'new.bgm Enter").finish_work();
    rig.assert_notice_has("new.bgm");
    assert!(rig.path("new.bgm").exists());
}

#[test]
fn a_vgs_song_offers_only_what_the_console_plays() {
    let mut rig = Rig::open(&SONG.replace(" 437", ""));
    rig.keys("Alt+3").click("VGS").keys("Alt+1");
    assert!(rig.session().live.errors[0].to_string().contains("the wave `sine`"));

    rig.click("Make it fit");
    assert!(rig.session().live.errors.is_empty());

    rig.keys("Space Right Right Right Right Right 4");
    rig.assert_notice_has("VGS has no effect `4`");
    rig.keys("Space Ctrl+T Ctrl+T Ctrl+T Ctrl+T Ctrl+T");
    rig.assert_notice_has("VGS has 6 channels");

    rig.press(Key::N);
    assert_near(rig.listen(0.3).part(0.05, 0.3).hz(), CONSOLE_A_HZ, 0.05);
    rig.release(Key::N);
    assert!(rig.listen(0.3).end() < 0.03);
}
