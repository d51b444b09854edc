//! The progress of long work.

use eframe::egui::{ProgressBar, Ui};
use keyon_session::jobs::Jobs;

use crate::ui::theme::Colors;

/// Shows a bar and a Cancel button for the oldest export that is under way.
pub fn export_progress(ui: &mut Ui, jobs: &Jobs) {
    let Some(export) = jobs.current_export() else { return };
    ui.horizontal(|ui| {
        if ui.button("Cancel").accessible_name("Cancel the export").clicked() {
            export.cancel();
        }
        progress_bar(ui, export.progress());
    });
}

pub fn progress_bar(ui: &mut Ui, share: f32) {
    let bar = ProgressBar::new(share).desired_width(140.0).desired_height(8.0);
    ui.add(bar.fill(Colors::of(ui.ctx()).accent));
}
