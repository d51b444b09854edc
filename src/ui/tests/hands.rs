//! Input as people really give it, and what the panels show of a song as it really is.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Shape, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use keyon_bank::Envelope;
use keyon_session::commands::Command;
use keyon_session::edit::Selection;
use keyon_tools::testing::{sound_text, tune};
use strum::IntoEnumIterator;

use super::rig::input::key_event;
use super::*;
use crate::ui::keymap::KEPT_BY_BROWSERS;
use crate::ui::panels::grid::header::scope_levels;
use crate::ui::panels::instrument::envelope::outline;
use crate::ui::shortcut::Shortcut;

#[test]
fn a_typed_number_is_applied_once() {
    let mut rig = Rig::open(&sound_text("", &["wave = 'saw'; length = 0.15; filter = { cutoff = 440 }"]));
    rig.fill("Layer length", "1200").fill("Filter cutoff", "2000").settle();
    let layer = rig.editor().layer().unwrap();
    assert_eq!(layer.timing.length_seconds, 1.2);
    assert_eq!(layer.filter.unwrap().cutoff_hz, 2000.0);

    rig.fill("Filter cutoff", "800").settle();
    assert_eq!(rig.editor().layer().unwrap().filter.unwrap().cutoff_hz, 800.0);
}

#[test]
fn a_drag_within_one_frame_goes_as_far_as_a_slow_one() {
    for label in ["Instrument gain knob", "Release corner"] {
        let offset = vec2(30.0, 0.0);
        let mut slow = Rig::open(SONG);
        slow.drag(label, offset);

        let mut quick = Rig::open(SONG);
        let from = quick.place_of(label).center();
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        quick.send([
            Event::PointerMoved(from),
            button(from, true),
            Event::PointerMoved(from + offset),
            button(from + offset, false),
        ]);
        quick.settle();

        assert!(quick.has_unsaved_work(), "{label}");
        assert_eq!(quick.project(), slow.project(), "{label}");
    }
}

#[test]
fn a_right_click_on_the_ruler_keeps_the_selection_under_it() {
    let mut rig = Rig::open(SONG);
    rig.keys("Ctrl+Shift+Right");
    let selected = rig.editor().order_block();
    assert!(matches!(rig.editor().selection, Selection::Order { .. }));

    rig.right_click_at(rig.place_of("Order").left_top() + vec2(130.0, 6.0));
    assert_eq!(rig.editor().order_block(), selected);
}

#[test]
fn a_narrow_entry_still_shows_its_transposition() {
    let order = format!("order = [{}]\npatterns.much-higher = '0 C-4 i'", "'much-higher +2',".repeat(30));
    let rig = Rig::open(&tune("wave = 'saw'", "", &order, ""));
    let is_whole_transposition =
        |shape: &Shape| matches!(shape, Shape::Text(text) if text.galley.text() == "+2" && !text.galley.elided);
    assert!(rig.harness.output().shapes.iter().any(|clipped| is_whole_transposition(&clipped.shape)));
}

#[test]
fn a_knob_that_a_macro_overrides_is_disabled() {
    for (macros, knob) in [
        ("macros.duty = '25 50'", "Instrument duty knob"),
        ("macros.arpeggio = 'C-4 G-2'", "Instrument transpose knob"),
    ] {
        let is_disabled = |macros: &str| {
            let rig = Rig::open(&tune(&format!("wave = 'square'\n{macros}"), "", "", "0 C-4 i"));
            rig.harness.get_by_label(knob).accesskit_node().is_disabled()
        };
        assert!(is_disabled(macros) && !is_disabled(""), "{knob}");
    }
}

#[test]
fn an_unused_sample_is_listed_and_can_be_removed() {
    let sample = "[samples.left-over]\nrate = 8000\nroot = 'C-4'\ndata = 'AAAAAA=='";
    let mut rig = Rig::open(&format!("{SONG}{sample}"));
    rig.keys("Alt+3");
    rig.harness.get_by_label("unused").scroll_to_me();
    rig.harness.get_by_label("Remove the unused").click_accesskit();
    rig.settle();
    assert!(rig.project().samples.is_empty());
}

#[test]
fn a_short_layers_envelope_is_released_from_where_it_has_got_to() {
    let envelope = Envelope {
        attack_seconds: 0.5,
        decay_seconds: 1.0,
        sustain: 0.0,
        release_seconds: 0.25,
        ..Envelope::default()
    };
    assert_eq!(outline(envelope, 0.25), [[0.0, 0.0], [0.25, 0.5], [0.5, 0.0]]);
    assert_eq!(outline(envelope, 1.0), [[0.0, 0.0], [0.5, 1.0], [1.0, 0.5], [1.25, 0.0]]);
}

#[test]
fn a_loud_channel_fits_its_scope_and_a_quiet_one_stays_small() {
    let peak = |amplitude: f32| {
        let wave: Vec<f32> = (0..2000).map(|frame| amplitude * (frame as f32 / 20.0).sin()).collect();
        scope_levels(&wave, 900).into_iter().fold(0.0, f32::max)
    };
    assert!((0.99..=1.0).contains(&peak(0.6)));
    assert!(peak(0.05) < 0.25);
}

#[test]
fn macos_control_is_no_plain_key_and_its_shortcuts_have_their_own_names() {
    let mut rig = Rig::open(SONG);
    rig.keys("Space Down");
    rig.send([key_event(Key::Z, true, Modifiers::CTRL)]);
    assert!(!rig.has_unsaved_work());
    assert_eq!("Ctrl+Alt+Z".parse::<Shortcut>().unwrap().mac_label(), "Cmd+Option+Z");
}

#[test]
fn no_default_key_is_one_that_desktops_keep() {
    for keys in Command::iter().flat_map(Command::default_keys) {
        assert!(!keys.starts_with("Ctrl+Alt+"), "{keys}");
    }
}

#[test]
fn a_command_whose_key_a_browser_keeps_has_another() {
    for command in Command::iter().filter(|&command| command != Command::Quit) {
        let usable = command.default_keys().filter(|keys| !KEPT_BY_BROWSERS.contains(keys));
        assert_eq!(usable.count() > 0, command.default_keys().count() > 0, "{command:?}");
    }
}
