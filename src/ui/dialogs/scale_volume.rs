//! Scales the volumes of the selected rows, evenly or as a fade.

use eframe::egui::Ui;
use keyon_bank::Field;
use keyon_session::Session;

use super::controls::act_or_cancel;
use super::modal::{Dialog, DialogOutcome};
use crate::ui::widgets;

const SCALE: Field = Field::new("scale", "%", 50.0, 0.0, 400.0);
const NUMBER_WIDTH: f32 = 60.0;

/// Asks for the scales on the first row and on the last.
pub struct ScaleVolumeDialog {
    first_percent: f32,
    last_percent: f32,
}

impl Default for ScaleVolumeDialog {
    fn default() -> Self {
        Self { first_percent: SCALE.default, last_percent: SCALE.default }
    }
}

impl ScaleVolumeDialog {
    /// Shows the two scales. The last follows the first for as long as they are equal.
    fn scale_fields(&mut self, ui: &mut Ui) {
        let was_even = self.first_percent == self.last_percent;

        ui.label("From");
        let has_changed = widgets::number(ui, "Scale on the first row", SCALE, &mut self.first_percent, NUMBER_WIDTH);
        if has_changed && was_even {
            self.last_percent = self.first_percent;
        }

        ui.label("on the first row to");
        widgets::number(ui, "Scale on the last row", SCALE, &mut self.last_percent, NUMBER_WIDTH);
        ui.label("on the last");
    }
}

impl Dialog for ScaleVolumeDialog {
    fn title(&self) -> String {
        "Scale volume".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        ui.horizontal(|ui| self.scale_fields(ui));
        act_or_cancel(ui, "Scale", || session.editor.scale_volume(self.first_percent, self.last_percent))
    }
}
