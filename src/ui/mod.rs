//! The editor's window.

mod app;
mod background;
#[cfg(feature = "bench")]
pub mod bench;
mod commands;
mod devices;
mod dialogs;
mod document;
mod grid;
mod instrument;
mod keyboard;
mod lanes;
mod mixer;
mod scopes;
mod settings;
mod song_panel;
mod sounds;
mod stage;
mod status;
mod theme;
mod toolbar;
mod transport;
mod widgets;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use eframe::egui::{ViewportBuilder, ViewportCommand};

use app::App;
use keyon_formats::Failure;

const LEAST_SCREEN_HEIGHT: f32 = 790.0;

pub fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    // Before the window, so that a bad file gets its message and exit status as with any other command.
    let opened = file.as_deref().map(document::Opened::read).transpose()?;
    let viewport = ViewportBuilder::default().with_app_id("keyon").with_inner_size([1280.0, 720.0]);
    let viewport = viewport.with_min_inner_size([640.0, 360.0]).with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, renderer: eframe::Renderer::Glow, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        let mut app = App::new(&creation.egui_ctx, settings::SettingsFile::open(settings::usual_path()), opened);
        settings::recovery_folder().into_iter().for_each(|folder| app.start_recovery(folder));
        // With its title bar it would not fit, and the status line would be out of sight.
        let monitor = creation.winit_window().and_then(|window| window.current_monitor());
        if monitor.is_some_and(|it| it.size().to_logical::<f32>(it.scale_factor()).height < LEAST_SCREEN_HEIGHT) {
            creation.egui_ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
        app.connect_output();
        app.connect_midi();
        Ok(Box::new(app))
    });
    eframe::run_native("Keyon", options, create)
        .map_err(|error| Failure(format!("the window cannot be opened: {error}")))
}
