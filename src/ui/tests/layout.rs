//! Panels that are resized and folded, and stay so.

use eframe::egui::vec2;
use egui_kittest::kittest::Queryable;
use keyon_session::commands::Command;

use super::SONG;
use super::rig::{Rig, SETTINGS_FILE};
use crate::platform::desktop::storage::DiskStorage;
use crate::ui::settings::WindowSettings;
use crate::ui::settings::file::SettingsFile;

#[test]
fn a_panel_s_size_fold_and_tab_and_the_window_s_size_outlast_a_restart() {
    let mut first = Rig::open(SONG);
    first.drag("Resize Instruments", vec2(-100.0, 0.0));
    first.click("Presets").click("Fold Order");
    let left = first.place_of("Presets").left();

    let mut next = Rig::start(first.folder, None);
    assert_eq!(next.place_of("Presets").left(), left);
    assert_eq!(next.shown_panels(), [Command::PresetsPanel, Command::ScopesPanel]);

    next.harness.set_size(vec2(1400.0, 900.0));
    next.wait_until(|rig| WindowSettings::of(&rig.harness.ctx).layout.size == Some([1400, 900]));
    let file = SettingsFile::open(&DiskStorage::default(), next.path(SETTINGS_FILE));
    assert_eq!(file.stored.window().layout.size, Some([1400, 900]));
}

#[test]
fn every_pane_of_every_workspace_folds_and_unfolds() {
    let mut rig = Rig::open(&format!("{SONG}[[sounds.s.layers]]\nwave = 'sine'"));
    for (keys, titles) in [
        ("Alt+8", &["List of instruments", "Instruments", "Scopes and mixer", "Piano", "Order"][..]),
        ("Shift+F4", &["Grid"]),
        ("Ctrl+2", &["Sounds", "Layer", "Recent candidates"]),
        ("Ctrl+3", &["The ears", "Calls and events", "Scopes"]),
    ] {
        rig.keys(keys);
        for title in titles {
            rig.click(&format!("Fold {title}"));
            assert!(rig.harness.query_by_label(&format!("Resize {title}")).is_none(), "{title}");
            rig.click(&format!("Unfold {title}"));
            assert!(rig.harness.query_by_label(&format!("Resize {title}")).is_some(), "{title}");
        }
    }
}

#[test]
fn all_the_lanes_and_instruments_of_a_large_song_can_be_seen_at_once() {
    let mut text = String::from("format = 1\n");
    for index in 0..64 {
        text += &format!(
            "[instruments.i{index}]\nwave = 'sine'\n[[songs.main.channels]]\nname = 'c{index}'\norder = ['.']\n"
        );
    }
    let mut rig = Rig::open(&text);
    rig.click("Fold Scopes and mixer");
    rig.drag("Resize Order", vec2(0.0, 500.0));
    rig.drag("Resize List of instruments", vec2(0.0, 480.0));

    assert!(rig.place_of("Order").bottom() <= rig.place_of("Resize Order").bottom());
    assert!(rig.place_of("3F i63").bottom() <= rig.place_of("Resize List of instruments").top());
}

#[test]
fn a_right_click_resets_a_knob_and_reshapes_an_envelope() {
    let mut rig = Rig::open(SONG);
    rig.fill("Instrument gain", "-6");
    rig.menu("Instrument gain knob", "Reset to 0 dB").menu("Envelope plot", "Pluck");

    let voice = &rig.editor().current_instrument().unwrap().voice;
    assert_eq!(voice.tone.gain_db, 0.0);
    assert_eq!(voice.envelope.sustain, 0.0);
}
