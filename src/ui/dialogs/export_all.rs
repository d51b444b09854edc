//! Does what `keyon build` does, with the folder and formats kept in the project.

use keyon_session::Session;

use eframe::egui::{Grid, Ui};

use super::audio_options::{self, row};
use super::{Dialog, Flow, confirm, first_field, problem};
use keyon_project::{BuildFormat, BuildSettings};

pub struct ExportAll {
    settings: BuildSettings,
    problem: Option<String>,
}

impl ExportAll {
    pub fn new(session: &Session) -> Self {
        Self { settings: session.editor.project().build.clone(), problem: None }
    }

    /// Returns whether the export has started.
    fn start(&mut self, session: &mut Session) -> bool {
        self.problem = session.export_all(&self.settings).err().map(|error| format!("Song {error}"));
        self.problem.is_none()
    }
}

impl Dialog for ExportAll {
    fn title(&self) -> String {
        "Export all".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        first_field(ui, "Folder", &mut self.settings.folder, "a folder, from the project's own");
        ui.weak(format!(
            "Writes the bank, a manifest, constants and the audio into {}, in place of the last ones.",
            session.build_folder(&self.settings).display()
        ));
        let BuildSettings { formats, rate_hz, .. } = &mut self.settings;
        Grid::new("export all").min_col_width(70.0).spacing([6.0, 6.0]).show(ui, |ui| {
            row(ui, "Audio", |ui| {
                let all = [(BuildFormat::Wav, "WAV"), (BuildFormat::Ogg, "Ogg Vorbis")];
                let chosen = all.into_iter().filter(|(format, name)| {
                    let mut is_chosen = formats.contains(format);
                    ui.checkbox(&mut is_chosen, *name);
                    is_chosen
                });
                *formats = chosen.map(|(format, _)| format).collect();
            });
            let mut hz = *rate_hz as u32;
            audio_options::rate(ui, &mut hz);
            *rate_hz = hz as usize;
        });
        problem(ui, self.problem.as_deref());
        confirm(ui, "Export", || self.start(session))
    }
}
