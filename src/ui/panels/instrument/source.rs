//! What a voice does with its wave: the FM patch, a sample's start, sync, ring modulation and unison.

use eframe::egui::Ui;
use keyon_bank::{Generator, Tone, Voice};
use keyon_project::Name;

use super::fm::{self, FmView};
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// `generator` is that of the wave that is open, and `age_seconds` that of a note that is playing.
pub fn show(ui: &mut Ui, voice: &mut Voice<Name>, generator: &Generator, view: &mut FmView, age_seconds: Option<f32>) {
    let colors = Colors::of(ui.ctx());
    if *generator == Generator::Fm {
        fm::show(ui, &mut voice.fm, view, age_seconds);
    }
    ui.separator();

    if generator.is_one_cycle() {
        widgets::caption(ui, "Hard sync");
        ui.horizontal(|ui| {
            widgets::knobs(ui, "Sync", &mut voice.sync, colors.effect);
            widgets::remark(ui, "The wave runs higher, and restarts with the note.");
        });
        ui.separator();
    }

    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            widgets::caption(ui, "Unison");
            widgets::knobs(ui, "Unison", &mut voice.unison, colors.volume);
        });
        if generator.is_one_cycle() {
            ui.vertical(|ui| {
                widgets::caption(ui, "Ring modulation");
                widgets::knobs(ui, "Ring", &mut voice.ring, colors.instrument);
            });
        }
        if let Generator::Sample(_) = generator {
            ui.vertical(|ui| {
                widgets::caption(ui, "Start");
                widgets::knob(ui, "Sample", Tone::OFFSET, &mut voice.tone.offset_seconds, colors.accent);
            });
        }
    });
}
