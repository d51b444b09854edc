//! Exports the current song or sound, or everything as a bank.

use std::path::PathBuf;

use eframe::egui::{DragValue, Grid, Ui};
use keyon_engine::authoring::limits::SAMPLE_RATES;

use super::path::PathField;
use super::{Dialog, Flow, confirm};
use crate::compile::{compile, compile_for_console};
use crate::export::{AudioOptions, Batch, LONGEST_SECONDS, Target, export};
use crate::files;
use crate::formats::vgs::{Container, eff};
use crate::formats::wav::Depth;
use crate::project::Name;
use crate::ui::App;
use crate::ui::app::Workspace;

const EXTENSIONS: [&str; 5] = ["wav", "kob", "mid", "bgm", "pcm"];

/// What was last exported from this project, to be offered again.
#[derive(Clone, Default)]
pub struct ExportChoice {
    path: Option<PathBuf>,
    options: AudioOptions,
}

pub struct Export {
    field: PathField,
    options: AudioOptions,
    /// The audio is of this sound, not of the song.
    sound: Option<Name>,
    batch: Batch,
    container: Container,
}

impl Export {
    pub fn new(app: &App) -> Self {
        let ExportChoice { path, options } = app.document.last_export.clone();
        let mut path = path.unwrap_or_else(|| app.folder().join(app.file_stem()).with_added_extension(EXTENSIONS[0]));
        let sound = app.editor.sound_name().filter(|_| app.workspace == Workspace::Sounds).cloned();
        if let Some(name) = sound.as_ref().filter(|_| files::extension(&path) != "kob") {
            path.set_file_name(format!("{name}.wav"));
        }
        Self {
            field: PathField::new(&path, &EXTENSIONS, true),
            options,
            sound,
            batch: Batch::default(),
            container: Container::default(),
        }
    }

    fn start(&mut self, app: &mut App) -> bool {
        let (extension, cursor) = (files::extension(&self.field.path(app)), app.editor.cursor);
        let is_bank = extension == "kob";
        let project = &if is_bank { app.editor.stored_project() } else { app.editor.project().clone() };
        let (every_sound, this_sound, this_song) =
            (0..project.sounds.len(), cursor.sound..cursor.sound + 1, cursor.song..cursor.song + 1);
        let options =
            if extension == "pcm" { AudioOptions { format: eff::FORMAT, ..self.options } } else { self.options };
        let (target, songs, sounds) = match (extension.as_str(), &self.sound) {
            ("kob", _) => (Target::Bank, 0..project.songs.len(), every_sound),
            ("mid", _) => (Target::Midi, this_song, 0..0),
            ("bgm", _) => (Target::Bgm(self.container), this_song, 0..0),
            (_, None) => (Target::Wav(options), this_song, 0..0),
            _ if self.batch.is_every_sound => (Target::Wavs(options, self.batch), 0..0, every_sound),
            _ if self.batch.variants.is_some() => (Target::Wavs(options, self.batch), 0..0, this_sound),
            _ => (Target::Wav(options), 0..0, this_sound),
        };
        if app.document.imported_from.as_ref().is_some_and(|source| files::are_the_same(source, &self.field.path(app)))
        {
            self.field.problem = Some("This is the file that was imported; choose another name".into());
            return false;
        }
        let compiled = match target {
            Target::Bgm(container) => compile_for_console(project, cursor.song, container.room()),
            _ => compile(project, songs),
        };
        let bank = match compiled {
            Ok(compiled) => compiled.with_sounds(project, sounds),
            Err(faults) => {
                self.field.problem = Some(format!("Song {}: {}", project.songs.keys()[faults[0].song], faults[0]));
                return false;
            }
        };
        let Some(path) = self.field.confirmed(app) else { return false };
        // A sound's file name is not one to offer for the song.
        let offered = if self.sound.is_some() && !is_bank {
            path.with_file_name(format!("{}.wav", app.file_stem()))
        } else {
            path.clone()
        };
        app.document.last_export = ExportChoice { path: Some(offered), options: self.options };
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
            ui.selectable_value(seconds, None, "Whole, with its loop points");
            ui.selectable_value(seconds, seconds.or(Some(60.0)), "Exactly");
            if let Some(seconds) = seconds {
                ui.add(DragValue::new(seconds).range(0.01..=LONGEST_SECONDS).suffix(" s"))
                    .accessible_name("Seconds to export");
            }
        });
        ui.end_row();
    }

    fn batch_options(&mut self, ui: &mut Ui) {
        let Batch { is_every_sound, variants, seed } = &mut self.batch;
        ui.label("Sounds");
        ui.horizontal(|ui| {
            ui.selectable_value(is_every_sound, false, "This one");
            ui.selectable_value(is_every_sound, true, "Every sound");
        });
        ui.end_row();
        ui.label("Variants");
        ui.horizontal(|ui| {
            ui.selectable_value(variants, None, "As designed");
            ui.selectable_value(variants, variants.or(Some(8)), "Varied");
            if let Some(count) = variants {
                ui.add(DragValue::new(count).range(1..=Batch::MOST_VARIANTS).suffix(" files"))
                    .accessible_name("Variants to export");
                ui.add(DragValue::new(seed).prefix("seed ")).accessible_name("Seed");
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
        let is_audio = ["wav", "pcm"].contains(&extension.as_str());
        ui.weak(match &self.sound {
            _ if extension == "kob" => "Every song and sound".to_owned(),
            Some(name) if is_audio => format!("The sound {name}"),
            _ => format!("The song {}", app.editor.song_name()),
        });
        Grid::new("export").min_col_width(70.0).spacing([6.0, 6.0]).show(ui, |ui| {
            ui.label("Format");
            ui.horizontal(|ui| {
                let names = ["WAV", "Bank for a game", "MIDI", "VGS song", "VGS effect"];
                let holds_it = |(choice, _): &(&str, &str)| self.sound.is_none() || !["mid", "bgm"].contains(choice);
                for (choice, name) in EXTENSIONS.into_iter().zip(names).filter(holds_it) {
                    if ui.selectable_label(extension == choice, name).clicked() {
                        self.field.text = path.with_extension(choice).display().to_string();
                    }
                }
            });
            ui.end_row();
            if extension == "wav" {
                self.audio_options(ui);
            }
            if extension == "bgm" {
                ui.label("Container");
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.container, Container::Classic, "Classic");
                    ui.selectable_value(&mut self.container, Container::V, "V, for VGS-Zero");
                });
                ui.end_row();
            }
            if is_audio && self.sound.is_some() {
                self.batch_options(ui);
            }
        });
        if let Some(name) =
            self.sound.as_ref().filter(|_| is_audio && (self.batch.is_every_sound || self.batch.variants.is_some()))
        {
            let example = self.batch.path(&path, name.as_str(), self.batch.variants.and(Some(1)));
            ui.weak(format!("Writes {}.wav and so on, in place of any files of those names.", files::stem(&example)));
        }
        if app.editor.silenced_mask() != 0 {
            ui.weak("Mute and solo are ignored: every channel is exported.");
        }
        confirm(ui, self.field.verb(app, "Export"), || self.start(app))
    }
}
