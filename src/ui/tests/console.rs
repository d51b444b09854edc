//! A song for the VGS console in the editor.

use eframe::egui::{Key, Modifiers};

use super::{Rig, SONG};
use keyon_tools::testing::assert_near;

#[test]
fn opened_mml_is_a_grid_that_plays_edits_and_exports_but_never_replaces_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let song = keyon_formats::format::vgs::VgsSong::read("a".as_ref(), b"Ch0 r1024 v12 l2 a r").unwrap().unwrap().song;
    std::fs::write(
        folder.path().join("tune.bgm"),
        keyon_formats::format::vgs::write(&song, Default::default()).unwrap(),
    )
    .unwrap();
    let mut rig = Rig::start(folder, Some("tune.bgm"));
    assert!(rig.rows().starts_with("0 A-4 triangle 0C"), "{}", rig.rows());
    assert_near(rig.keys("Alt+Shift+Up F5").listen(0.5).part(0.2, 0.5).hz(), 882.0, 0.1);
    rig.keys("F8 Ctrl+E").click("VGS song").click("Export").keys("Enter");
    assert!(rig.app().dialog.is_some());
    rig.keys("Esc Ctrl+E 'new.bgm Enter").finish_work();
    assert!(rig.notice().contains("new.bgm") && rig.folder.path().join("new.bgm").exists(), "{}", rig.notice());
}

#[test]
fn a_vgs_song_offers_only_what_the_console_plays() {
    let mut rig = Rig::open(&SONG.replace(" 437", ""));
    rig.keys("Alt+3").click("VGS").keys("Alt+1");
    assert!(rig.session().live.faults[0].cause.contains("the wave `sine`"));
    assert!(rig.click("Make it fit").session().live.faults.is_empty());
    assert!(rig.keys("Space Right Right Right Right Right 4").notice().contains("VGS has no effect `4`"));
    assert!(rig.keys("Space Ctrl+T Ctrl+T Ctrl+T Ctrl+T Ctrl+T").notice().contains("VGS has 6 channels"));

    // The console's A is 441 Hz.
    rig.key(Key::N, true, Modifiers::NONE);
    assert_near(rig.listen(0.3).part(0.05, 0.3).hz(), 441.0, 0.05);
    rig.key(Key::N, false, Modifiers::NONE);
    assert!(rig.listen(0.3).end() < 0.03);
}
