//! Exports the current song as audio, or every song as a bank.

use std::path::PathBuf;

use eframe::egui::{DragValue, Grid, Ui};
use keyon_engine::authoring::limits::SAMPLE_RATES;

use super::path::PathField;
use super::{Dialog, Flow, confirm};
use crate::compile::compile;
use crate::export::{AudioOptions, LONGEST_SECONDS, Target, export};
use crate::files;
use crate::formats::wav::Depth;
use crate::ui::App;

const EXTENSIONS: [&str; 2] = ["wav", "kob"];

/// What was last exported from this project, to be offered again.
#[derive(Clone, Default)]
pub struct ExportChoice {
    path: Option<PathBuf>,
    options: AudioOptions,
}

pub struct Export {
    field: PathField,
    options: AudioOptions,
}

impl Export {
    pub fn new(app: &App) -> Self {
        let ExportChoice { path, options } = app.document.last_export.clone();
        let path = path.unwrap_or_else(|| app.folder().join(app.file_stem()).with_added_extension(EXTENSIONS[0]));
        Self { field: PathField::new(&path, &EXTENSIONS, true), options }
    }

    fn start(&mut self, app: &mut App) -> bool {
        let (project, song) = (app.editor.project(), app.editor.cursor.song);
        let is_bank = files::extension(&self.field.path(app)) == "kob";
        let (target, songs) =
            if is_bank { (Target::Bank, 0..project.songs.len()) } else { (Target::Wav(self.options), song..song + 1) };
        let bank = match compile(project, songs) {
            Ok(compiled) => compiled.bank,
            Err(faults) => {
                self.field.problem = Some(format!("Song {}: {}", project.songs.keys()[faults[0].song], faults[0]));
                return false;
            }
        };
        let Some(path) = self.field.confirmed(app) else { return false };
        app.document.last_export = ExportChoice { path: Some(path.clone()), options: self.options };
        let (origin, remark) = (
            PathBuf::from(app.file_stem()),
            if app.editor.silenced_mask() != 0 { "; mute and solo were ignored" } else { "" },
        );
        app.editor.tell(format!("Exporting {}…", path.display()));
        app.background.export(move || {
            export(bank, &origin, target, &path).map(|report| format!("Exported {}: {report}{remark}", path.display()))
        });
        true
    }

    fn audio_options(&mut self, ui: &mut Ui) {
        let AudioOptions { format, seconds } = &mut self.options;
        ui.label("Rate");
        ui.horizontal(|ui| {
            [22_050, 44_100, 48_000]
                .into_iter()
                .for_each(|hz| _ = ui.selectable_value(&mut format.rate_hz, hz, format!("{} kHz", hz as f32 / 1e3)));
            ui.add(DragValue::new(&mut format.rate_hz).range(SAMPLE_RATES).suffix(" Hz").update_while_editing(false))
                .accessible_name("Sample rate");
        });
        ui.end_row();
        ui.label("Samples");
        ui.horizontal(|ui| {
            for (depth, name) in [(Depth::Pcm16, "16 bit"), (Depth::Pcm24, "24 bit"), (Depth::Float32, "32-bit float")]
            {
                ui.selectable_value(&mut format.depth, depth, name);
            }
            ui.checkbox(&mut format.is_mono, "Mono");
        });
        ui.end_row();
        ui.label("Length");
        ui.horizontal(|ui| {
            ui.selectable_value(seconds, None, "The song, with its loop points");
            ui.selectable_value(seconds, seconds.or(Some(60.0)), "Exactly");
            if let Some(seconds) = seconds {
                ui.add(DragValue::new(seconds).range(0.01..=LONGEST_SECONDS).suffix(" s"))
                    .accessible_name("Seconds to export");
            }
        });
        ui.end_row();
    }
}

impl Dialog for Export {
    fn title(&self) -> String {
        "Export".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        self.field.show(ui, app);
        let path = self.field.path(app);
        let extension = files::extension(&path);
        Grid::new("export").min_col_width(70.0).spacing([6.0, 6.0]).show(ui, |ui| {
            ui.label("Format");
            ui.horizontal(|ui| {
                let names =
                    [format!("WAV of song {}", app.editor.song_name()), "Bank of every song, for a game".into()];
                for (choice, name) in EXTENSIONS.into_iter().zip(names) {
                    if ui.selectable_label(extension == choice, name).clicked() {
                        self.field.text = path.with_extension(choice).display().to_string();
                    }
                }
            });
            ui.end_row();
            if extension == "wav" {
                self.audio_options(ui);
            }
        });
        if app.editor.silenced_mask() != 0 {
            ui.weak("Mute and solo are ignored: every channel is exported.");
        }
        confirm(ui, self.field.verb(app, "Export"), || self.start(app))
    }
}
