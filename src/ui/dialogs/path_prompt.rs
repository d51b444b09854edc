//! Asks for a file to read or to write, and then does that.

use std::path::Path;

use eframe::egui::{Button, Ui};
use keyon_session::Session;
use keyon_session::error::FileError;
use keyon_session::platform::chooser::Access;

use super::controls::{buttons, try_or_cancel};
use super::modal::{Dialog, DialogOutcome};
use super::path_field::{ChooserState, PathField};

type FileAction = Box<dyn FnMut(&mut Session, &Path) -> Result<(), FileError>>;

/// A dialog that stays open until its action has succeeded with a path.
pub struct PathPrompt {
    title: &'static str,
    field: PathField,
    action: FileAction,
    has_opened_chooser: bool,
}

impl PathPrompt {
    /// A prompt for an existing file, which starts in the project's folder.
    pub fn to_read(
        title: &'static str,
        extensions: &[&'static str],
        session: &Session,
        action: impl FnMut(&mut Session, &Path) -> Result<(), FileError> + 'static,
    ) -> Self {
        let folder_with_separator = session.folder().join("");
        let field = PathField::new(&folder_with_separator, extensions, Access::Read);
        Self { title, field, action: Box::new(action), has_opened_chooser: false }
    }

    /// A prompt for a file to write, which starts with `suggestion`.
    pub fn to_write(
        title: &'static str,
        extensions: &[&'static str],
        suggestion: &Path,
        action: impl FnMut(&mut Session, &Path) -> Result<(), FileError> + 'static,
    ) -> Self {
        let field = PathField::new(suggestion, extensions, Access::Write);
        Self { title, field, action: Box::new(action), has_opened_chooser: false }
    }

    /// Returns whether the action succeeded. If not, the field says why.
    fn try_action(&mut self, session: &mut Session) -> bool {
        let Some(path) = self.field.confirm_path(session) else { return false };
        let result = (self.action)(session, &path);
        self.field.problem = result.err().map(|error| error.to_string());
        self.field.problem.is_none()
    }

    /// Opens the system's chooser, and acts on its answer. After a problem it offers to choose again.
    fn follow_chooser(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        if !self.has_opened_chooser {
            self.has_opened_chooser = true;
            self.field.open_chooser(session);
        }

        match self.field.poll_chooser() {
            ChooserState::Cancelled => DialogOutcome::Close,
            ChooserState::Picked if self.try_action(session) => DialogOutcome::Close,
            ChooserState::Open => buttons(ui, &[((), "Cancel")]).map_or(DialogOutcome::Stay, |()| DialogOutcome::Close),
            _ if self.field.awaits_replacing(session) => try_or_cancel(ui, "Replace", || self.try_action(session)),
            _ => try_or_cancel(ui, "Choose another…", || {
                self.field.open_chooser(session);
                false
            }),
        }
    }

    /// Lists the recent files of the wanted kinds. Returns whether one was clicked, which is then in the field.
    fn recent_files(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let mut is_picked = false;
        for path in &session.options.recent_files {
            if !self.field.has_wanted_extension(Path::new(path)) {
                continue;
            }
            if ui.add(Button::selectable(false, path).truncate()).clicked() {
                self.field.text.clone_from(path);
                is_picked = true;
            }
        }
        is_picked
    }
}

impl Dialog for PathPrompt {
    fn title(&self) -> String {
        self.title.into()
    }

    fn is_waiting(&self) -> bool {
        self.field.is_choosing()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        self.field.show(ui, session);
        if self.field.has_chooser(session) {
            return self.follow_chooser(ui, session);
        }

        let is_picked = self.field.access() == Access::Read && self.recent_files(ui, session);
        if is_picked && self.try_action(session) {
            return DialogOutcome::Close;
        }

        let usual_verb = match self.field.access() {
            Access::Read => "Open",
            Access::Write => "Save",
        };
        let verb = self.field.verb(session, usual_verb);
        try_or_cancel(ui, verb, || self.try_action(session))
    }
}
