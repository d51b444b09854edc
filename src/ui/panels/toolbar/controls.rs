//! The toolbar's controls: the workspaces, the transport, tempo, octave and step, the clock and the master meter.

use eframe::egui::{Color32, RichText, Sense, Ui, Vec2, vec2};
use keyon_project::Song;
use keyon_session::Session;
use keyon_session::audio::scope::Scope;
use keyon_session::commands::Command;
use keyon_session::edit::{Editor, LONGEST_STEP, OCTAVES};
use keyon_session::workspace::Workspace;

use crate::ui::help::tour::Landmark;
use crate::ui::menus;
use crate::ui::settings::WindowSettings;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Icon};

const BUTTON_GAP: f32 = 3.0;
const NUMBER_GAP: f32 = 5.0;
const TEMPO_WIDTH: f32 = 46.0;
const METER_SIZE: Vec2 = vec2(56.0, 13.0);

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = BUTTON_GAP;
    let tabs = ui.scope(|ui| workspace_tabs(ui, session));
    Landmark::Workspaces.mark(ui.ctx(), tabs.response.rect);
    ui.add_space(4.0);
    let buttons = ui.scope(|ui| transport(ui, session));
    Landmark::Transport.mark(ui.ctx(), buttons.response.rect);

    ui.spacing_mut().item_spacing.x = NUMBER_GAP;
    ui.add_space(6.0);
    tempo(ui, &mut session.editor);
    octave(ui, &mut session.editor);
    edit_step(ui, &mut session.editor);

    ui.add_space(6.0);
    clock(ui, session);
    ui.add_space(4.0);
    master_meter(ui, &mut session.live.scope);
    bank_size(ui, session.jobs.bank_bytes);
}

fn workspace_tabs(ui: &mut Ui, session: &mut Session) {
    let tabs = [(Workspace::Song, "Song"), (Workspace::Sounds, "Sounds"), (Workspace::Stage, "Stage")];
    let mut workspace = session.workspace();
    widgets::tabs(ui, &mut workspace, tabs);
    session.enter(workspace);
}

fn transport(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    let mut button = |icon: Icon, command: Command, lit_color: Color32| {
        let lit = session.is_on(command).then_some(lit_color);
        let response = widgets::icon_button(ui, icon, command.label(), lit);
        menus::wire(session, response, command);
    };
    button(Icon::Play, Command::PlayOrStop, colors.volume);
    button(Icon::PlayFromStart, Command::PlayFromStart, colors.volume);
    button(Icon::Loop, Command::PlayLoop, colors.volume);
    button(Icon::Stop, Command::Stop, colors.volume);
    button(Icon::Record, Command::EditMode, colors.error);
    button(Icon::Follow, Command::Follow, colors.accent);
    button(Icon::Metronome, Command::Metronome, colors.accent);
}

fn tempo(ui: &mut Ui, editor: &mut Editor) {
    widgets::caption(ui, "bpm");
    let mut bpm = editor.song().bpm;
    if widgets::number(ui, "Tempo", Song::BPM, &mut bpm, TEMPO_WIDTH) {
        editor.set("change tempo", |draft| draft.song().bpm = bpm);
    }
}

fn octave(ui: &mut Ui, editor: &mut Editor) {
    caption_with_shortcuts(ui, "octave", Command::PianoOctaveDown, Command::PianoOctaveUp);
    let mut octave = editor.octave as usize;
    widgets::whole_number(ui, "Octave", &mut octave, *OCTAVES.start() as usize..=*OCTAVES.end() as usize);
    editor.octave = octave as i32;
}

fn edit_step(ui: &mut Ui, editor: &mut Editor) {
    caption_with_shortcuts(ui, "step", Command::ShorterStep, Command::LongerStep);
    widgets::whole_number(ui, "Edit step", &mut editor.step_rows, 0..=LONGEST_STEP);
}

/// Shows a number's caption, with a tooltip that names the keys which lower and raise the number.
fn caption_with_shortcuts(ui: &mut Ui, text: &str, lower: Command, raise: Command) {
    let settings = WindowSettings::of(ui.ctx());
    let shortcuts = format!("{} and {}", settings.keys.first_as_text(lower), settings.keys.first_as_text(raise));
    widgets::caption(ui, text).on_hover_text(shortcuts);
}

fn clock(ui: &mut Ui, session: &mut Session) {
    let cursor = session.editor.cursor;
    let text = match session.staged_song() {
        Some(song) => format!("--:--  {}", widgets::clock_time(song.seconds)),
        None => format!("{:02}:{:02}  {}", cursor.position, cursor.row, widgets::clock_time(song_seconds(session))),
    };
    ui.label(RichText::new(text).monospace().size(13.0)).on_hover_text("Position, row and time");
}

/// Returns the time in the song at which it is playing, or else at which the cursor stands.
fn song_seconds(session: &Session) -> f64 {
    let Some(playable) = &session.live.playable else { return 0.0 };
    let tick = session.current_tick();
    playable.timeline.seconds_at(tick)
}

fn master_meter(ui: &mut Ui, scope: &mut Scope) {
    let (rect, _) = ui.allocate_exact_size(METER_SIZE, Sense::hover());
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
    for (half, peak) in [upper, lower].into_iter().zip(scope.master_peaks) {
        widgets::meter(ui.painter(), half.shrink2(vec2(0.0, 0.75)), peak);
    }
    widgets::clip_light(ui, &mut scope.has_clipped);
}

fn bank_size(ui: &mut Ui, bytes: Option<usize>) {
    let text = match bytes {
        Some(bytes) => format!("{} bytes", widgets::with_commas(bytes)),
        None => "no bank".to_owned(),
    };
    ui.weak(text).on_hover_text("The size of the bank, the .kob file that holds every song and sound");
}
