//! Which dialog a command or a question opens.

use keyon_formats::format::{ContentKind, extensions_of};
use keyon_project::file::EXTENSION as PROJECT_EXTENSION;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::request::{NextStep, Question};

use super::Dialog;
use super::export::Export;
use super::export_all::ExportAll;
use super::help::{Effects, Palette};
use super::keys::Keys;
use super::names::{InUse, Rename};
use super::path::PathPrompt;
use super::preferences::Preferences;
use super::project::{ChangedOnDisk, NotSaved, Templates, Unsaved};
use super::recover::Recover;
use super::rows::{Find, ScaleVolume};

/// The dialog of a command, if it has one.
pub fn for_command(command: Command, session: &Session) -> Option<Box<dyn Dialog>> {
    let dialog: Box<dyn Dialog> = match command {
        Command::NewProject => Box::new(Templates::default()),
        Command::Open => {
            let extensions = extensions_of(&[ContentKind::Project, ContentKind::Song]);
            Box::new(PathPrompt::to_read("Open", &extensions, session, Session::open))
        }
        Command::ImportInstruments => Box::new(PathPrompt::to_read(
            "Import instruments",
            &[PROJECT_EXTENSION],
            session,
            Session::import_instruments,
        )),
        Command::ImportSample | Command::AddSampleLayer => Box::new(PathPrompt::to_read(
            "Import a sample",
            &extensions_of(&[ContentKind::Recording]),
            session,
            Session::import_sample,
        )),
        Command::ImportSounds => {
            let extensions = extensions_of(&[ContentKind::Sound, ContentKind::Project]);
            Box::new(PathPrompt::to_read("Import sounds", &extensions, session, Session::import_sounds))
        }
        Command::Export => Box::new(Export::new(session)),
        Command::ExportAll => Box::new(ExportAll::new(session)),
        Command::Settings => Box::new(Preferences::new(&session.platform)),
        Command::ScaleVolume => Box::new(ScaleVolume::default()),
        Command::Find => Box::new(Find),
        Command::Palette => Box::new(Palette::default()),
        Command::EffectsHelp => Box::new(Effects),
        Command::Keys => Box::new(Keys::default()),
        _ => return None,
    };
    Some(dialog)
}

/// The dialog that asks a question. There is none for deleting an item that nothing uses, which is done at once.
pub fn for_question(question: Question, session: &mut Session) -> Option<Box<dyn Dialog>> {
    let dialog: Box<dyn Dialog> = match question {
        Question::Unsaved(next) => Box::new(Unsaved(next)),
        Question::SaveAs(next) => Box::new(save_as(session, next)),
        Question::NotSaved(error, next) => Box::new(NotSaved(error, next)),
        Question::ChangedOnDisk(next) => Box::new(ChangedOnDisk(next)),
        Question::Recover(abandoned) => Box::new(Recover::new(abandoned)),
        Question::Rename(kind, name) => Box::new(Rename::new(kind, name)),
        Question::Delete(kind, name) => Box::new(InUse::delete_or_ask(&mut session.editor, kind, name)?),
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
