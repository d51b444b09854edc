//! Links that hold a whole song or sound after their `#`, so that no server is needed.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use keyon_project::Project;
use keyon_project::file::ProjectText;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::edit::add_used_waves;
use crate::error::Cause;
use crate::question::{NextStep, Question};
use crate::workspace::Workspace;
use crate::{Request, Session};

/// What comes after the `#`, before the packed text of a project. Links are stored, so it never changes.
const PREFIX: &str = "keyon=";

/// Browsers take longer addresses, but few other programs do.
const MOST_CHARACTERS: usize = 100_000;
const MOST_TEXT_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("it is too large for a link, which holds {MOST_CHARACTERS} characters; save it and send the file")]
    TooLarge,

    #[error("it does not hold a song or a sound from Keyon")]
    NotKeyon,

    #[error("it is damaged or cut short; ask for the whole link again")]
    Damaged,

    #[error("its project has a mistake: {0}")]
    Invalid(#[source] Cause),
}

/// The part of a link after its `#`.
pub fn fragment_of(project: &Project) -> Result<String, LinkError> {
    let text = ProjectText::write(project, None).map_err(|error| LinkError::Invalid(error.into()))?;
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.text().as_bytes(), 9));
    if packed.len() > MOST_CHARACTERS || text.text().len() > MOST_TEXT_BYTES {
        return Err(LinkError::TooLarge);
    }
    Ok(format!("{PREFIX}{packed}"))
}

pub fn project_of(fragment: &str) -> Result<Project, LinkError> {
    // A link in a sentence often takes the next sign along.
    let packed =
        fragment.strip_prefix(PREFIX).ok_or(LinkError::NotKeyon)?.trim_end_matches(['.', ',', ')', '!', '?', '=']);
    if packed.len() > MOST_CHARACTERS {
        return Err(LinkError::TooLarge);
    }

    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, MOST_TEXT_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;

    let text = String::from_utf8(bytes).map_err(|_| LinkError::NotKeyon)?;
    let read =
        ProjectText::read(&text).map_err(|mut problems| LinkError::Invalid(problems.swap_remove(0).cause.into()))?;
    Ok(read.project)
}

impl Session {
    /// Copies a link to the current song or, in the Sounds workspace, the current sound.
    pub(crate) fn share(&mut self) {
        let Some(address) = self.platform.page_address.clone() else {
            self.editor.notify_error("Links are made in the browser's editor");
            return;
        };

        match fragment_of(&self.shared_project()) {
            Ok(fragment) => {
                let link = format!("{address}#{fragment}");
                self.request(Request::Copy(link.clone()));
                self.request(Request::Ask(Question::Shared(link)));
            }
            Err(error) => self.editor.notify_error(format!("Cannot share: {error}")),
        }
    }

    /// Opens what a link holds as a project of its own. Returns whether it could; if not, the notice says why.
    pub fn open_link(&mut self, fragment: &str) -> bool {
        match project_of(fragment) {
            Ok(project) => {
                self.leave_project(NextStep::Start(Box::new(project)));
                self.editor
                    .notify("This came with the link. Enter plays it, and your changes go into a copy of your own");
                true
            }
            Err(error) => {
                self.editor.notify_error(format!("Cannot open the link: {error}"));
                false
            }
        }
    }

    /// The current song or sound, with all that it needs and none of the project's other work.
    fn shared_project(&self) -> Project {
        let whole = self.editor.project();
        let mut shared = whole.clone();

        if let Some(sound) = self.editor.sound_name().filter(|_| self.workspace == Workspace::Sounds) {
            shared.title = sound.to_string();
            shared.songs.clear();
            shared.instruments.clear();
            shared.sounds.retain(|name, _| name == sound);
        } else {
            shared.songs.retain(|name, _| name == self.editor.song_name());
            shared
                .sounds
                .retain(|name, _| whole.instruments.values().any(|instrument| instrument.sound.as_ref() == Some(name)));
        }

        shared.build = Default::default();
        add_used_waves(&mut shared, whole);
        shared
    }
}
