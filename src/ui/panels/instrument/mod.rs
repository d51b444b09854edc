//! The instruments panel: the list, and the current instrument's editors.
//!
//! The public modules also serve the Sounds workspace, since a sound's layer is a voice too.

mod console;
mod drawn_wave;
pub mod envelope;
pub mod filter;
pub mod fm;
mod kit;
pub mod layout;
pub mod lfo;
mod list;
mod macro_steps;
mod macros;
mod motion;
pub mod presets;
mod sample;
pub mod source;
pub mod voice;
pub mod wave;
mod wave_picture;
mod wave_slots;

use eframe::egui::{ScrollArea, Ui};
use keyon_bank::{MacroTarget, Tone};
use keyon_project::{Instrument, Key, Name, plays_fm};
use keyon_session::Session;
use keyon_session::workspace::Workspace;

use crate::ui::theme::Colors;
use crate::ui::widgets;
use fm::FmView;
use layout::ListScroll;

/// The start of the accessible names of an instrument's own knobs.
const KNOB_GROUP: &str = "Instrument";
/// The height of all that the Tone tab holds besides its two plots.
const TONE_CONTROLS_HEIGHT: f32 = 204.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum InstrumentTab {
    #[default]
    Tone,
    Motion,
    Macros,
    Wave,
}

impl InstrumentTab {
    const ALL: [Self; 4] = [Self::Tone, Self::Motion, Self::Macros, Self::Wave];

    fn title(self, is_fm: bool) -> &'static str {
        match self {
            Self::Tone => "Tone",
            Self::Motion => "Motion",
            Self::Macros => "Macros",
            Self::Wave if is_fm => "FM",
            Self::Wave => "Wave",
        }
    }
}

/// What the instruments panel remembers between frames.
pub struct InstrumentView {
    tab: InstrumentTab,
    list_scroll: ListScroll,
    /// The macro that is drawn as bars.
    open_macro: MacroTarget,
    /// The slot whose wave the Wave tab edits.
    open_slot: usize,
    fm: FmView,
    /// The key that is sounding, and the window's time when it began.
    lit_key: Option<(Key, f64)>,
}

impl Default for InstrumentView {
    fn default() -> Self {
        Self {
            tab: InstrumentTab::default(),
            list_scroll: ListScroll::default(),
            open_macro: MacroTarget::Volume,
            open_slot: 0,
            fm: FmView::default(),
            lit_key: None,
        }
    }
}

impl InstrumentView {
    /// How long the note that is held, or that the cursor's channel plays, has been sounding.
    fn note_age_seconds(&mut self, ui: &Ui, session: &Session) -> Option<f32> {
        let now = ui.input(|input| input.time);
        let key = session.lit_keys().first().copied();
        if key != self.lit_key.map(|(key, _)| key) {
            self.lit_key = key.map(|key| (key, now));
        }
        self.lit_key.map(|(_, since)| (now - since) as f32)
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView) {
    list::show(ui, session, &mut view.list_scroll);
    let Some(current) = session.editor.current_instrument() else {
        ui.weak("Add an instrument, or pick one of the presets.");
        return;
    };

    // The controls change this copy, and each group of them hands it to the editor under its own undo name.
    let instrument = Instrument::clone(current);
    if let Some(kit) = &instrument.kit {
        kit::show(ui, session, kit);
    } else if session.editor.is_for_console() {
        console::show(ui, &mut session.editor, instrument);
    } else if let Some(sound) = instrument.sound.clone() {
        sound_instrument(ui, session, instrument, &sound);
    } else {
        tabs(ui, session, view, instrument);
    }
}

fn tabs(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView, mut instrument: Instrument) {
    let titles = InstrumentTab::ALL.map(|tab| (tab, tab.title(plays_fm(&instrument.voice))));
    ui.horizontal(|ui| widgets::tabs(ui, &mut view.tab, titles));

    let plot_height = voice::plot_height(ui.available_height() - TONE_CONTROLS_HEIGHT);
    ScrollArea::vertical().id_salt("instrument").auto_shrink(false).show(ui, |ui| match view.tab {
        InstrumentTab::Tone => tone_tab(ui, session, instrument, plot_height),
        InstrumentTab::Motion => motion::show(ui, &mut session.editor, instrument),
        InstrumentTab::Macros => {
            macros::show(ui, &mut instrument.voice, &mut view.open_macro);
            session.editor.adjust_instrument("change macro", instrument);
        }
        InstrumentTab::Wave => {
            let age_seconds = view.note_age_seconds(ui, session);
            wave_slots::show(ui, session, instrument, view, age_seconds);
        }
    });
}

fn tone_tab(ui: &mut Ui, session: &mut Session, mut instrument: Instrument, plot_height: f32) {
    let editor = &mut session.editor;
    let color = Colors::of(ui.ctx()).accent;

    let new_duty = voice::tone_row(ui, editor.project(), &mut instrument.voice, KNOB_GROUP, color, |ui, voice| {
        let is_fixed = voice.macro_for(MacroTarget::Arpeggio).is_some_and(|arpeggio| arpeggio.fixed);
        let knob = ui.add_enabled_ui(!is_fixed, |ui| {
            widgets::knob(ui, KNOB_GROUP, Tone::TRANSPOSE, &mut voice.tone.transpose_semitones, color);
        });
        knob.response.on_disabled_hover_text("The arpeggio macro has its own notes");
    });
    if let Some(duty_percent) = new_duty {
        instrument.voice.tone.duty_percent = duty_percent;
    }
    editor.adjust_instrument("change tone", instrument.clone());

    envelope::show(ui, &mut instrument.voice, plot_height);
    editor.adjust_instrument("change envelope", instrument.clone());

    filter::show(ui, &mut instrument.voice.filter, session.devices.rate_hz(), plot_height);
    editor.adjust_instrument("change filter", instrument);
}

/// Draws the few controls of an instrument that plays one of the project's sounds.
fn sound_instrument(ui: &mut Ui, session: &mut Session, mut instrument: Instrument, sound: &Name) {
    let color = Colors::of(ui.ctx()).accent;
    ui.separator();
    widgets::remark(ui, &format!("It plays the sound {sound}, as designed at C-4."));

    ui.horizontal_top(|ui| {
        let tone = &mut instrument.voice.tone;
        widgets::knob(ui, KNOB_GROUP, Tone::GAIN, &mut tone.gain_db, color);
        widgets::knob(ui, KNOB_GROUP, Tone::TRANSPOSE, &mut tone.transpose_semitones, color);
        widgets::knob(ui, KNOB_GROUP, Instrument::GATE, &mut instrument.gate_percent, color);
    });
    session.editor.adjust_instrument("change tone", instrument);

    if let Some(index) = session.editor.project().sounds.get_index_of(sound)
        && ui.button("Edit the sound").clicked()
    {
        session.editor.go_to_sound(index);
        session.enter(Workspace::Sounds);
    }
}
