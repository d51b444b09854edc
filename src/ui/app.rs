//! One frame of the window, from input to paint, and the requests that the session makes of it.

use eframe::egui::{Context, RawInput, Ui, ViewportCommand};
use keyon_session::commands::Command;
use keyon_session::edit::PasteMode;
use keyon_session::options::NotesView;
use keyon_session::platform::Platform;
use keyon_session::storage::Opened;
use keyon_session::window::WindowState;
use keyon_session::{Request, Session};

use super::dialogs::{self, Dialog};
use super::help::Help;
use super::keyboard::Keyboard;
use super::panels::Panels;
use super::settings::file::{Settings, SettingsFile};
use super::settings::window_size::SizeWatch;
use super::settings::{self, ACTUAL_SIZE_PERCENT, WindowSettings};
use super::whole_drags::WholeDrags;

const ZOOM_STEP_PERCENT: u32 = 10;

/// The window: a session, and what draws it and takes its input.
pub struct App {
    pub ctx: Context,
    pub session: Session,
    pub panels: Panels,
    pub help: Help,
    pub dialog: Option<Box<dyn Dialog>>,
    keyboard: Keyboard,
    size_watch: SizeWatch,
    settings_file: SettingsFile,
    pub title: String,

    /// The text that was copied last, which is all that a menu can paste in a browser.
    copied_text: String,
    /// The time of the newest input. egui's own clock stands still while the window is hidden.
    now_seconds: f64,
}

impl App {
    /// Opens `opened`, or else the last project. No device is connected yet.
    pub fn new(ctx: &Context, platform: Platform, settings_file: SettingsFile, opened: Option<Opened>) -> Self {
        let mut session = Session::new(platform, settings_file.stored.options());
        session.start_with(opened);

        // The zoom is a command like any other, so that its keys can be changed.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        ctx.add_plugin(WholeDrags::default());
        // The default theme stands in for one that cannot be loaded, which stays the user's choice.
        let stored = settings_file.stored.window();
        settings::choose_theme(ctx, &mut session, &WindowSettings::default().theme);
        settings::choose_theme(ctx, &mut session, &stored.theme);
        WindowSettings::change(ctx, |settings| *settings = stored);

        if let Some(problem) = &settings_file.problem {
            session.editor.notify_error(format!("Settings are not read or saved until this is put right: {problem}"));
        }
        Self {
            ctx: ctx.clone(),
            session,
            panels: Panels::default(),
            help: Help::default(),
            size_watch: SizeWatch::default(),
            dialog: None,
            keyboard: Keyboard::default(),
            settings_file,
            title: String::new(),
            copied_text: String::new(),
            now_seconds: 0.0,
        }
    }

    /// Shows the start screen, unless a file was given or the user has turned it off.
    pub fn greet(&mut self, has_given_file: bool) {
        if !has_given_file && self.session.options.start_screen {
            // A user with no settings yet is new, and starts best in the piano roll.
            if self.settings_file.is_new {
                self.session.show_notes_as(NotesView::Roll);
            }
            self.session.request(Request::Run(Command::StartScreen));
        }
    }

    /// Does all that must go on while the window is hidden, when nothing is drawn. It also comes before each frame.
    pub fn tend_session(&mut self) {
        self.serve_session();
        self.guard_closing();
        self.session.begin_frame();
        self.session.take_midi_keys();
        self.session.end_frame();
        self.serve_session();
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        self.take_dropped_files();
        self.serve_session();
        self.take_keys();

        self.panels.show(ui, &mut self.session);
        self.help.show(&self.ctx, &self.session);
        self.serve_session();
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialogs::show(&self.ctx, &mut self.session, dialog);
            self.serve_session();
        }
        self.keyboard.note_owner(&self.session.window);

        self.session.end_frame();
        self.serve_session();
        self.update_title();
        // A zoom that changed under a drag would move the control away from the pointer.
        if !self.session.window.is_pointer_down {
            self.apply_and_store_settings();
        }
    }

    /// Does what the session has asked for, and tells it the window's state.
    pub fn serve_session(&mut self) {
        for request in self.session.take_requests() {
            self.serve(request);
        }
        self.session.window = WindowState {
            now_seconds: self.now_seconds.max(self.ctx.input(|input| input.time)),
            is_pointer_down: self.ctx.input(|input| input.pointer.any_down()),
            is_typing: self.ctx.text_edit_focused(),
            is_dialog_open: self.dialog.is_some(),
            is_menu_open: self.ctx.any_popup_open(),
        };
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Run(command) => self.run(command),
            Request::Ask(question) => {
                let dialog = dialogs::for_question(question, &mut self.session);
                self.open_dialog(dialog);
            }
            Request::Copy(text) => {
                self.copied_text.clone_from(&text);
                self.ctx.copy_text(text);
            }
            Request::Paste(mode) => self.paste(mode),
            Request::LoadTheme(path) => settings::choose_theme(&self.ctx, &mut self.session, &path.to_string_lossy()),
            Request::FrameAfter(delay) => self.ctx.request_repaint_after(delay),
            Request::Close => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    /// Carries out a command that the session leaves to the window: a zoom, a panel or a dialog.
    fn run(&mut self, command: Command) {
        let zoom_percent = WindowSettings::of(&self.ctx).zoom_percent;
        match command {
            Command::ZoomIn => self.set_zoom(zoom_percent + ZOOM_STEP_PERCENT),
            Command::ZoomOut => self.set_zoom(zoom_percent - ZOOM_STEP_PERCENT),
            Command::ActualSize => self.set_zoom(ACTUAL_SIZE_PERCENT),
            _ => {
                self.panels.run(&self.ctx, command);
                self.help.run(command);
                self.open_dialog(dialogs::for_command(command, &self.session));
            }
        }
    }

    fn set_zoom(&self, percent: u32) {
        WindowSettings::change(&self.ctx, |settings| settings.zoom_percent = percent);
    }

    /// Shows the dialog, if there is one, in place of any other.
    fn open_dialog(&mut self, dialog: Option<Box<dyn Dialog>>) {
        if dialog.is_some() {
            self.dialog = dialog;
            self.ctx.request_repaint();
        }
    }

    /// Pastes the text that came with the key, or else asks the system for the clipboard.
    fn paste(&mut self, mode: PasteMode) {
        match self.keyboard.pasted_text.take() {
            Some(text) => self.session.paste_text(&text, mode),
            None if cfg!(target_arch = "wasm32") => self.session.paste_text(&self.copied_text, mode),
            None => {
                self.keyboard.requested_paste = Some(mode);
                self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        }
    }

    /// Offers each input event to the keyboard, and leaves the rest to egui.
    fn take_keys(&mut self) {
        let settings = WindowSettings::of(&self.ctx);
        let modifiers = self.ctx.input(|input| input.modifiers);
        let mut events = self.ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let is_used = self.keyboard.take_event(&mut self.session, &settings.keys, event, modifiers);
            // A key may open a dialog, which then has the keys that follow it.
            self.serve_session();
            !is_used
        });
        self.ctx.input_mut(|input| input.events = events);
    }

    fn take_dropped_files(&mut self) {
        for file in self.ctx.input(|input| input.raw.dropped_files.clone()) {
            self.session.take_file(file.path());
        }
    }

    /// Turns the close button into the Quit command while there is unsaved work.
    fn guard_closing(&mut self) {
        let wants_to_close = self.ctx.input(|input| input.viewport().close_requested());
        if !wants_to_close {
            return;
        }
        self.session.check_file();
        if !self.session.may_close() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            // The question cannot be seen in a window that is minimised.
            self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.ctx.send_viewport_cmd(ViewportCommand::Focus);
            self.session.quit();
        }
    }

    fn update_title(&mut self) {
        let mark = if self.session.has_unsaved_work() { "*" } else { "" };
        let title = format!("{mark}{} - Keyon", self.session.file_stem());
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn apply_and_store_settings(&mut self) {
        let window = WindowSettings::of(&self.ctx);
        self.ctx.set_zoom_factor(window.zoom_percent as f32 / 100.0);

        let settings = Settings::new(&window, &self.session.options);
        if let Err(error) = self.settings_file.store(self.session.platform.storage.as_ref(), settings) {
            self.session.editor.notify_error(error.to_string());
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.now_seconds = input.time.unwrap_or(self.now_seconds);
    }

    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.tend_session();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if !cfg!(target_arch = "wasm32") {
            self.size_watch.update(&self.ctx);
        }
        self.frame(ui);
    }
}
