//! An instrument's Motion tab: filter envelope, vibrato, LFO, note length and MIDI patch.

use eframe::egui::Ui;
use keyon_project::{Instrument, MidiPatch};
use keyon_session::edit::Editor;

use super::{KNOB_GROUP, lfo};
use crate::ui::theme::Colors;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, editor: &mut Editor, mut instrument: Instrument) {
    let colors = Colors::of(ui.ctx());

    widgets::caption(ui, "Filter envelope");
    widgets::knobs(ui, "Filter envelope", &mut instrument.voice.filter_envelope, colors.instrument);
    if instrument.voice.filter.is_none() {
        ui.weak("It moves the cutoff once there is a filter.");
    }
    editor.adjust_instrument("change filter envelope", instrument.clone());
    ui.separator();

    widgets::caption(ui, "Vibrato and fall");
    ui.horizontal_top(|ui| {
        widgets::knobs(ui, "Vibrato", &mut instrument.voice.vibrato, colors.effect);
        widgets::knob(ui, KNOB_GROUP, Instrument::PITCH_DOWN, &mut instrument.pitch_down_seconds, colors.effect);
    });
    editor.adjust_instrument("change vibrato", instrument.clone());
    ui.separator();

    lfo::show(ui, &mut instrument.voice);
    editor.adjust_instrument("change LFO", instrument.clone());
    ui.separator();

    widgets::caption(ui, "Note length");
    ui.horizontal(|ui| {
        widgets::knob(ui, KNOB_GROUP, Instrument::GATE, &mut instrument.gate_percent, colors.volume);
        widgets::remark(ui, "Releases each note after this share of the time until the next one.");
    });
    editor.adjust_instrument("change gate", instrument.clone());
    ui.checkbox(&mut instrument.voice.keeps_phase, "Wave runs on")
        .on_hover_text("A note takes the wave up where the note before left it, so that a bass line has no clicks");
    editor.adjust_instrument("change phase", instrument.clone());
    ui.separator();

    widgets::caption(ui, "In a MIDI export");
    ui.horizontal(|ui| midi_patch(ui, &mut instrument.midi));
    editor.adjust_instrument("change MIDI voice", instrument);
}

/// Edits a MIDI patch. One that is not set shows as the default program, and stays unset until it is changed.
fn midi_patch(ui: &mut Ui, patch: &mut Option<MidiPatch>) {
    let mut program = MidiPatch::Program(MidiPatch::PROGRAM.default as usize);
    let mut drum = MidiPatch::Drum(MidiPatch::DRUM.default as usize);
    let before = patch.unwrap_or(program);
    // A click on the kind that is chosen already keeps its number.
    match before {
        MidiPatch::Program(_) => program = before,
        MidiPatch::Drum(_) => drum = before,
    }

    let mut chosen = before;
    ui.selectable_value(&mut chosen, program, "Program");
    ui.selectable_value(&mut chosen, drum, "Drum key");
    let (field, number) = match &mut chosen {
        MidiPatch::Program(number) => (MidiPatch::PROGRAM, number),
        MidiPatch::Drum(key) => (MidiPatch::DRUM, key),
    };
    widgets::whole_number(ui, "General MIDI number", number, field.min as usize..=field.max as usize);

    if chosen != before {
        *patch = Some(chosen);
    }
}
