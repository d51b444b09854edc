//! The list of records that the song compiled to, scrolled to what is playing or to the cursor.

use eframe::egui::{Align2, Color32, FontId, Frame, Role, ScrollArea, Sense, Ui, vec2};
use keyon_bank::vgs::Operation;
use keyon_bank::{Action, Record, Setting};
use keyon_project::Key;
use keyon_session::Session;
use keyon_session::audio::{ListedRecord, Playable};

use crate::ui::theme::Colors;
use crate::ui::widgets;

const FONT: FontId = FontId::monospace(10.5);
const ROW_HEIGHT: f32 = 14.0;
/// Where a record's time ends, from the left of its row.
const TIME_RIGHT: f32 = 58.0;
/// Where a record's text starts, from the left of its row.
const TEXT_LEFT: f32 = 68.0;

/// What the list remembers from one frame to the next.
#[derive(Default)]
pub struct RecordList {
    /// The index of the record that was last scrolled into view.
    revealed: Option<usize>,
}

impl RecordList {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(playable) = &session.live.playable else { return };
        let colors = Colors::of(ui.ctx());
        let records = playable.records();

        let tick = session.current_tick();
        let current_tick = playable.record_at(tick).tick;
        let first_current = records.partition_point(|listed| listed.tick < current_tick);
        let current_fill = if session.transport.tick.is_some() { colors.play_row } else { colors.cursor_row };

        Frame::new().fill(colors.inset).corner_radius(3).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::caption(ui, &format!("{} records", widgets::with_commas(records.len())));
            self.scroll_area(first_current).show_rows(ui, ROW_HEIGHT, records.len(), |ui, visible| {
                for listed in &records[visible] {
                    let fill = (listed.tick == current_tick).then_some(current_fill);
                    row(ui, &colors, playable, *listed, fill);
                }
            });
        });
    }

    /// Returns the list's scroll area. When the `current` record changes, that scrolls to the second row.
    fn scroll_area(&mut self, current: usize) -> ScrollArea {
        let area = ScrollArea::vertical().id_salt("records").auto_shrink(false).min_scrolled_height(0.0);
        if self.revealed == Some(current) {
            return area;
        }
        self.revealed = Some(current);
        area.vertical_scroll_offset(current.saturating_sub(1) as f32 * ROW_HEIGHT)
    }
}

fn row(ui: &mut Ui, colors: &Colors, playable: &Playable, listed: ListedRecord, fill: Option<Color32>) {
    let ListedRecord { record, seconds, .. } = listed;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let painter = ui.painter();
    if let Some(fill) = fill {
        painter.rect_filled(rect, 0.0, fill);
    }

    let time_anchor = rect.left_center() + vec2(TIME_RIGHT, 0.0);
    painter.text(time_anchor, Align2::RIGHT_CENTER, format!("{seconds:.2} s"), FONT, colors.dim);

    let text = record_text(record, playable);
    widgets::fitted_text(painter, rect.with_min_x(rect.left() + TEXT_LEFT), &text, FONT, record_color(record, colors));
    widgets::with_accessible_name(response, Role::ListItem, &text);
}

/// Writes a record, with a name in place of the number that ends it if that is a key, an instrument or a cue.
fn record_text(record: Record, playable: &Playable) -> String {
    let text = record.to_string();
    if let Some(name) = operand_name(record, playable)
        && let Some((before_number, _)) = text.rsplit_once(' ')
    {
        return format!("{before_number} {name}");
    }
    text
}

fn operand_name(record: Record, playable: &Playable) -> Option<String> {
    if let Record::Cue { name } = record {
        return playable.cue_name(name).map(str::to_owned);
    }
    let Record::Channel { action, .. } = record else { return None };
    match action {
        Action::KeyOn { key } => Key::from_midi(key.into()).map(|key| key.to_string()),
        Action::Set { setting: Setting::Instrument, value } => {
            playable.instrument_names.get(value as usize).map(ToString::to_string)
        }
        _ => None,
    }
}

/// Returns the colour of the grid's field that a record comes from.
fn record_color(record: Record, colors: &Colors) -> Color32 {
    match record {
        Record::Vgs { operation, .. } => match operation {
            Operation::KeyOn | Operation::KeyOff => colors.note,
            Operation::Volume | Operation::Master => colors.volume,
            _ => colors.instrument,
        },
        Record::Channel { action, .. } => match action {
            Action::KeyOn { .. } => colors.note,
            Action::Set { setting: Setting::Instrument, .. } => colors.instrument,
            Action::Set { setting: Setting::Volume, .. } => colors.volume,
            Action::KeyOff | Action::Cut => colors.text,
            _ => colors.effect,
        },
        Record::Wait { .. } => colors.dim,
        _ => colors.accent,
    }
}
