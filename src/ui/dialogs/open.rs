//! Which dialog a command or a question opens.

use keyon_formats::format::{ContentKind, extensions_of};
use keyon_project::file::EXTENSION as PROJECT_EXTENSION;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::question::{NextStep, Question};

use super::about::AboutDialog;
use super::browser::{NotKeptDialog, SharedDialog};
use super::delete::DeleteDialog;
use super::export::ExportDialog;
use super::export_all::ExportAllDialog;
use super::find::FindDialog;
use super::import_report::ImportReportDialog;
use super::keys::KeysDialog;
use super::modal::Dialog;
use super::new_project::NewProjectDialog;
use super::palette::PaletteDialog;
use super::path_prompt::PathPrompt;
use super::preferences::PreferencesDialog;
use super::recover::RecoverDialog;
use super::rename::RenameDialog;
use super::saving::{ChangedOnDiskDialog, NotSavedDialog, UnsavedDialog};
use super::scale_volume::ScaleVolumeDialog;
use super::start::StartScreen;

/// The dialog of a command, if it has one.
pub fn for_command(command: Command, session: &Session) -> Option<Box<dyn Dialog>> {
    let dialog: Box<dyn Dialog> = match command {
        Command::NewProject => Box::new(NewProjectDialog::default()),
        Command::Open => {
            let extensions = extensions_of(&[ContentKind::Project, ContentKind::Song, ContentKind::Instrument]);
            Box::new(PathPrompt::to_read("Open", &extensions, session, Session::open))
        }
        Command::ImportInstruments => {
            let extensions = extensions_of(&[ContentKind::Project, ContentKind::Instrument]);
            Box::new(PathPrompt::to_read("Import instruments", &extensions, session, Session::import_instruments))
        }
        Command::ImportSample | Command::AddSampleLayer => {
            let extensions = extensions_of(&[ContentKind::Recording]);
            Box::new(PathPrompt::to_read("Import a sample", &extensions, session, Session::import_sample))
        }
        Command::OpenReference => {
            let extensions = extensions_of(&[ContentKind::Recording]);
            Box::new(PathPrompt::to_read("Match a recording", &extensions, session, Session::open_reference))
        }
        Command::ImportMelody => {
            let extensions = extensions_of(&[ContentKind::Recording]);
            Box::new(PathPrompt::to_read("Take a melody", &extensions, session, Session::import_melody))
        }
        Command::ImportSounds => {
            let extensions = extensions_of(&[ContentKind::Sound, ContentKind::Project]);
            Box::new(PathPrompt::to_read("Import sounds", &extensions, session, Session::import_sounds))
        }
        Command::ImportReport => Box::new(ImportReportDialog),
        Command::Export => Box::new(ExportDialog::new(session)),
        Command::ExportVariations => Box::new(ExportDialog::of_variations(session)),
        Command::ExportAll => Box::new(ExportAllDialog::new(session)),
        Command::Settings => Box::new(PreferencesDialog::new(&session.platform)),
        Command::ScaleVolume => Box::new(ScaleVolumeDialog::default()),
        Command::Find => Box::new(FindDialog),
        Command::Palette => Box::new(PaletteDialog::default()),
        Command::StartScreen => Box::new(StartScreen::new(session)),
        Command::About => Box::new(AboutDialog),
        Command::Keys => Box::new(KeysDialog::default()),
        _ => return None,
    };
    Some(dialog)
}

/// The dialog that asks a question. There is none for deleting an item that nothing uses, which is done at once.
pub fn for_question(question: Question, session: &mut Session) -> Option<Box<dyn Dialog>> {
    let dialog: Box<dyn Dialog> = match question {
        Question::Unsaved(next) => Box::new(UnsavedDialog { next }),
        Question::SaveAs(next) => Box::new(save_as(session, next)),
        Question::NotSaved(error, next) => Box::new(NotSavedDialog { error, next }),
        Question::ChangedOnDisk(next) => Box::new(ChangedOnDiskDialog { next }),
        Question::NotKept(error) => Box::new(NotKeptDialog { error }),
        Question::Shared(link) => Box::new(SharedDialog { link }),
        Question::Recover(abandoned) => Box::new(RecoverDialog::new(abandoned, session.platform.recovery.keeping())),
        Question::Rename(kind, name) => Box::new(RenameDialog::new(kind, name)),
        Question::Delete(kind, name) => Box::new(DeleteDialog::delete_or_ask(&mut session.editor, kind, name)?),
    };
    Some(dialog)
}

fn save_as(session: &Session, mut next: NextStep) -> PathPrompt {
    PathPrompt::to_write("Save as", &[PROJECT_EXTENSION], &session.suggested_path(), move |session, path| {
        session.save_to(path)?;
        session.proceed(std::mem::take(&mut next));
        Ok(())
    })
}
