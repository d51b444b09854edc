//! The editor's state, and one frame of it from input to paint.

use std::time::Duration;

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};

use super::background::Background;
use super::devices::Devices;
use super::dialogs::{self, Dialog};
use super::document::recovery::Recovery;
use super::document::{Document, Opened};
use super::grid::GridView;
use super::instrument::{self, InstrumentView};
use super::keyboard::Keyboard;
use super::lanes::LanesView;
use super::scopes::Scopes;
use super::settings::{Settings, SettingsFile};
use super::sounds::{self, SoundsView};
use super::stage::{self, Stage};
use super::theme::{Colors, Theme};
use super::transport::Transport;
use super::{mixer, song_panel, status, toolbar, widgets};
use keyon_project::Project;
use keyon_session::audio::live::Live;
use keyon_session::edit::Editor;
use keyon_session::edit::find::Search;

pub const SIDE_WIDTH: f32 = 336.0;
const BOTTOM_HEIGHT: f32 = 176.0;
/// In a lower window the grid needs the room.
const LEAST_HEIGHT_FOR_BOTTOM: f32 = 360.0;
const FRAME_TIME: Duration = Duration::from_millis(16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workspace {
    Song,
    Sounds,
    Stage,
}

impl Workspace {
    pub const ALL: [Self; 3] = [Self::Song, Self::Sounds, Self::Stage];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Instruments,
    Presets,
    Song,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bottom {
    Scopes,
    Spectrogram,
    Mixer,
}

pub struct App {
    pub ctx: Context,
    pub editor: Editor,
    pub document: Document,
    pub recovery: Recovery,
    pub live: Live,
    pub devices: Devices,
    pub transport: Transport,
    pub background: Background,
    pub settings: Settings,
    settings_file: SettingsFile,
    pub keyboard: Keyboard,
    pub dialog: Option<Box<dyn Dialog>>,
    pub search: Search,
    pub workspace: Workspace,
    pub sounds: SoundsView,
    pub stage: Stage,
    pub side: Option<Side>,
    pub bottom: Option<Bottom>,
    pub grid: GridView,
    pub lanes: LanesView,
    pub instrument_view: InstrumentView,
    pub scopes: Scopes,
}

impl App {
    pub fn new(ctx: &Context, settings_file: SettingsFile, opened: Option<Opened>) -> Self {
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let mut app = Self {
            ctx: ctx.clone(),
            editor: Editor::new(Project::default()),
            document: Document::default(),
            recovery: Recovery::default(),
            live: Live::default(),
            devices: Devices::default(),
            transport: Transport::default(),
            background: Background::default(),
            settings: settings_file.stored.clone(),
            settings_file,
            keyboard: Keyboard::default(),
            dialog: None,
            search: Search::default(),
            workspace: Workspace::Song,
            sounds: SoundsView::default(),
            stage: Stage::default(),
            side: Some(Side::Instruments),
            bottom: Some(Bottom::Scopes),
            grid: GridView::default(),
            lanes: LanesView::default(),
            instrument_view: InstrumentView::default(),
            scopes: Scopes::default(),
        };
        app.start_with(opened);
        app.settings.zoom_by(0);
        let chosen = app.settings.theme.clone();
        app.choose_theme(&Settings::default().theme);
        app.choose_theme(&chosen);
        app.settings.theme = chosen;
        if let Some(problem) = &app.settings_file.problem {
            app.editor.notify_error(format!("Settings are not read or saved until this is put right: {problem}"));
        }
        app
    }

    pub fn choose_theme(&mut self, choice: &str) {
        match Theme::load(choice) {
            Ok(theme) => {
                theme.apply(&self.ctx);
                self.settings.theme = choice.to_owned();
            }
            Err(failure) => self.editor.notify_error(failure.to_string()),
        }
    }

    /// Edit mode ends, so that the piano never writes into a grid that is out of sight.
    pub fn enter(&mut self, workspace: Workspace) {
        if std::mem::replace(&mut self.workspace, workspace) != workspace {
            (self.editor.is_editing, self.editor.notice) = (false, None);
            self.settle_audition();
            self.stage = Stage::default();
        }
    }

    pub fn show(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        self.watch_devices();
        self.watch_window();
        self.sync_sound();
        self.follow_playback();
        self.take_keys();
        self.take_midi();
        self.panels(ui);
        dialogs::show(self);
        self.keyboard.note_owner(&self.ctx, self.dialog.is_some());
        self.keep_unsaved_work();
        self.sync_sound();
        self.background.poll(&mut self.editor, &self.ctx);
        if !self.ctx.input(|input| input.pointer.any_down()) {
            if !self.ctx.text_edit_focused() && !self.is_recording() {
                self.editor.end_gesture();
            }
            self.ctx.set_zoom_factor(self.settings.zoom_percent as f32 / 100.0);
            if let Err(failure) = self.settings_file.store(&self.settings) {
                self.editor.notify_error(failure.to_string());
            }
        }
        if self.live.is_sounding() || self.live.scope.is_moving() {
            self.ctx.request_repaint_after(FRAME_TIME);
        }
    }

    pub fn sync_sound(&mut self) {
        self.live.set_staged(self.workspace == Workspace::Stage);
        self.live.sync(&self.editor, self.settings.metronome);
        if self.workspace == Workspace::Stage {
            self.sync_stage();
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let colors = Colors::of(ui.ctx());
        let frame = |x, y| Frame::new().fill(colors.panel).inner_margin(Margin::symmetric(x, y));
        Panel::top("toolbar").frame(frame(8, 5)).show(ui, |ui| toolbar::show(ui, self));
        Panel::bottom("status").frame(frame(8, 2)).show(ui, |ui| status::show(ui, self));
        match self.workspace {
            Workspace::Sounds => return sounds::show(ui, self),
            Workspace::Stage => return stage::show(ui, self),
            Workspace::Song => {}
        }
        if let Some(side) = self.side {
            let panel = Panel::right("side")
                .frame(frame(8, 6))
                .default_size(SIDE_WIDTH)
                .size_range(SIDE_WIDTH..=2.0 * SIDE_WIDTH);
            panel.show(ui, |ui| {
                let tabs = [(Side::Instruments, "Instruments"), (Side::Presets, "Presets"), (Side::Song, "Song")];
                ui.horizontal(|ui| widgets::tabs(ui, &mut self.side, tabs.map(|(side, name)| (Some(side), name))));
                match side {
                    Side::Instruments => instrument::show(ui, self),
                    Side::Presets => instrument::presets::show(ui, self),
                    Side::Song => song_panel::show(ui, self),
                }
            });
        }
        if let Some(bottom) = self.bottom.filter(|_| ui.available_height() >= LEAST_HEIGHT_FOR_BOTTOM) {
            let panel = Panel::bottom("bottom").frame(frame(8, 4)).resizable(true).default_size(BOTTOM_HEIGHT);
            panel.size_range(BOTTOM_HEIGHT..=BOTTOM_HEIGHT.max(ui.available_height() / 2.0)).show(ui, |ui| {
                let tabs = [(Bottom::Scopes, "Scopes"), (Bottom::Spectrogram, "Spectrogram"), (Bottom::Mixer, "Mixer")];
                ui.horizontal(|ui| {
                    widgets::tabs(ui, &mut self.bottom, tabs.map(|(bottom, name)| (Some(bottom), name)))
                });
                match bottom {
                    Bottom::Mixer => mixer::show(ui, self),
                    _ => super::scopes::show(ui, self),
                }
            });
        }
        let height = LanesView::height_within(&self.editor, ui.available_height() * 0.36);
        Panel::top("order").frame(frame(0, 0)).exact_size(height).show(ui, |ui| super::lanes::show(ui, self));
        CentralPanel::no_frame().show(ui, |ui| super::grid::show(ui, self));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
