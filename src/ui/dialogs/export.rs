//! Exports the current song or sound, or everything as a bank.

use std::path::Path;

use eframe::egui::{Button, Ui};
use keyon_formats::export::{Batch, ExportLength, ExportOptions};
use keyon_formats::file_name;
use keyon_formats::format::vgs::Container;
use keyon_formats::format::{ExportFormat, export_format_of, export_formats};
use keyon_project::Name;
use keyon_session::Session;
use keyon_session::document::LastExport;
use keyon_session::export::{ExportChoice, ExportSubject, SeamJob};
use keyon_session::jobs::JobEnd;
use keyon_session::platform::chooser::Access;
use keyon_session::workspace::Workspace;

use super::audio_options;
use super::controls::{option_grid, option_row, try_or_cancel};
use super::modal::{Dialog, DialogOutcome};
use super::path_field::{ChooserState, PathField};
use crate::ui::widgets;

/// The formats as the dialog lists them: plain audio first, and the very first as the default.
fn listed_formats() -> Vec<ExportFormat> {
    let mut formats: Vec<_> = export_formats().collect();
    formats.sort_by_key(|format| !format.has_choice_of_rate());
    formats
}

fn default_format() -> ExportFormat {
    listed_formats()[0]
}

/// The dialog of File > Export.
pub struct ExportDialog {
    field: PathField,
    options: ExportOptions,
    /// The sound that the audio is of. Without one it is of the song.
    sound: Option<Name>,
    seam: Option<SeamJob>,

    /// Whether the options that few exports need are in sight.
    shows_more: bool,
}

impl ExportDialog {
    pub fn new(session: &Session) -> Self {
        let extension = default_format().extension();
        let LastExport { path, options } = session.document.last_export.clone();
        let mut path =
            path.unwrap_or_else(|| session.folder().join(session.file_stem()).with_added_extension(extension));

        let sound = if session.workspace() == Workspace::Sounds { session.editor.sound_name().cloned() } else { None };
        if let Some(name) = &sound
            && !export_format_of(&path).is_some_and(ExportFormat::is_bank)
        {
            path.set_file_name(format!("{name}.{extension}"));
        }

        let extensions: Vec<_> = listed_formats().into_iter().map(ExportFormat::extension).collect();
        Self {
            field: PathField::new(&path, &extensions, Access::Write),
            options,
            sound,
            seam: None,
            shows_more: options != ExportOptions::default(),
        }
    }

    /// The dialog, set to write several variations of the current sound.
    pub fn of_variations(session: &Session) -> Self {
        let mut dialog = Self::new(session);
        dialog.options.batch.variants = Some(audio_options::USUAL_VARIANTS);
        dialog.shows_more = true;
        dialog
    }

    /// What an export to `path` would be.
    fn choice(&self, path: &Path) -> ExportChoice {
        let format = export_format_of(path).unwrap_or_else(default_format);
        match self.sound {
            Some(_) => {
                let options = ExportOptions { stems: false, ..self.options };
                ExportChoice { subject: ExportSubject::Sound, format, options }
            }
            None => ExportChoice { subject: ExportSubject::Song, format, options: self.options },
        }
    }

    /// Returns whether the export has started. If not, the field says why.
    fn start(&mut self, session: &mut Session) -> bool {
        let path = self.field.path(session);
        let imported_from = session.document.imported_from.as_ref();
        if imported_from.is_some_and(|source| session.platform.storage.sink().is_same_file(source, &path)) {
            self.field.problem = Some("This is the file that was imported; choose another name".into());
            return false;
        }

        let choice = self.choice(&path);
        let compiled = match session.compile_export(&choice) {
            Ok(compiled) => compiled,
            Err(error) => {
                self.field.problem = Some(format!("Song {error}"));
                return false;
            }
        };
        let Some(path) = self.field.confirm_path(session) else { return false };

        self.remember(session, &choice, &path);
        session.export(compiled, &choice, &path);
        true
    }

    /// Keeps the path and the options to offer the next time.
    fn remember(&self, session: &mut Session, choice: &ExportChoice, path: &Path) {
        let mut path = path.to_owned();
        // A sound's file name is not one to offer for the song, and nor is a batch of sounds.
        if self.sound.is_some() && !choice.format.is_bank() {
            path.set_file_name(format!("{}.{}", session.file_stem(), default_format().extension()));
        }
        let options = ExportOptions { batch: Batch::default(), container: Container::default(), ..self.options };
        session.document.last_export = LastExport { path: Some(path), options };
    }

    fn format_row(&mut self, ui: &mut Ui, path: &Path) {
        option_row(ui, "Format", |ui| {
            for format in listed_formats() {
                if self.sound.is_some() && !format.holds_sounds() {
                    continue;
                }
                if ui.selectable_label(file_name::extension(path) == format.extension(), format.name).clicked() {
                    self.field.text = path.with_extension(format.extension()).display().to_string();
                }
            }
        });
    }

    fn audio_rows(&mut self, ui: &mut Ui, session: &mut Session, choice: &ExportChoice) {
        if choice.format.has_choice_of_rate() {
            audio_options::spec_rows(ui, &mut self.options.spec, choice.format);
        }
        audio_options::length_rows(ui, &mut self.options.length);
        audio_options::loudness_row(ui, &mut self.options.lufs);
        match choice.subject {
            ExportSubject::Sound => audio_options::batch_rows(ui, &mut self.options.batch),
            ExportSubject::Song => audio_options::stems_row(ui, &mut self.options.stems),
        }
        if choice.format.has_choice_of_rate() {
            audio_options::placement_row(ui, &mut self.options.placement);
        }
        option_row(ui, "Loop", |ui| self.seam_button(ui, session, choice));
    }

    fn container_row(&mut self, ui: &mut Ui) {
        option_row(ui, "Container", |ui| {
            ui.selectable_value(&mut self.options.container, Container::Classic, "Classic");
            ui.selectable_value(&mut self.options.container, Container::V, "V, for VGS-Zero");
        });
    }

    fn seam_button(&mut self, ui: &mut Ui, session: &mut Session, choice: &ExportChoice) {
        let button = ui.add_enabled(self.seam.is_none(), Button::new("Play the seam"));
        let button = button.on_hover_text("The last 2 s of the exported loop, and then its first 2 s");
        if button.clicked() && session.can_play() {
            match session.render_seam(choice) {
                Ok(job) => self.seam = Some(job),
                Err(error) => self.field.problem = Some(format!("Song {error}")),
            }
        }

        let Some(job) = &self.seam else { return };
        let Some(end) = job.poll() else {
            ui.spinner();
            return;
        };
        self.seam = None;
        match end {
            JobEnd::Finished(Ok(seam)) => session.live.play_frames(&seam.frames, seam.rate_hz),
            JobEnd::Finished(Err(error)) => self.field.problem = Some(format!("There is no seam to play: {error}")),
            JobEnd::Cancelled | JobEnd::Failed => {}
        }
    }

    /// Says in a few words what goes into the file.
    fn subject_text(&self, session: &Session, format: ExportFormat) -> String {
        if format.is_bank() {
            return "Every song and sound".to_owned();
        }
        match &self.sound {
            Some(name) if format.is_audio() => format!("The sound “{name}”"),
            _ if format.is_audio()
                && self.options.length == ExportLength::Whole
                && session.editor.song().loop_position.is_some() =>
            {
                format!("The song “{}”, marked to loop without a gap", session.editor.song_name())
            }
            _ => format!("The song “{}”", session.editor.song_name()),
        }
    }
}

fn writes_several_files(choice: &ExportChoice) -> bool {
    let ExportOptions { batch, stems, length, .. } = choice.options;
    choice.format.is_audio() && (batch.is_wanted() || stems || length == ExportLength::Split)
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export".into()
    }

    fn is_waiting(&self) -> bool {
        self.field.is_choosing()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        if self.field.poll_chooser() == ChooserState::Picked && self.start(session) {
            return DialogOutcome::Close;
        }
        self.field.show(ui, session);
        if self.field.is_choosing() {
            ui.disable();
        }

        let path = self.field.path(session);
        let choice = self.choice(&path);
        ui.weak(self.subject_text(session, choice.format));

        option_grid("export").show(ui, |ui| {
            self.format_row(ui, &path);
            if choice.format.has_quality() {
                audio_options::quality_row(ui, &mut self.options.spec);
            }
            if choice.format.is_audio() && self.shows_more {
                self.audio_rows(ui, session, &choice);
            }
            if choice.format.has_containers() {
                self.container_row(ui);
            }
        });

        if choice.format.is_audio() && !self.shows_more {
            self.shows_more = ui.button("More options").clicked();
        }

        if writes_several_files(&choice) {
            let stem = file_name::stem(&path);
            ui.weak(format!("Writes several files named {stem}-…, in place of any of those names."));
        }
        if session.editor.silenced_mask() != 0 {
            ui.weak("Mute and solo are ignored: every channel is exported.");
        }
        widgets::export_progress(ui, &session.jobs);
        if self.field.has_chooser(session) && !self.field.awaits_replacing(session) {
            return try_or_cancel(ui, "Export…", || {
                if !self.field.is_choosing() {
                    self.field.open_chooser(session);
                }
                false
            });
        }

        let verb = self.field.verb(session, "Export");
        try_or_cancel(ui, verb, || self.start(session))
    }
}
