//! Does what `keyon build` does, with the folder and formats kept in the project.

use std::path::PathBuf;

use eframe::egui::{Grid, Ui};

use super::audio_options::{self, row};
use super::{Dialog, Flow, confirm, first_field, problem};
use crate::ui::App;
use keyon_formats::export::build::Builder;
use keyon_project::compile::compile_all;
use keyon_project::{BuildFormat, BuildSettings};

pub struct ExportAll {
    settings: BuildSettings,
    problem: Option<String>,
}

impl ExportAll {
    pub fn new(app: &App) -> Self {
        Self { settings: app.editor.project().build.clone(), problem: None }
    }

    fn folder(&self, app: &App) -> PathBuf {
        app.folder().join(self.settings.folder.trim())
    }

    fn start(&mut self, app: &mut App) -> bool {
        app.editor.edit("change the settings of Export All", |draft| {
            draft.project.build = self.settings.clone();
            Ok(())
        });
        let (project, folder, origin) = (app.editor.stored_project(), self.folder(app), PathBuf::from(app.file_stem()));
        let bank = match compile_all(&project) {
            Ok(compiled) => compiled.bank,
            Err(faults) => {
                self.problem = Some(format!("Song {}: {}", project.songs.keys()[faults[0].song], faults[0]));
                return false;
            }
        };
        app.editor.notify(format!("Exporting to {}…", folder.display()));
        app.background.export(move |progress| {
            let warnings = Builder::default().build(&project, &bank, &origin, &folder, progress)?;
            Ok([vec![format!("Exported everything to {}", folder.display())], warnings].concat().join("; "))
        });
        true
    }
}

impl Dialog for ExportAll {
    fn title(&self) -> String {
        "Export all".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        first_field(ui, "Folder", &mut self.settings.folder, "a folder, from the project's own");
        ui.weak(format!(
            "Writes the bank, a manifest, constants and the audio into {}, in place of the last ones.",
            self.folder(app).display()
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
        confirm(ui, "Export", || self.start(app))
    }
}
