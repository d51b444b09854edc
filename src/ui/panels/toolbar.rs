//! Menus, transport and the numbers that are always in view.

use crate::ui::menus;
use crate::ui::settings::WindowSettings;
use eframe::egui::containers::menu::{MenuBar, SubMenuButton};
use eframe::egui::{RichText, ScrollArea, Sense, Ui, vec2};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::commands::CommandGroup;
use strum::IntoEnumIterator;

use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Icon};
use keyon_project::Song;
use keyon_session::edit::{LONGEST_STEP, OCTAVES};
use keyon_session::workspace::Workspace;

/// Below this the menus get a row of their own.
const ONE_ROW_WIDTH: f32 = 1260.0;

/// The workspaces have different menus, and the controls must not move under the pointer.
const MENUS_WIDTH: f32 = 398.0;

pub fn show(ui: &mut Ui, session: &mut Session, shown_panels: &[Command]) {
    let has_one_row = ui.available_width() >= ONE_ROW_WIDTH;
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(22.0);
        menu_bar(ui, session, shown_panels);
        if has_one_row {
            ui.add_space((MENUS_WIDTH - ui.cursor().left()).max(0.0));
            ui.reset_style();
            ui.separator();
            controls(ui, session);
        }
    });
    if !has_one_row {
        ui.horizontal_wrapped(|ui| controls(ui, session));
    }
}

fn menu_bar(ui: &mut Ui, session: &mut Session, shown_panels: &[Command]) {
    ui.label(
        RichText::new("KEYON").monospace().size(14.0).extra_letter_spacing(1.5).color(Colors::of(ui.ctx()).accent),
    );
    let workspace = session.workspace();
    for group in
        CommandGroup::iter().filter(|group| group.is_in_menu_bar() && group.commands().any(|it| it.is_in(workspace)))
    {
        ui.menu_button(group.to_string(), |ui| {
            let room = ui.ctx().content_rect().height() - 50.0;
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                if group == CommandGroup::File {
                    SubMenuButton::new("Examples").ui(ui, |ui| menus::items(ui, session, CommandGroup::Examples));
                    recent_files(ui, session);
                    ui.separator();
                }
                menus::items_with_lit(ui, session, group, shown_panels);
            });
        });
    }
}

fn recent_files(ui: &mut Ui, session: &mut Session) {
    ui.add_enabled_ui(!session.options.recent_files.is_empty(), |ui| {
        SubMenuButton::new("Recent files").ui(ui, |ui| {
            if let Some(path) =
                session.options.recent_files.clone().iter().filter(|path| ui.button(*path).clicked()).last()
            {
                session.take_file(path.as_ref());
            }
        });
    });
}

fn controls(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut workspace = session.workspace();
    widgets::tabs(
        ui,
        &mut workspace,
        [(Workspace::Song, "Song"), (Workspace::Sounds, "Sounds"), (Workspace::Stage, "Stage")],
    );
    session.enter(workspace);
    ui.add_space(4.0);
    for (icon, command, color) in [
        (Icon::Play, Command::PlayOrStop, colors.volume),
        (Icon::PlayFromStart, Command::PlayFromStart, colors.volume),
        (Icon::Loop, Command::PlayLoop, colors.volume),
        (Icon::Stop, Command::Stop, colors.volume),
        (Icon::Record, Command::EditMode, colors.error),
        (Icon::Follow, Command::Follow, colors.accent),
        (Icon::Metronome, Command::Metronome, colors.accent),
    ] {
        let lit = session.is_on(command).then_some(color);
        menus::wire(session, widgets::icon_button(ui, icon, command.label(), lit), command);
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.add_space(6.0);
    let (editor, settings) = (&mut session.editor, WindowSettings::of(ui.ctx()));
    let keys = |[down, up]: [Command; 2]| {
        format!("{} and {}", settings.keys.first_as_text(down), settings.keys.first_as_text(up))
    };
    let (mut bpm, mut octave) = (editor.song().bpm, editor.octave as usize);
    widgets::caption(ui, "bpm");
    if widgets::number(ui, "Tempo", Song::BPM, &mut bpm, 46.0) {
        editor.set("change tempo", |draft| draft.song().bpm = bpm);
    }
    widgets::caption(ui, "octave").on_hover_text(keys([Command::PianoOctaveDown, Command::PianoOctaveUp]));
    widgets::count(ui, "Octave", &mut octave, *OCTAVES.start() as usize..=*OCTAVES.end() as usize);
    editor.octave = octave as i32;
    widgets::caption(ui, "step").on_hover_text(keys([Command::ShorterStep, Command::LongerStep]));
    widgets::count(ui, "Edit step", &mut editor.step, 0..=LONGEST_STEP);
    ui.add_space(6.0);
    position(ui, session);

    let (rect, _) = ui.allocate_exact_size(vec2(56.0, 13.0), Sense::hover());
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
    for (side, peak) in [upper, lower].into_iter().zip(session.live.scope.master_peaks) {
        widgets::meter(ui.painter(), side.shrink2(vec2(0.0, 0.75)), peak);
    }
    widgets::clip_light(ui, &mut session.live.scope.has_clipped);
    let size =
        session.jobs.bank_bytes.map_or("no bank".into(), |bytes| format!("{} bytes", widgets::with_commas(bytes)));
    ui.weak(size).on_hover_text("The size of the bank, the .kob file that holds every song and sound");
}

fn position(ui: &mut Ui, session: &mut Session) {
    let cursor = session.editor.cursor;
    let tick = session.transport.tick.unwrap_or_else(|| {
        session.live.playable.as_ref().map_or(0, |playable| playable.row_ticks(session.cursor_address()).start)
    });
    let seconds = session.live.playable.as_ref().map_or(0.0, |playable| playable.seconds_at(tick));
    let text = match session.staged_song() {
        Some(song) => format!("--:--  {}", widgets::clock_time(song.seconds)),
        None => format!("{:02}:{:02}  {}", cursor.position, cursor.row, widgets::clock_time(seconds)),
    };
    ui.label(RichText::new(text).monospace().size(13.0)).on_hover_text("Position, row and time");
    ui.add_space(4.0);
}
