//! Exports the current song or sound, or everything as a bank.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use eframe::egui::{Button, Grid, Ui};
use keyon_bank::Equalizer;

use super::audio_options::{self, row};
use super::path::PathField;
use super::{Dialog, Flow, confirm};
use crate::ui::App;
use crate::ui::app::Workspace;
use keyon_formats::export::{AudioOptions, Batch, Progress, Shape, Subject, Target, export};
use keyon_formats::files;
use keyon_formats::format::vgs::{Container, eff};
use keyon_formats::format::wav::{Encoding, WavFormat};
use keyon_project::Name;
use keyon_project::compile::{Compiled, compile, compile_for_console};

const EXTENSIONS: [&str; 6] = ["wav", "ogg", "kob", "mid", "bgm", "pcm"];
const FORMAT_NAMES: [&str; 6] = ["WAV", "Ogg", "Bank for a game", "MIDI", "VGS song", "VGS effect"];

type SeamJob = JoinHandle<Result<Vec<[f32; 2]>, String>>;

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
    seam: Option<SeamJob>,
}

impl Export {
    pub fn new(app: &App) -> Self {
        let ExportChoice { path, options } = app.document.last_export.clone();
        let mut path = path.unwrap_or_else(|| app.folder().join(app.file_stem()).with_added_extension(EXTENSIONS[0]));
        let sound = app.editor.sound_name().filter(|_| app.workspace == Workspace::Sounds).cloned();
        if let Some(name) = sound.as_ref().filter(|_| files::extension(&path) != "kob") {
            path.set_file_name(format!("{name}.wav"));
        }
        let field = PathField::new(&path, &EXTENSIONS, true);
        Self { field, options, sound, batch: Batch::default(), container: Container::default(), seam: None }
    }

    fn target(&self, path: &Path) -> Target {
        let format = match files::extension(path).as_str() {
            "kob" => return Target::Bank,
            "mid" => return Target::Midi,
            "bgm" => return Target::Bgm(self.container),
            "pcm" => eff::FORMAT,
            "ogg" => WavFormat { encoding: Encoding::Ogg, ..self.options.format },
            _ => self.options.format,
        };
        let placement = self.options.placement.filter(|_| format.encoding != Encoding::Eff);
        let options =
            AudioOptions { format, placement, stems: self.options.stems && self.sound.is_none(), ..self.options };
        if self.batch.is_every_sound || self.batch.variants.is_some() {
            Target::Batch(options, self.batch)
        } else {
            Target::Audio(options)
        }
    }

    /// If it fails, the field says why.
    fn compiled(&mut self, app: &App, target: Target) -> Option<Compiled> {
        let project = &if target == Target::Bank { app.editor.stored_project() } else { app.editor.project().clone() };
        let (cursor, every_sound) = (app.editor.cursor, 0..project.sounds.len());
        let (compiled, sounds) = match target {
            Target::Bank => (compile(project, 0..project.songs.len()), every_sound),
            Target::Bgm(container) => (compile_for_console(project, cursor.song, container.room()), 0..0),
            Target::Batch(_, batch) if batch.is_every_sound => (compile(project, []), every_sound),
            Target::Audio(_) | Target::Batch(..) if self.sound.is_some() => {
                (compile(project, []), cursor.sound..cursor.sound + 1)
            }
            _ => (compile(project, [cursor.song]), 0..0),
        };
        let problem = |faults: Vec<keyon_project::compile::CompileError>| {
            format!("Song {}: {}", project.songs.keys()[faults[0].song], faults[0])
        };
        compiled
            .map(|it| it.with_sounds(project, sounds))
            .map_err(|faults| self.field.problem = Some(problem(faults)))
            .ok()
    }

    fn start(&mut self, app: &mut App) -> bool {
        let target = self.target(&self.field.path(app));
        if app.document.imported_from.as_ref().is_some_and(|source| files::are_the_same(source, &self.field.path(app)))
        {
            self.field.problem = Some("This is the file that was imported; choose another name".into());
            return false;
        }
        let Some(compiled) = self.compiled(app, target) else { return false };
        let Some(path) = self.field.confirmed(app) else { return false };
        // A sound's file name is not one to offer for the song.
        let is_of_sound = self.sound.is_some() && target != Target::Bank;
        let offered = if is_of_sound { path.with_file_name(format!("{}.wav", app.file_stem())) } else { path.clone() };
        app.document.last_export = ExportChoice { path: Some(offered), options: self.options };
        let origin = PathBuf::from(app.file_stem());
        let remark = if app.editor.silenced_mask() != 0 { "; mute and solo were ignored" } else { "" };
        app.editor.notify(format!("Exporting {}…", path.display()));
        app.background.export(move |progress| {
            let name = path.file_name().unwrap_or_default().display();
            export(compiled, &origin, target, &path, progress)
                .map(|report| format!("Exported {name}: {report}{remark}"))
        });
        true
    }

    fn seam_button(&mut self, ui: &mut Ui, app: &mut App, options: AudioOptions) {
        let hint = "The last 2 s of the exported loop, and then its first 2 s";
        if ui.add_enabled(self.seam.is_none(), Button::new("Play the seam")).on_hover_text(hint).clicked()
            && app.can_play()
            && let Some(mut compiled) = self.compiled(app, Target::Audio(self.options))
        {
            // It goes through the equalizer when it is played.
            compiled.bank.equalizer = Equalizer::default();
            let render = move || {
                Subject { bank: &compiled.bank, variant: 0, names: &[], origin: Path::new("") }
                    .seam(options, &Progress::default())
            };
            self.seam = Some(thread::spawn(render));
        }
        match self.seam.take_if(|job| job.is_finished()).and_then(|job| job.join().ok()) {
            Some(Ok(frames)) => app.live.play_frames(&frames, options.format.rate_hz),
            Some(Err(cause)) => self.field.problem = Some(format!("There is no seam to play: {cause}")),
            None if self.seam.is_some() => _ = ui.spinner(),
            None => {}
        }
    }

    fn rows(&mut self, ui: &mut Ui, app: &mut App, path: &Path) {
        row(ui, "Format", |ui| {
            let holds_it = |(choice, _): &(&str, &str)| self.sound.is_none() || !["mid", "bgm"].contains(choice);
            for (choice, name) in EXTENSIONS.into_iter().zip(FORMAT_NAMES).filter(holds_it) {
                if ui.selectable_label(files::extension(path) == choice, name).clicked() {
                    self.field.text = path.with_extension(choice).display().to_string();
                }
            }
        });
        match self.target(path) {
            Target::Audio(options) | Target::Batch(options, _) => {
                let format = options.format;
                if format.encoding != Encoding::Eff {
                    audio_options::format(ui, &mut self.options.format, format.encoding);
                }
                audio_options::length_and_level(ui, &mut self.options);
                if self.sound.is_some() {
                    audio_options::batch(ui, &mut self.batch)
                } else {
                    audio_options::stems(ui, &mut self.options.stems)
                }
                if format.encoding != Encoding::Eff {
                    audio_options::placement(ui, &mut self.options.placement);
                }
                row(ui, "Loop", |ui| self.seam_button(ui, app, options));
            }
            Target::Bgm(_) => row(ui, "Container", |ui| {
                ui.selectable_value(&mut self.container, Container::Classic, "Classic");
                ui.selectable_value(&mut self.container, Container::V, "V, for VGS-Zero");
            }),
            Target::Bank | Target::Midi => {}
        }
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
        let target = self.target(&path);
        ui.weak(match (target, &self.sound) {
            (Target::Bank, _) => "Every song and sound".to_owned(),
            (Target::Audio(_) | Target::Batch(..), Some(name)) => format!("The sound {name}"),
            _ => format!("The song {}", app.editor.song_name()),
        });
        Grid::new("export").min_col_width(70.0).spacing([6.0, 6.0]).show(ui, |ui| self.rows(ui, app, &path));
        if matches!(
            target,
            Target::Batch(..)
                | Target::Audio(AudioOptions { stems: true, .. } | AudioOptions { shape: Shape::Split, .. })
        ) {
            ui.weak(format!("Writes several files named {}-…, in place of any of those names.", files::stem(&path)));
        }
        if app.editor.silenced_mask() != 0 {
            ui.weak("Mute and solo are ignored: every channel is exported.");
        }
        app.background.show_progress(ui);
        confirm(ui, self.field.verb(app, "Export"), || self.start(app))
    }
}
