//! Does what `keyon build` does, with the folder and formats kept in the project.

use eframe::egui::Ui;
use keyon_project::{BuildEngine, BuildFormat, BuildLoop, BuildSettings};
use keyon_session::Session;
use keyon_session::error::SongCompileError;

use super::audio_options;
use super::controls::{first_field, option_grid, option_row, problem_label, try_or_cancel};
use super::modal::{Dialog, DialogOutcome};

/// The dialog of File > Export all.
pub struct ExportAllDialog {
    settings: BuildSettings,
    error: Option<SongCompileError>,
}

impl ExportAllDialog {
    pub fn new(session: &Session) -> Self {
        Self { settings: session.editor.project().build.clone(), error: None }
    }

    /// Returns whether the export has started.
    fn start(&mut self, session: &mut Session) -> bool {
        self.error = session.export_all(&self.settings).err();
        self.error.is_none()
    }

    fn loop_choices(&mut self, ui: &mut Ui) {
        let mut choice = (self.settings.engine, self.settings.loop_part);
        ui.selectable_value(&mut choice, (None, None), "Loop points");
        ui.selectable_value(&mut choice, (Some(BuildEngine::Godot), None), "For Godot")
            .on_hover_text("Also writes import settings that loop exactly");
        ui.selectable_value(&mut choice, (None, Some(BuildLoop::Only)), "Loop only");
        ui.selectable_value(&mut choice, (None, Some(BuildLoop::Split)), "Intro and loop");
        (self.settings.engine, self.settings.loop_part) = choice;
    }

    fn format_checkboxes(&mut self, ui: &mut Ui) {
        let mut chosen = Vec::new();
        for (format, label) in [(BuildFormat::Wav, "WAV"), (BuildFormat::Ogg, "Ogg Vorbis")] {
            let mut is_chosen = self.settings.formats.contains(&format);
            ui.checkbox(&mut is_chosen, label);
            if is_chosen {
                chosen.push(format);
            }
        }
        self.settings.formats = chosen;
    }
}

impl Dialog for ExportAllDialog {
    fn title(&self) -> String {
        "Export all".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        if session.platform.storage.makes_downloads() {
            ui.weak("Downloads the bank, a manifest, constants and the audio, as one zip file.");
        } else {
            first_field(ui, "Folder", &mut self.settings.folder, "a folder, from the project's own");
            ui.weak(format!(
                "Writes the bank, a manifest, constants and the audio into {}, in place of the last ones.",
                session.build_folder(&self.settings).display()
            ));
        }

        option_grid("export all").show(ui, |ui| {
            option_row(ui, "Audio", |ui| self.format_checkboxes(ui));

            let mut rate_hz = self.settings.rate_hz as u32;
            audio_options::rate_row(ui, &mut rate_hz);
            self.settings.rate_hz = rate_hz as usize;

            option_row(ui, "Loops", |ui| self.loop_choices(ui));
            option_row(ui, "Also a file for", |ui| {
                ui.checkbox(&mut self.settings.has_sections, "Each section");
                ui.checkbox(&mut self.settings.has_layers, "Each layer");
            });
            if !session.platform.storage.makes_downloads() {
                option_row(ui, "Old files", |ui| {
                    ui.checkbox(&mut self.settings.cleans, "Remove those that only the last export wrote");
                });
            }
        });

        problem_label(ui, self.error.as_ref().map(|error| format!("Song {error}")));
        try_or_cancel(ui, "Export", || self.start(session))
    }
}
