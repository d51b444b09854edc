//! The look of the editor, and its devices.

use eframe::egui::{ComboBox, DragValue, Grid, Ui};

use super::{Dialog, Flow, PathPrompt, close_button};
use crate::platform::desktop::{device, midi};
use crate::ui::App;
use crate::ui::settings::ZOOMS;
use crate::ui::theme::{BUILT_IN, Theme};

const BUFFER_FRAMES: [u32; 6] = [128, 256, 512, 1024, 2048, 4096];

pub struct Preferences {
    /// Each with its id and its name.
    outputs: Vec<(String, String)>,
    midi_inputs: Result<Vec<(String, String)>, String>,
}

impl Preferences {
    pub fn new() -> Self {
        let midi_inputs = midi::port_names().map(|names| names.into_iter().map(|name| (name.clone(), name)).collect());
        Self { outputs: device::list(), midi_inputs }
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

fn themes(ui: &mut Ui, app: &mut App) {
    for (choice, _) in BUILT_IN {
        let name = Theme::load(choice).map(|theme| theme.name).unwrap_or_default();
        if ui.selectable_label(app.settings.theme == choice, name).clicked() {
            app.choose_theme(choice);
        }
    }
    if ui.selectable_label(BUILT_IN.iter().all(|(choice, _)| app.settings.theme != *choice), "From a file…").clicked()
    {
        app.show(PathPrompt::to_read("Load a theme", &["toml"], app, |app, path| {
            let choice = path.to_string_lossy();
            Theme::load(&choice).map(|_| app.choose_theme(&choice))
        }));
    }
}

impl Dialog for Preferences {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let output = app.settings.output.clone();
        Grid::new("settings").min_col_width(100.0).spacing([6.0, 8.0]).show(ui, |ui| {
            ui.label("Theme");
            ui.horizontal(|ui| themes(ui, app));
            ui.end_row();
            ui.label("Zoom");
            let zoom =
                DragValue::new(&mut app.settings.zoom_percent).range(ZOOMS).suffix("%").update_while_editing(false);
            ui.add(zoom).accessible_name("Zoom percent");
            ui.end_row();
            choose(ui, "Sound device", &mut app.settings.output.device, "The system's default", &self.outputs);
            ui.label("Buffer, frames")
                .on_hover_text("A smaller one answers sooner; a larger one survives a busy machine");
            ui.horizontal(|ui| {
                BUFFER_FRAMES.map(|frames| {
                    ui.selectable_value(&mut app.settings.output.buffer_frames, frames, frames.to_string())
                })
            });
            ui.end_row();
            let none = self.midi_inputs.as_ref().map_or_else(|cause| format!("None: {cause}"), |_| "None".into());
            if choose(
                ui,
                "MIDI keyboard",
                &mut app.settings.midi_input,
                &none,
                self.midi_inputs.as_deref().unwrap_or_default(),
            ) {
                app.connect_midi();
            }
        });
        if app.settings.output != output {
            app.connect_output();
        }
        super::problem(ui, app.devices.output.as_ref().err().map(String::as_str));
        close_button(ui)
    }
}
