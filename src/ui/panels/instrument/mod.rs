//! The instruments panel: the list, and the current one's editors.

mod console;
pub mod envelope;
pub mod filter;
mod list;
mod macros;
pub mod presets;
mod sample;
pub mod wave;

use eframe::egui::{ScrollArea, Ui};
use keyon_bank::{MacroTarget, Tone};
use keyon_session::Session;

use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Instrument, MidiPatch, Name};
use keyon_session::workspace::Workspace;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Tone,
    Motion,
    Macros,
    Wave,
}

#[derive(Default)]
pub struct InstrumentView {
    tab: Tab,
    /// The instrument that the list last scrolled to.
    revealed: usize,
    open_macro: Option<MacroTarget>,
    wave_slot: usize,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView) {
    list::show(ui, session, view);
    let Some(current) = session.editor.current_instrument() else {
        ui.weak("Add an instrument, or pick one of the presets.");
        return;
    };
    let mut instrument = Instrument::clone(current);
    if session.editor.is_for_console() {
        return console::show(ui, session, instrument);
    }
    if let Some(sound) = instrument.sound.clone() {
        return of_sound(ui, session, instrument, &sound);
    }
    let tabs = [(Tab::Tone, "Tone"), (Tab::Motion, "Motion"), (Tab::Macros, "Macros"), (Tab::Wave, "Wave")];
    ui.horizontal(|ui| widgets::tabs(ui, &mut view.tab, tabs));
    let room = ui.available_height();
    ScrollArea::vertical().id_salt("instrument").auto_shrink(false).show(ui, |ui| match view.tab {
        Tab::Tone => tone(ui, session, &mut instrument, room),
        Tab::Motion => motion(ui, session, &mut instrument),
        Tab::Macros => macros::show(ui, session, view, &mut instrument),
        Tab::Wave => wave::show(ui, session, view),
    });
}

fn of_sound(ui: &mut Ui, session: &mut Session, mut instrument: Instrument, sound: &Name) {
    let color = Colors::of(ui.ctx()).accent;
    ui.separator();
    widgets::remark(ui, &format!("It plays the sound {sound}, as designed at C-4."));
    ui.horizontal_top(|ui| {
        let Instrument { voice: keyon_bank::Voice { tone, .. }, gate_percent, .. } = &mut instrument;
        let fields = [
            (Tone::GAIN, &mut tone.gain_db),
            (Tone::TRANSPOSE, &mut tone.transpose_semitones),
            (Instrument::GATE, gate_percent),
        ];
        fields.into_iter().for_each(|(field, value)| _ = widgets::knob(ui, "Instrument", field, value, color));
    });
    session.editor.adjust_instrument("change tone", instrument);
    if let Some(index) =
        session.editor.project().sounds.get_index_of(sound).filter(|_| ui.button("Edit the sound").clicked())
    {
        session.editor.go_to_sound(index);
        session.enter(Workspace::Sounds);
    }
}

fn tone(ui: &mut Ui, session: &mut Session, instrument: &mut Instrument, room: f32) {
    let color = Colors::of(ui.ctx()).accent;
    ui.horizontal_top(|ui| {
        wave::choice(
            ui,
            session.editor.project(),
            &mut instrument.voice.generators[0],
            instrument.voice.tone.duty_percent,
        );
        widgets::knob(ui, "Instrument", Tone::GAIN, &mut instrument.voice.tone.gain_db, color);
        widgets::knob(ui, "Instrument", Tone::TRANSPOSE, &mut instrument.voice.tone.transpose_semitones, color);
        wave::duty_knob(ui, "Instrument", &instrument.voice.generators, &mut instrument.voice.tone.duty_percent, color);
    });
    session.editor.adjust_instrument("change tone", instrument.clone());
    let height = ((room - 204.0) / 2.0).clamp(84.0, 190.0);
    envelope::show(ui, &mut instrument.voice.envelope, height);
    session.editor.adjust_instrument("change envelope", instrument.clone());
    filter::show(ui, &mut instrument.voice.filter, session.devices.rate_hz(), height);
    session.editor.adjust_instrument("change filter", instrument.clone());
}

fn motion(ui: &mut Ui, session: &mut Session, instrument: &mut Instrument) {
    let colors = Colors::of(ui.ctx());
    widgets::caption(ui, "Filter envelope");
    widgets::knobs(ui, "Filter envelope", &mut instrument.voice.filter_envelope, colors.instrument);
    if instrument.voice.filter.is_none() {
        ui.weak("It moves the cutoff once there is a filter.");
    }
    session.editor.adjust_instrument("change filter envelope", instrument.clone());
    ui.separator();
    widgets::caption(ui, "Vibrato and fall");
    ui.horizontal_top(|ui| {
        widgets::knobs(ui, "Vibrato", &mut instrument.voice.vibrato, colors.effect);
        widgets::knob(ui, "Instrument", Instrument::PITCH_DOWN, &mut instrument.pitch_down_seconds, colors.effect);
    });
    session.editor.adjust_instrument("change vibrato", instrument.clone());
    ui.separator();
    widgets::caption(ui, "Note length");
    ui.horizontal(|ui| {
        widgets::knob(ui, "Instrument", Instrument::GATE, &mut instrument.gate_percent, colors.volume);
        widgets::remark(ui, "Releases each note after this share of the time until the next one.");
    });
    session.editor.adjust_instrument("change gate", instrument.clone());
    ui.separator();
    widgets::caption(ui, "In a MIDI export");
    ui.horizontal(|ui| midi_voice(ui, &mut instrument.midi));
    session.editor.adjust_instrument("change MIDI voice", instrument.clone());
}

fn midi_voice(ui: &mut Ui, voice: &mut Option<MidiPatch>) {
    let [program, drum] = [MidiPatch::PROGRAM, MidiPatch::DRUM];
    let before = voice.unwrap_or(MidiPatch::Program(program.default as usize));
    let (mut chosen, is_drum) = (before, matches!(before, MidiPatch::Drum(_)));
    ui.selectable_value(
        &mut chosen,
        if is_drum { MidiPatch::Program(program.default as usize) } else { before },
        "Program",
    );
    ui.selectable_value(&mut chosen, if is_drum { before } else { MidiPatch::Drum(drum.default as usize) }, "Drum key");
    let (field, number) = match &mut chosen {
        MidiPatch::Program(number) => (program, number),
        MidiPatch::Drum(key) => (drum, key),
    };
    widgets::count(ui, "General MIDI number", number, field.min as usize..=field.max as usize);
    if chosen != before {
        *voice = Some(chosen);
    }
}
