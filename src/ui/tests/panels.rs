//! The panels of the Song workspace, worked with the pointer.

use eframe::egui::{Modifiers, pos2, vec2};
use egui_kittest::kittest::Queryable;
use keyon_bank::{MacroTarget, encode};
use keyon_project::compile::compile_songs;
use keyon_project::macro_text::format_macro;
use keyon_project::{Instrument, Row};
use keyon_session::edit::wave_shapes;
use keyon_tools::testing::{assert_near, project};

use super::{Rig, SONG};

fn instrument(rig: &Rig) -> &Instrument {
    rig.editor().current_instrument().unwrap()
}

fn volume_macro(rig: &Rig) -> String {
    let sequence = instrument(rig).voice.macros[MacroTarget::Volume as usize].as_ref();
    format_macro(sequence.unwrap())
}

#[test]
fn the_envelope_is_dragged_by_its_corners_in_one_undo_step_each() {
    let mut rig = Rig::open(SONG);

    rig.drag("Decay corner", vec2(70.0, 45.0));
    rig.drag("Attack corner", vec2(30.0, 0.0));
    rig.drag("Release corner", vec2(40.0, 0.0));

    let envelope = instrument(&rig).voice.envelope;
    assert!(envelope.attack_seconds > 0.005, "{envelope:?}");
    assert!(envelope.decay_seconds > 0.02, "{envelope:?}");
    assert!(envelope.release_seconds > 0.02, "{envelope:?}");
    assert_near(envelope.sustain, 0.55, 0.1);
    assert_eq!(rig.editor().undo_name(), Some("change envelope"));

    rig.keys("Ctrl+Z Ctrl+Z Ctrl+Z");
    assert!(!rig.has_unsaved_work());
}

#[test]
fn the_filter_is_dragged_and_its_corner_stays_under_the_pointer() {
    let mut rig = Rig::open(SONG);
    let offset = vec2(40.0, -30.0);
    let pointer = rig.place_of("Filter plot").center() + offset;

    rig.drag("Filter plot", offset);
    let corner = rig.place_of("Filter corner").center();
    assert!(corner.distance(pointer) < 2.0, "{corner:?} {pointer:?}");

    rig.fill("Filter cutoff", "1.5k").click("High-pass");
    let filter = instrument(&rig).voice.filter.unwrap();
    assert_eq!(filter.cutoff_hz, 1500.0);
    assert!(filter.resonance > 0.3);
    assert!(filter.mode != Default::default());
}

#[test]
fn macros_are_typed_and_drawn() {
    let mut rig = Rig::open(SONG);
    rig.click("Macros").fill("Volume macro", "15 12|8/4");
    assert_eq!(volume_macro(&rig), "15 12 | 8 / 4");

    rig.fill("Volume macro", "99");
    assert_eq!(volume_macro(&rig), "15 12 | 8 / 4", "a step that is out of range is refused");

    let area = rig.place_of("Macro steps").shrink(3.0);
    rig.drag_between(area.left_bottom(), area.right_top(), Modifiers::NONE);
    let drawn = volume_macro(&rig);
    assert!(drawn.starts_with("0 "), "{drawn}");
    assert!(drawn.ends_with(" / 15"), "{drawn}");
}

#[test]
fn a_wave_is_drawn_typed_and_given_harmonics_and_its_deletion_is_asked_about() {
    let steps = |rig: &Rig| rig.project().waves[0].to_vec();
    let mut rig = Rig::open(SONG);

    rig.click("Wave").click("Draw new");
    rig.fill("Wave values", "0 100 0 -100");
    rig.fill("Wave length", "8");
    assert_eq!(steps(&rig), [0, 0, 100, 100, 0, 0, -100, -100]);

    let area = rig.place_of("Wave steps").shrink(3.0);
    rig.drag_between(area.left_top(), area.center_top() - vec2(5.0, 0.0), Modifiers::NONE);
    assert_eq!(steps(&rig), [127, 127, 127, 127, 0, 0, -100, -100]);

    rig.click("Wave harmonics");
    assert!(wave_shapes::harmonics(&steps(&rig), 3)[1] > 0.35);

    rig.click("Delete wave");
    assert!(rig.harness.query_by_label("instrument lead").is_some());
    rig.click("Delete it");
    assert_eq!(instrument(&rig).voice.generators[0].as_str(), "square");
}

#[test]
fn the_mixer_sets_strips_effects_and_the_equalizer() {
    let mut rig = Rig::open(SONG);

    rig.click("Mixer");
    rig.fill("two pan", "-40");
    rig.fill("Reverb decay", "2.5 s");
    rig.click("Solo two");
    rig.drag("one fader", vec2(0.0, 20.0));
    rig.drag("Echo feedback knob", vec2(0.0, -40.0));
    rig.drag("Bass handle", vec2(-20.0, -15.0));

    let song = rig.editor().song();
    assert_eq!(song.channels[1].strip.pan, -0.4);
    assert_eq!(song.reverb.decay_seconds, 2.5);
    assert_eq!(rig.editor().silenced_mask(), 0b01);
    assert!(song.channels[0].strip.gain_db < -5.0);
    assert!(song.echo.feedback > 0.45);

    let equalizer = rig.project().equalizer;
    assert!(equalizer.bass_db > 4.0);
    assert!(equalizer.bass_hz < 180.0);
}

#[test]
fn the_song_panel_sets_lengths_grooves_triplets_and_followers() {
    let mut rig = Rig::open(SONG);
    rig.keys("Alt+3");

    rig.fill("Rows a position", "3");
    rig.fill("Groove steps", "7 5");
    rig.fill("Tempo", "133.5");
    assert_eq!(rig.editor().rows(), 3);
    assert_eq!(rig.rows(), "0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437", "hidden rows are kept");

    rig.click("Own length").fill("Rows in this position", "4");
    rig.click("Own rows a beat").fill("Rows a beat in this pattern", "3");
    assert_eq!(rig.editor().rows(), 6);

    rig.keys("Tab");
    rig.click("Channel to follow").click("channel one");
    rig.fill("Follower delay", "1.5");
    let song = rig.editor().song();
    assert_eq!(song.bpm, 133.5);
    assert_eq!(song.groove[..], [7, 5]);
    assert_eq!(song.channels[1].follow.as_ref().unwrap().delay_rows, 1.5);
}

#[test]
fn order_entries_are_selected_moved_and_copied_with_the_pointer() {
    let mut rig = Rig::open(SONG);
    let first_entry = rig.place_of("Order").min + vec2(120.0, 27.0);
    let entry_size = vec2(110.0, 17.0);
    let entry = |position: f32, channel: f32| first_entry + entry_size * vec2(position, channel);

    rig.click_at(entry(0.0, 1.0));
    rig.drag_between(entry(0.0, 1.0), entry(1.0, 1.0), Modifiers::NONE);
    assert_eq!(rig.order(1), ". x x");

    // The first drag selects two entries, and the second copies them.
    rig.drag_between(entry(0.0, 0.0), entry(1.0, 0.0), Modifiers::NONE);
    rig.drag_between(entry(0.0, 0.0), entry(3.0, 0.0), Modifiers::COMMAND);
    assert_eq!(rig.order(0), "a b a a b");
}

#[test]
fn the_grid_selects_with_the_pointer_and_tells_a_screen_reader_where_it_is() {
    let mut rig = Rig::open(SONG);
    let grid = rig.place_of("Channel one, position 0, row 0, C-4: 261.6 Hz");
    let note_of_row_1 = pos2(rig.place_of("one").left() + 72.0, grid.top() + 25.0);
    let effect_of_row_4 = note_of_row_1 + vec2(160.0, 51.0);

    rig.drag_between(note_of_row_1, effect_of_row_4, Modifiers::NONE);

    let block = rig.editor().selected_grid_block().unwrap();
    assert_eq!(block.rows, Row(1)..Row(5));
    assert_eq!(block.columns.len(), 1);
    assert_eq!(block.columns[0].channel, 0);
    assert_eq!(block.columns[0].fields, 0..4);
    assert!(rig.harness.get_by_label("Channel one, position 0, row 4, 437: vibrato, 2.1 Hz, 47 cents").is_focused());
}

#[test]
fn the_records_follow_playback_and_the_banks_size_is_shown() {
    let mut rig = Rig::open(SONG);
    assert!(rig.harness.query_by_label("KEY-ON 0 D-4").is_none());

    rig.keys("F9 F5 ~2.1").finish_work();
    rig.settle();
    assert!(rig.harness.query_by_label("KEY-ON 0 D-4").is_some());

    let bank = compile_songs(&project(SONG), 0..2).unwrap().bank;
    let size = format!("{} bytes", encode(&bank).unwrap().len());
    assert!(rig.harness.query_by_label(&size).is_some());
}
