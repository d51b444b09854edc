//! The look of the editor, and its devices.

use super::path::PathPrompt;
use crate::ui::settings;
use crate::ui::settings::WindowSettings;
use crate::ui::settings::ZOOMS;
use eframe::egui::{ComboBox, DragValue, Grid, Ui};
use keyon_session::Session;
use keyon_session::document::THEME_EXTENSION;
use keyon_session::platform::Platform;
use keyon_session::platform::midi::MidiError;
use keyon_session::request::Request;

use super::{Dialog, Flow, close_button};
use crate::ui::theme::{BUILT_IN, Theme};

const BUFFER_FRAMES: [u32; 6] = [128, 256, 512, 1024, 2048, 4096];

pub struct Preferences {
    /// Each with its id and its name.
    outputs: Vec<(String, String)>,
    midi_inputs: Result<Vec<(String, String)>, MidiError>,
}

impl Preferences {
    pub fn new(platform: &Platform) -> Self {
        let midi_inputs =
            platform.midi.names().map(|names| names.into_iter().map(|name| (name.clone(), name)).collect());
        Self {
            outputs: platform.sound.list().into_iter().map(|device| (device.id, device.label)).collect(),
            midi_inputs,
        }
    }
}

/// Returns whether the choice changed.
fn choose(ui: &mut Ui, label: &str, chosen: &mut Option<String>, none: &str, choices: &[(String, String)]) -> bool {
    let before = chosen.clone();
    let text =
        before.as_ref().map_or(none, |id| choices.iter().find(|(other, _)| other == id).map_or(id, |(_, name)| name));
    ui.label(label);
    let shown = ComboBox::from_id_salt(label).width(330.0).truncate().selected_text(text).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, none);
        choices.iter().for_each(|(id, name)| _ = ui.selectable_value(chosen, Some(id.clone()), name));
    });
    shown.response.accessible_name(format!("Choose the {label}"));
    ui.end_row();
    *chosen != before
}

/// Returns whether the user wants a theme from a file.
fn themes(ui: &mut Ui, session: &mut Session) -> bool {
    let chosen = WindowSettings::of(ui.ctx()).theme.clone();
    for (choice, _) in BUILT_IN {
        let name = Theme::load(choice, session.platform.storage.as_ref()).map(|theme| theme.name).unwrap_or_default();
        if ui.selectable_label(chosen == choice, name).clicked() {
            settings::choose_theme(ui.ctx(), session, choice);
        }
    }
    ui.selectable_label(BUILT_IN.iter().all(|(choice, _)| chosen != *choice), "From a file…").clicked()
}

fn theme_prompt(session: &Session) -> PathPrompt {
    PathPrompt::to_read("Load a theme", &[THEME_EXTENSION], session, |session, path| {
        Theme::load(&path.to_string_lossy(), session.platform.storage.as_ref())?;
        session.request(Request::LoadTheme(path.to_owned()));
        Ok(())
    })
}

impl Dialog for Preferences {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        let mut wants_theme_file = false;
        let mut zoom_percent = WindowSettings::of(ui.ctx()).zoom_percent;
        let output = session.options.output.clone();
        Grid::new("settings").min_col_width(100.0).spacing([6.0, 8.0]).show(ui, |ui| {
            ui.label("Theme");
            wants_theme_file = ui.horizontal(|ui| themes(ui, session)).inner;
            ui.end_row();
            ui.label("Zoom");
            let zoom = DragValue::new(&mut zoom_percent).range(ZOOMS).suffix("%").update_while_editing(false);
            ui.add(zoom).accessible_name("Zoom percent");
            ui.end_row();
            choose(ui, "Sound device", &mut session.options.output.device, "The system's default", &self.outputs);
            ui.label("Buffer, frames")
                .on_hover_text("A smaller one answers sooner; a larger one survives a busy machine");
            ui.horizontal(|ui| {
                BUFFER_FRAMES.map(|frames| {
                    ui.selectable_value(&mut session.options.output.buffer_frames, frames, frames.to_string())
                })
            });
            ui.end_row();
            let none = self.midi_inputs.as_ref().map_or_else(|cause| format!("None: {cause}"), |_| "None".into());
            if choose(
                ui,
                "MIDI keyboard",
                &mut session.options.midi_input,
                &none,
                self.midi_inputs.as_deref().unwrap_or_default(),
            ) {
                session.connect_midi();
            }
        });
        if session.options.output != output {
            session.connect_output();
        }
        super::problem(ui, session.devices.output.as_ref().err().map(ToString::to_string).as_deref());
        WindowSettings::change(ui.ctx(), |settings| settings.zoom_percent = zoom_percent);
        if wants_theme_file {
            return Flow::Replace(Box::new(theme_prompt(session)));
        }
        close_button(ui)
    }
}
