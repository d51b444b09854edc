//! The panels, worked with the pointer, and the truth of what they draw.

use eframe::egui::{Modifiers, pos2, vec2};
use egui_kittest::kittest::Queryable;
use keyon_bank::{MacroTarget, encode};

use super::{Rig, SONG};
use crate::ui::panels::instrument::filter;
use crate::ui::panels::scopes::{Scopes, spectrum};
use keyon_project::{Instrument, Key, macro_text};
use keyon_tools::testing::*;

fn instrument(rig: &mut Rig) -> Instrument {
    Instrument::clone(rig.session().editor.current_instrument().unwrap())
}

#[test]
fn the_drawn_spectrum_has_a_sines_frequency_and_level() {
    let (mut worst_share, mut worst_db) = (0.0_f64, 0.0_f64);
    for midi in 24..=119 {
        let sound = play(&tune(SINE, "", "", &format!("0 {} i", Key::from_midi(midi).unwrap())), 0.3);
        let scope = keyon_session::audio::scope::Scope { master: sound.0, ..Default::default() };
        let points = spectrum::points(&Scopes::default().analyze(&scope, RATE), 360.0);
        let [log_hz, level] = points.into_iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap().map(f64::from);
        worst_share = worst_share.max((10f64.powf(log_hz) / keyon_bank::units::key_hz(midi.into()) - 1.0).abs());
        worst_db = worst_db.max((level - db(0.125)).abs());
    }
    println!("{:.3}%, {worst_db:.3} dB", 100.0 * worst_share);
    assert!(worst_share < 0.01 && worst_db < 0.5);
}

#[test]
fn the_drawn_filter_curve_is_what_is_rendered() {
    let mut worst_db = 0.0_f64;
    for mode in ["low-pass", "high-pass", "band-pass"] {
        for shape in ["cutoff = 300, poles = 1", "cutoff = 1000", "cutoff = 6000, resonance = 0.8"] {
            let text = tune(&format!("{SINE}\nfilter = {{ mode = '{mode}', {shape} }}"), "", "", "0 A-5 i");
            let mut project = project(&text);
            let curve = filter::curve(project.instruments[0].voice.filter, RATE);
            let loudest = *curve.iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
            for [log_hz, drawn_db] in
                curve.into_iter().step_by(10).chain([loudest]).filter(|point| point[0] > 1.5 && point[1] > -40.0)
            {
                std::sync::Arc::make_mut(&mut project.instruments[0]).voice.tone = keyon_bank::Tone {
                    transpose_semitones: 12.0 * (10f32.powf(log_hz) / 880.0).log2(),
                    gain_db: -20.0,
                    ..Default::default()
                };
                let rendered = Sound::of(&render_project(&project, RATE, 0.7)).part(0.2, 0.7);
                worst_db = worst_db.max((db(rendered.rms() * 2f64.sqrt() / 0.0125) - f64::from(drawn_db)).abs());
            }
        }
    }
    println!("{worst_db:.2} dB");
    assert!(worst_db < 1.0);
}

#[test]
fn the_envelope_is_dragged_by_its_corners_in_one_undo_step_each() {
    let mut rig = Rig::open(SONG);
    rig.drag("Decay corner", vec2(70.0, 45.0));
    rig.drag("Attack corner", vec2(30.0, 0.0));
    rig.drag("Release corner", vec2(40.0, 0.0));
    let envelope = instrument(&mut rig).voice.envelope;
    assert!(
        envelope.attack_seconds > 0.005 && envelope.decay_seconds > 0.02 && envelope.release_seconds > 0.02,
        "{envelope:?}"
    );
    assert_near(envelope.sustain, 0.55, 0.1);
    assert_eq!(rig.session().editor.undo_name(), Some("change envelope"));
    assert!(!rig.keys("Ctrl+Z Ctrl+Z Ctrl+Z").session().has_unsaved_work());
}

#[test]
fn the_filter_is_dragged_and_its_corner_stays_under_the_pointer() {
    let mut rig = Rig::open(SONG);
    let target = rig.place_of("Filter plot").center() + vec2(40.0, -30.0);
    rig.drag("Filter plot", vec2(40.0, -30.0));
    assert!(
        rig.place_of("Filter corner").center().distance(target) < 2.0,
        "{target:?} {:?}",
        rig.place_of("Filter corner")
    );
    let filter = instrument(rig.fill("Filter cutoff", "1.5k").click("High-pass")).voice.filter.unwrap();
    assert!(filter.cutoff_hz == 1500.0 && filter.resonance > 0.3 && filter.mode != Default::default());
}

#[test]
fn macros_are_typed_and_drawn() {
    let mut rig = Rig::open(SONG);
    let text = |rig: &mut Rig| {
        macro_text::format(instrument(rig).voice.macros[MacroTarget::Volume as usize].as_ref().unwrap())
    };
    assert_eq!(text(rig.click("Macros").fill("Volume macro", "15 12|8/4")), "15 12 | 8 / 4");
    assert_eq!(text(rig.fill("Volume macro", "99")), "15 12 | 8 / 4");
    let area = rig.place_of("Macro steps").shrink(3.0);
    rig.drag_between(area.left_bottom(), area.right_top(), Modifiers::NONE);
    assert!(text(&mut rig).starts_with("0 ") && text(&mut rig).ends_with(" / 15"));
}

#[test]
fn a_wave_is_drawn_typed_and_given_harmonics_and_its_deletion_is_asked_about() {
    let mut rig = Rig::open(SONG);
    let steps = |rig: &mut Rig| rig.session().editor.project().waves[0].to_vec();
    assert_eq!(
        steps(rig.click("Wave").click("Draw new").fill("Wave values", "0 100 0 -100").fill("Wave length", "8")),
        [0, 0, 100, 100, 0, 0, -100, -100]
    );
    let area = rig.place_of("Wave steps").shrink(3.0);
    rig.drag_between(area.left_top(), area.center_top() - vec2(5.0, 0.0), Modifiers::NONE);
    assert_eq!(steps(&mut rig), [127, 127, 127, 127, 0, 0, -100, -100]);
    rig.click("Wave harmonics");
    assert!(keyon_session::edit::wave_shapes::harmonics(&steps(&mut rig), 3)[1] > 0.35);
    rig.click("Delete wave").harness.get_by_label("instrument lead");
    assert_eq!(instrument(rig.click("Delete it")).voice.generators[0].as_str(), "square");
}

#[test]
fn the_mixer_sets_strips_effects_and_the_equalizer() {
    let mut rig = Rig::open(SONG);
    rig.click("Mixer").fill("two pan", "-40").fill("Reverb decay", "2.5 s").click("Solo two");
    rig.drag("one fader", vec2(0.0, 20.0));
    rig.drag("Echo feedback knob", vec2(0.0, -40.0));
    rig.drag("Bass handle", vec2(-20.0, -15.0));
    let editor = &rig.session().editor;
    let (song, equalizer) = (editor.song(), editor.project().equalizer);
    assert_eq!((song.channels[1].strip.pan, song.reverb.decay_seconds, editor.silenced_mask()), (-0.4, 2.5, 0b01));
    assert!(song.channels[0].strip.gain_db < -5.0 && song.echo.feedback > 0.45);
    assert!(equalizer.bass_db > 4.0 && equalizer.bass_hz < 180.0);
}

#[test]
fn the_song_panel_sets_lengths_grooves_triplets_and_followers() {
    let mut rig = Rig::open(SONG);
    rig.keys("Alt+3").fill("Rows a position", "3").fill("Groove steps", "7 5").fill("Tempo", "133.5");
    assert_eq!(
        (rig.session().editor.rows(), rig.rows().as_str()),
        (3, "0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437"),
        "hidden rows are kept"
    );
    rig.click("Own length")
        .fill("Rows in this position", "4")
        .click("Own rows a beat")
        .fill("Rows a beat in this pattern", "3");
    assert_eq!(rig.session().editor.rows(), 6);
    let song = rig
        .keys("Tab")
        .click("Channel to follow")
        .click("channel one")
        .fill("Follower delay", "1.5")
        .session()
        .editor
        .song();
    assert_eq!(
        (song.bpm, &song.groove[..], song.channels[1].follow.as_ref().unwrap().delay_rows),
        (133.5, &[7, 5][..], 1.5)
    );
}

#[test]
fn order_entries_are_selected_moved_and_copied_with_the_pointer() {
    let mut rig = Rig::open(SONG);
    let corner = rig.place_of("Order").min;
    let entry = |position: f32, channel: f32| corner + vec2(120.0 + 110.0 * position, 27.0 + 17.0 * channel);
    let order = |rig: &mut Rig, channel: usize| {
        rig.session().editor.song().channels[channel]
            .order
            .iter()
            .map(|it| it.as_ref().map_or(".".into(), ToString::to_string))
            .collect::<String>()
    };
    rig.drag_between(entry(0.0, 1.0), entry(0.0, 1.0), Modifiers::NONE);
    rig.drag_between(entry(0.0, 1.0), entry(1.0, 1.0), Modifiers::NONE);
    assert_eq!(order(&mut rig, 1), ".xx");
    rig.drag_between(entry(0.0, 0.0), entry(1.0, 0.0), Modifiers::NONE);
    rig.drag_between(entry(0.0, 0.0), entry(3.0, 0.0), Modifiers::COMMAND);
    assert_eq!(order(&mut rig, 0), "abaab");
}

#[test]
fn the_grid_selects_with_the_pointer_and_tells_a_screen_reader_where_it_is() {
    let mut rig = Rig::open(SONG);
    let grid = rig.place_of("Channel one, position 0, row 0, C-4: 261.6 Hz");
    let from = pos2(rig.place_of("one").left() + 72.0, grid.top() + 25.0);
    rig.drag_between(from, from + vec2(80.0, 51.0), Modifiers::NONE);
    let block = rig.session().editor.selected_block().unwrap();
    assert_eq!((block.rows, block.lanes), (1..5, vec![(0, 0..4)]));
    assert!(rig.harness.get_by_label("Channel one, position 0, row 4, 437: vibrato, 2.1 Hz, 47 cents").is_focused());
}

#[test]
fn the_records_follow_playback_and_the_banks_size_is_shown() {
    let mut rig = Rig::open(SONG);
    assert!(rig.harness.query_by_label("KEY-ON 0 D-4").is_none());
    rig.keys("F9 F5 ~2.1").finish_work();
    rig.settle();
    rig.harness.get_by_label("KEY-ON 0 D-4");
    let bytes = encode(&keyon_project::compile::compile(&project(SONG), 0..2).unwrap().bank).unwrap().len();
    rig.harness.get_by_label(&format!("{bytes} bytes"));
}
