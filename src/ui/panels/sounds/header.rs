//! The row above the timeline: the current sound's name and measurements, and the buttons to play and export it.

use eframe::egui::{Align, Button, Label, Layout, RichText, Ui};
use keyon_project::Sound;
use keyon_session::Session;
use keyon_session::commands::Command;

use super::picture::SoundPicture;
use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Icon};

/// The peak that is shown for silence: -100 dB.
const LEAST_PEAK: f32 = 1e-5;

pub fn show(ui: &mut Ui, session: &mut Session, picture: &SoundPicture) {
    ui.horizontal(|ui| {
        let lit = session.audition.is_held().then_some(Colors::of(ui.ctx()).volume);
        let play = widgets::icon_button(ui, Icon::Play, "Play the sound", lit);
        menus::wire(session, play, Command::PlaySound);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| from_the_right(ui, session, picture));
    });
}

/// Lays out the rest of the row from the right, so that the name is what gets cut short.
fn from_the_right(ui: &mut Ui, session: &mut Session, picture: &SoundPicture) {
    menus::button(ui, session, "Export…", Command::Export);
    let explore = ui.add(Button::selectable(session.is_on(Command::Explore), "Explore").frame_when_inactive(true));
    menus::wire_with_hint(
        session,
        explore,
        Command::Explore,
        "Morph between sounds, and change one with plain sliders",
    );
    if session.editor.is_on_trial() {
        menus::wire_with_hint(
            session,
            ui.button("Keep"),
            Command::KeepSound,
            "Until you keep or change it, the same generator replaces this sound",
        );
    }

    let Some(sound) = session.editor.sound() else { return };
    let Some(name) = session.editor.sound_name() else { return };
    measurements(ui, sound, picture);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let title = RichText::new(name.as_str()).size(16.0).color(Colors::of(ui.ctx()).note);
        ui.add(Label::new(title).truncate());
    });
}

fn measurements(ui: &mut Ui, sound: &Sound, picture: &SoundPicture) {
    let colors = Colors::of(ui.ctx());
    let clips = picture.peak >= 1.0;
    let peak_db = 20.0 * picture.peak.max(LEAST_PEAK).log10();
    let level = if clips { "clips".to_owned() } else { format!("peak {peak_db:.1} dB") };

    let text = format!("{:.2} s, {level}, {} bytes", sound.seconds(), widgets::with_commas(picture.bank_bytes));
    let color = if clips { colors.error } else { colors.dim };
    ui.label(RichText::new(text).color(color))
        .on_hover_text("Its length without echo and reverb, its highest sample, and what it adds to a bank");
}
