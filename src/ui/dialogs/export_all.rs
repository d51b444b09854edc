//! Does what `keyon build` does, with the folder and formats kept in the project.

use eframe::egui::Ui;
use keyon_project::{BuildFormat, BuildSettings};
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
        });

        problem_label(ui, self.error.as_ref().map(|error| format!("Song {error}")));
        try_or_cancel(ui, "Export", || self.start(session))
    }
}
