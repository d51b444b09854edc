//! The project's samples: how much room each takes, and whether anything plays it.

use eframe::egui::{Button, Label, RichText, Ui, vec2};
use keyon_project::Name;
use keyon_project::file::{MOST_SAMPLE_TEXT_BYTES, sample_text_bytes};
use keyon_session::question::{DeletedKind, Question};
use keyon_session::{Request, Session};

use super::form::{LABEL_WIDTH, row};
use crate::ui::theme::Colors;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let samples = session.editor.project().samples.clone();
    let mut has_unused = false;
    for (name, sample) in &samples {
        let uses = session.editor.wave_uses(name);
        has_unused |= uses.is_empty();
        sample_row(ui, session, name, sample_text_bytes(sample), &uses);
    }

    let bytes = samples.values().map(|sample| sample_text_bytes(sample)).sum();
    row(ui, &format!("{} of {:.0} MiB", size_text(bytes), mebibytes(MOST_SAMPLE_TEXT_BYTES)), |ui| {
        if ui.add_enabled(has_unused, Button::new("Remove the unused")).clicked() {
            session.editor.remove_unused_samples();
        }
    });
}

fn sample_row(ui: &mut Ui, session: &mut Session, name: &Name, bytes: usize, uses: &[String]) {
    ui.allocate_ui(vec2(LABEL_WIDTH, 0.0), |ui| ui.add(Label::new(name.as_str()).truncate()));
    ui.horizontal(|ui| {
        if ui.button("Delete").accessible_name(format!("Delete sample {name}")).clicked() {
            session.request(Request::Ask(Question::Delete(DeletedKind::Wave, name.clone())));
        }
        let size = ui.weak(size_text(bytes));
        if uses.is_empty() {
            ui.label(RichText::new("unused").color(Colors::of(ui.ctx()).accent));
        } else {
            size.on_hover_text(format!("Played by {}", uses.join(", ")));
        }
    });
    ui.end_row();
}

fn size_text(bytes: usize) -> String {
    if mebibytes(bytes) < 1.0 {
        format!("{} KiB", bytes.div_ceil(1024))
    } else {
        format!("{:.1} MiB", mebibytes(bytes))
    }
}

fn mebibytes(bytes: usize) -> f32 {
    bytes as f32 / (1 << 20) as f32
}
