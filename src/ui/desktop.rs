//! Opens the editor in a window of the desktop.

use std::path::PathBuf;

use eframe::egui::{ViewportBuilder, ViewportCommand, vec2};
use keyon_session::error::FileError;
use keyon_session::storage::Opened;

use super::app::App;
use super::settings::file::SettingsFile;
use super::settings::window_size::USUAL_SIZE;
use super::widgets;
use crate::platform::desktop;
use crate::platform::desktop::storage::DiskStorage;

const LEAST_SIZE: [f32; 2] = [640.0, 360.0];
/// On a lower screen the window would not fit with its title bar, and the status line would be out of sight.
const LEAST_SCREEN_HEIGHT: f32 = 790.0;

/// Why the editor did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the window cannot be opened: {0}")]
    Window(#[from] eframe::Error),
}

/// Runs the editor in a window of the desktop, until the user closes it.
pub fn run(file: Option<PathBuf>) -> Result<(), StartError> {
    // The file is read before the window opens, so that a bad one gets its message and exit status as in any command.
    let opened = match &file {
        Some(path) => Some(Opened::read(&DiskStorage::default(), path)?),
        None => None,
    };

    desktop::terminal::close_own_console();

    let settings_file = match desktop::services::settings_path() {
        Some(path) => SettingsFile::open(&DiskStorage::default(), path),
        None => SettingsFile::default(),
    };
    let layout = settings_file.stored.window().layout;
    let [width, height] = layout.size.unwrap_or(USUAL_SIZE);

    let viewport = ViewportBuilder::default()
        .with_app_id("keyon")
        .with_icon(widgets::logo::icon())
        .with_inner_size(vec2(width as f32, height as f32).max(LEAST_SIZE.into()))
        .with_maximized(layout.maximised)
        .with_min_inner_size(LEAST_SIZE)
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions {
        viewport,
        renderer: eframe::Renderer::Glow,
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(leave_out_default_menu)),
        ..Default::default()
    };
    eframe::run_native("Keyon", options, Box::new(|creation| Ok(Box::new(start(creation, settings_file, opened)))))?;
    Ok(())
}

/// The Quit of the system's own menu ends the program unasked. Without it, Cmd+Q is a key like any other.
#[cfg(target_os = "macos")]
fn leave_out_default_menu(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
}

fn start(creation: &eframe::CreationContext, settings_file: SettingsFile, opened: Option<Opened>) -> App {
    let ctx = creation.egui_ctx.clone();
    let platform = desktop::services::platform(creation, move || ctx.request_repaint());
    let has_given_file = opened.is_some();
    let has_own_size = settings_file.stored.window().layout.size.is_some();

    let mut app = App::new(&creation.egui_ctx, platform, settings_file, opened);
    app.greet(has_given_file);
    app.session.offer_recovery();
    app.session.connect_output();
    app.session.connect_midi();

    let monitor = creation.winit_window().and_then(|window| window.current_monitor());
    let screen_height = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()).height);
    if !has_own_size && screen_height.is_some_and(|height| height < LEAST_SCREEN_HEIGHT) {
        creation.egui_ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
    app
}
