//! The bottom line: news or the field under the cursor, and how the sound device is doing.

use crate::ui::widgets;
use eframe::egui::{Align, Button, Label, Layout, RichText, Sense, Ui};
use keyon_session::Session;

use crate::ui::theme::Colors;
use crate::ui::widgets::clock_time;
use keyon_session::workspace::Workspace;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            device(ui, session);
            widgets::export_progress(ui, &session.jobs);
            if let Some(playable) = &session.live.playable {
                let looped =
                    playable.loop_seconds.map_or("no loop".into(), |seconds| format!("loop {}", clock_time(seconds)));
                ui.separator();
                ui.weak(format!("{} {}, {looped}", session.editor.song_name(), clock_time(playable.seconds)))
                    .on_hover_text("Until it ends or first repeats, if the game enters no section");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| message(ui, session));
        });
    });
}

fn device(ui: &mut Ui, session: &mut Session) {
    match &session.devices.output {
        Ok(output) => {
            let (khz, milliseconds) = (output.rate_hz() as f32 / 1e3, output.latency().as_millis());
            ui.weak(format!("{khz} kHz, {milliseconds} ms, load {:.0}%", 100.0 * output.load()));
        }
        Err(error) => {
            let cause = error.to_string();
            let text = RichText::new(format!("Silent: {}", cause.split(" (").next().unwrap_or_default()))
                .color(ui.visuals().error_fg_color);
            let button = ui.allocate_ui([ui.available_width() / 3.0, 19.0].into(), |ui| {
                ui.add(Button::new(text).frame(false).truncate())
            });
            if button.inner.on_hover_text(format!("{cause}. Click to try again.")).clicked() {
                session.connect_output();
            }
        }
    }
}

fn message(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    let fault = session.live.faults.first().filter(|_| session.editor.notice.is_none());
    let (text, color) = match (&session.editor.notice, fault) {
        (Some(notice), _) => {
            (notice.text.replace('\n', "; "), if notice.is_error { colors.error } else { colors.accent })
        }
        (_, Some(fault)) => (format!("Cannot compile: {fault}. The last good version plays."), colors.error),
        _ if session.workspace() == Workspace::Stage => {
            ("Every control here makes the call that a game would. The log shows each.".into(), colors.dim)
        }
        _ if session.workspace() == Workspace::Sounds => (
            "Enter plays the sound. The Z and Q rows play it at other pitches. F5 plays the song under it.".into(),
            colors.dim,
        ),
        _ => (session.editor.explain_cursor(), colors.text),
    };
    let is_clicked = ui.add(Label::new(RichText::new(text).color(color)).truncate().sense(Sense::CLICK)).clicked();
    if let Some(spot) = fault.and_then(|fault| fault.spot).filter(|_| is_clicked) {
        session.editor.go_to(spot);
    }
}
