//! Menus, transport and the numbers that are always in view.

use eframe::egui::containers::menu::{MenuBar, SubMenuButton};
use eframe::egui::{RichText, ScrollArea, Sense, Ui, vec2};

use super::App;
use super::app::Workspace;
use super::commands::{self, GROUPS};
use super::theme::Colors;
use super::widgets::{self, Icon};
use keyon_project::Song;
use keyon_session::edit::{LONGEST_STEP, OCTAVES};

/// Below this the menus get a row of their own.
const ONE_ROW_WIDTH: f32 = 1260.0;

/// The workspaces have different menus, and the controls must not move under the pointer.
const MENUS_WIDTH: f32 = 398.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    let has_one_row = ui.available_width() >= ONE_ROW_WIDTH;
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(22.0);
        menus(ui, app);
        if has_one_row {
            ui.add_space((MENUS_WIDTH - ui.cursor().left()).max(0.0));
            ui.reset_style();
            ui.separator();
            controls(ui, app);
        }
    });
    if !has_one_row {
        ui.horizontal_wrapped(|ui| controls(ui, app));
    }
}

fn menus(ui: &mut Ui, app: &mut App) {
    ui.label(
        RichText::new("KEYON").monospace().size(14.0).extra_letter_spacing(1.5).color(Colors::of(ui.ctx()).accent),
    );
    let workspace = app.workspace;
    for group in GROUPS.iter().filter(|group| group.is_menu && group.commands().any(|it| it.is_in(workspace))) {
        ui.menu_button(group.name, |ui| {
            let room = ui.ctx().content_rect().height() - 50.0;
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                if group.name == "File" {
                    SubMenuButton::new("Examples").ui(ui, |ui| app.menu_items(ui, "Examples"));
                    recent_files(ui, app);
                    ui.separator();
                }
                app.menu_items(ui, group.name);
            });
        });
    }
}

fn recent_files(ui: &mut Ui, app: &mut App) {
    ui.add_enabled_ui(!app.settings.recent_files.is_empty(), |ui| {
        SubMenuButton::new("Recent files").ui(ui, |ui| {
            if let Some(path) =
                app.settings.recent_files.clone().iter().filter(|path| ui.button(*path).clicked()).last()
            {
                app.take_file(path.as_ref());
            }
        });
    });
}

fn controls(ui: &mut Ui, app: &mut App) {
    let colors = Colors::of(ui.ctx());
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut workspace = app.workspace;
    widgets::tabs(
        ui,
        &mut workspace,
        [(Workspace::Song, "Song"), (Workspace::Sounds, "Sounds"), (Workspace::Stage, "Stage")],
    );
    app.enter(workspace);
    ui.add_space(4.0);
    for (icon, id, color) in [
        (Icon::Play, "play.toggle", colors.volume),
        (Icon::PlayFromStart, "play.start", colors.volume),
        (Icon::Loop, "play.loop", colors.volume),
        (Icon::Stop, "play.stop", colors.volume),
        (Icon::Record, "play.edit", colors.error),
        (Icon::Follow, "play.follow", colors.accent),
        (Icon::Metronome, "play.metronome", colors.accent),
    ] {
        let command = commands::by_id(id);
        let lit = command.is_on.is_some_and(|is_on| is_on(app)).then_some(color);
        app.wire(widgets::icon_button(ui, icon, command.label, lit), id);
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.add_space(6.0);
    let (editor, settings) = (&mut app.editor, &app.settings);
    let keys = |[down, up]: [&str; 2]| {
        format!("{} and {}", commands::by_id(down).shortcut(settings), commands::by_id(up).shortcut(settings))
    };
    let (mut bpm, mut octave) = (editor.song().bpm, editor.octave as usize);
    widgets::caption(ui, "bpm");
    if widgets::number(ui, "Tempo", Song::BPM, &mut bpm, 46.0) {
        editor.set("change tempo", |draft| draft.song().bpm = bpm);
    }
    widgets::caption(ui, "octave").on_hover_text(keys(["grid.octave_down", "grid.octave_up"]));
    widgets::count(ui, "Octave", &mut octave, *OCTAVES.start() as usize..=*OCTAVES.end() as usize);
    editor.octave = octave as i32;
    widgets::caption(ui, "step").on_hover_text(keys(["grid.shorter_step", "grid.longer_step"]));
    widgets::count(ui, "Edit step", &mut editor.step, 0..=LONGEST_STEP);
    ui.add_space(6.0);
    position(ui, app);

    let (rect, _) = ui.allocate_exact_size(vec2(56.0, 13.0), Sense::hover());
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
    for (side, peak) in [upper, lower].into_iter().zip(app.live.scope.master_peaks) {
        widgets::meter(ui.painter(), side.shrink2(vec2(0.0, 0.75)), peak);
    }
    widgets::clip_light(ui, &mut app.live.scope.has_clipped);
    let size =
        app.background.bank_bytes.map_or("no bank".into(), |bytes| format!("{} bytes", widgets::with_commas(bytes)));
    ui.weak(size).on_hover_text("The size of the bank, the .kob file that holds every song and sound");
}

fn position(ui: &mut Ui, app: &mut App) {
    let cursor = app.editor.cursor;
    let tick = app.transport.tick.unwrap_or_else(|| {
        app.live.playable.as_ref().map_or(0, |playable| playable.row_ticks(app.cursor_spot()).start)
    });
    let seconds = app.live.playable.as_ref().map_or(0.0, |playable| playable.seconds_at(tick));
    let text = match app.staged_position() {
        Some((_, seconds)) => format!("--:--  {}", widgets::clock_time(seconds)),
        None => format!("{:02}:{:02}  {}", cursor.position, cursor.row, widgets::clock_time(seconds)),
    };
    ui.label(RichText::new(text).monospace().size(13.0)).on_hover_text("Position, row and time");
    ui.add_space(4.0);
}
