//! The editor without its window: the open project, its cursor, commands, undo and live sound.
//!
//! A window draws a [`Session`] and calls its methods. The session reaches the system only through a
//! [`Platform`](platform::Platform), and the window only through [`Request`]s.

#![forbid(unsafe_code)]

pub mod audio;
mod audition;
pub mod commands;
pub mod designer;
mod devices;
pub mod document;
pub mod edit;
pub mod error;
pub mod export;
pub mod jobs;
pub mod link;
pub mod microphone;
pub mod options;
mod piano;
pub mod platform;
pub mod question;
pub mod stage;
pub mod storage;
mod transport;
mod views;
pub mod window;
pub mod workspace;

use std::path::PathBuf;
use std::time::Duration;

use keyon_project::Project;

use audio::live::Live;
use audition::Audition;
use commands::Command;
use designer::Designer;
use devices::Devices;
use document::Document;
use edit::find::FindRequest;
use edit::{Editor, PasteMode};
use jobs::Jobs;
use microphone::Take;
use options::Options;
use piano::Piano;
use platform::Platform;
use question::Question;
use stage::Stage;
use transport::Transport;
use window::WindowState;
use workspace::Workspace;

/// How often the views are drawn while something sounds.
const FRAME_TIME: Duration = Duration::from_millis(16);

/// Something that only a window can do.
pub enum Request {
    /// Carry out a command that is about the window itself, such as one that shows a panel or a dialog.
    Run(Command),
    Ask(Question),
    /// Put this text on the clipboard.
    Copy(String),
    /// Call [`Session::paste_text`] with the clipboard's text.
    Paste(PasteMode),
    /// Load the theme in this file.
    LoadTheme(PathBuf),
    /// Run another frame within this time, even if there is no input.
    FrameAfter(Duration),
    Close,
}

/// All of a running editor that is not about drawing.
pub struct Session {
    pub editor: Editor,
    pub document: Document,
    pub options: Options,
    pub search: FindRequest,
    pub designer: Designer,
    pub live: Live,
    pub transport: Transport,
    pub piano: Piano,
    pub audition: Audition,
    pub stage: Stage,
    pub devices: Devices,
    /// What the microphone is recording.
    pub take: Option<Take>,
    pub jobs: Jobs,
    pub platform: Platform,
    /// The window keeps this up to date.
    pub window: WindowState,
    workspace: Workspace,
    requests: Vec<Request>,
}

impl Session {
    /// Starts with an empty project and no sound device.
    pub fn new(platform: Platform, options: Options) -> Self {
        Self {
            editor: Editor::new(Project::default()),
            document: Document::default(),
            options,
            search: FindRequest::default(),
            designer: Designer::default(),
            live: Live::default(),
            transport: Transport::default(),
            piano: Piano::default(),
            audition: Audition::default(),
            stage: Stage::default(),
            devices: Devices::default(),
            take: None,
            jobs: Jobs::default(),
            platform,
            window: WindowState::default(),
            workspace: Workspace::Song,
            requests: Vec::new(),
        }
    }

    pub fn workspace(&self) -> Workspace {
        self.workspace
    }

    /// Changes the workspace. Edit mode ends, so that the piano never writes into a grid that is out of sight.
    pub fn enter(&mut self, workspace: Workspace) {
        if self.workspace == workspace {
            return;
        }
        self.workspace = workspace;
        self.editor.is_editing = false;
        self.editor.notice = None;
        self.accept_sound_as_heard();
        self.stage = Stage::default();
    }

    /// Catches up with the devices, the project's file and the playing song, before the user's input is handled.
    pub fn begin_frame(&mut self) {
        self.watch_output();
        self.watch_midi();
        self.watch_file();
        self.editor.sync_channel_choices();
        self.sync_roll();
        self.sync_sound();
        self.follow_playback();
        self.watch_microphone();
        self.release_clicked_key();
    }

    /// Passes this frame's edits on to the engine, the recovery copy and the background jobs.
    pub fn end_frame(&mut self) {
        if self.workspace == Workspace::Sounds {
            self.play_changed_sound();
        }
        self.keep_unsaved_work();
        self.sync_sound();
        self.poll_jobs();

        let is_in_gesture = self.window.is_pointer_down || self.window.is_typing || self.is_recording();
        if !is_in_gesture {
            self.editor.end_gesture();
        }
        if self.live.is_sounding() || self.live.scope.is_moving() {
            self.request(Request::FrameAfter(FRAME_TIME));
        }
    }

    /// Brings the engine up to date with the project.
    pub fn sync_sound(&mut self) {
        let is_staged = self.workspace == Workspace::Stage;
        self.live.set_staged(is_staged);
        self.live.sync(&self.editor, self.options.metronome);
        if is_staged {
            self.sync_stage();
        }
    }

    /// Leaves something for the window to do.
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Hands over what the window has been asked to do, oldest first.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
