//! The bottom line: news or the field under the cursor, the song's length, and how the sound device is doing.

use eframe::egui::{Align, Button, Color32, Label, Layout, Response, RichText, Sense, Ui, vec2};
use keyon_project::Name;
use keyon_session::Session;
use keyon_session::audio::Playable;
use keyon_session::workspace::Workspace;

use crate::ui::theme::Colors;
use crate::ui::widgets::{self, clock_time};

const RETRY_BUTTON_HEIGHT: f32 = 19.0;
const SOUNDS_HINT: &str = "Drag the points and bars to shape the sound. A click on the waveform or Enter plays it.";
const STAGE_HINT: &str = "Every control here makes the call that a game would. The log shows each.";

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        // The right end is laid out first, and the message gets the room that is left.
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            device(ui, session);
            widgets::export_progress(ui, &session.jobs);
            microphone(ui, session);
            if let Some(playable) = &session.live.playable {
                ui.separator();
                song_length(ui, session.editor.song_name(), playable);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| message(ui, session));
        });
    });
}

/// Shows that the microphone is open, wherever the user goes. It is laid out from the right.
fn microphone(ui: &mut Ui, session: &mut Session) {
    let Some(take) = &session.take else { return };
    let text = format!("Recording, {:.1} of {} s", take.seconds(), take.most_seconds());
    let peak = take.peak();

    ui.separator();
    if ui.button("Discard").accessible_name("Discard the take").clicked() {
        session.take = None;
    }
    if ui.button("Done").accessible_name("End the take").clicked() {
        session.end_take();
    }
    let (meter, _) = ui.allocate_exact_size(vec2(90.0, 8.0), Sense::hover());
    widgets::meter(ui.painter(), meter, peak);
    ui.label(RichText::new(text).color(Colors::of(ui.ctx()).error));
}

fn device(ui: &mut Ui, session: &mut Session) {
    match &session.devices.output {
        Ok(output) => {
            let rate_khz = output.rate_hz() as f32 / 1e3;
            let latency_ms = output.latency().as_millis();
            let load_percent = 100.0 * output.load();
            ui.weak(format!("{rate_khz} kHz, {latency_ms} ms, load {load_percent:.0}%"));
        }
        Err(error) => {
            if retry_button(ui, &error.to_string()).clicked() {
                session.connect_output();
            }
        }
    }
}

/// Says why there is no sound. Details in brackets are left to the tooltip.
fn retry_button(ui: &mut Ui, cause: &str) -> Response {
    let short_cause = cause.split_once(" (").map_or(cause, |(before, _)| before);
    let text = RichText::new(format!("Silent: {short_cause}")).color(ui.visuals().error_fg_color);

    let room = vec2(ui.available_width() / 3.0, RETRY_BUTTON_HEIGHT);
    let button = ui.allocate_ui(room, |ui| ui.add(Button::new(text).frame(false).truncate())).inner;
    button.on_hover_text(format!("{cause}. Click to try again."))
}

fn song_length(ui: &mut Ui, song_name: &Name, playable: &Playable) {
    let loop_text = match playable.loop_seconds {
        Some(seconds) => format!("loop {}", clock_time(seconds)),
        None => "no loop".to_owned(),
    };
    ui.weak(format!("{song_name} {}, {loop_text}", clock_time(playable.seconds)))
        .on_hover_text("Until it ends or first repeats, if the game enters no section");
}

/// Shows the latest notice, or else why the project does not compile, or else a hint.
fn message(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());

    if let Some(notice) = &session.editor.notice {
        let color = if notice.is_error { colors.error } else { colors.accent };
        let first_line = notice.text.lines().next().unwrap_or_default();
        let label = message_label(ui, first_line, color);
        if first_line != notice.text {
            label.on_hover_text(RichText::new(&notice.text).monospace());
        }
    } else if let Some(error) = session.live.errors.first() {
        let text = format!("Cannot compile: {error}. The last good version plays.");
        let response = message_label(ui, &text, colors.error);
        if response.clicked()
            && let Some(address) = error.cell()
        {
            session.editor.go_to(address);
        }
    } else {
        match session.workspace() {
            Workspace::Song => message_label(ui, &session.editor.explain_cursor(), colors.text),
            Workspace::Sounds => message_label(ui, SOUNDS_HINT, colors.dim),
            Workspace::Stage => message_label(ui, STAGE_HINT, colors.dim),
        };
    }
}

fn message_label(ui: &mut Ui, text: &str, color: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).color(color)).truncate().sense(Sense::CLICK))
}
