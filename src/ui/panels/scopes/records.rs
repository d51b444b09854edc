//! What the grid compiled to, scrolled to what is playing or to the cursor.

use crate::ui::panels::scopes::Scopes;
use eframe::egui::{Align2, FontId, Frame, Role, ScrollArea, Sense, Ui, vec2};
use keyon_bank::vgs::Operation;
use keyon_bank::{Action, Record, Setting};
use keyon_session::Session;

use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::Key;
use keyon_session::audio::Playable;

const ROW_HEIGHT: f32 = 14.0;

/// With keys and instruments by name.
fn text(record: Record, playable: &Playable) -> String {
    let name = match record {
        Record::Channel { action: Action::KeyOn { key }, .. } => Key::from_midi(key.into()).map(|key| key.to_string()),
        Record::Channel { action: Action::Set { setting: Setting::Instrument, value }, .. } => {
            playable.instrument_names.get(value as usize).map(ToString::to_string)
        }
        _ => None,
    };
    let text = record.to_string();
    name.and_then(|name| Some(format!("{} {name}", text.rsplit_once(' ')?.0))).unwrap_or(text)
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut Scopes) {
    let (colors, spot) = (Colors::of(ui.ctx()), session.cursor_address());
    let Some(playable) = &session.live.playable else { return };
    let records = playable.records();
    let tick = session.transport.tick.unwrap_or_else(|| playable.row_ticks(spot).start);
    let now = playable.record_at(tick).tick;
    let first = records.partition_point(|listed| listed.tick < now);
    Frame::new().fill(colors.inset).corner_radius(3).inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::caption(ui, &format!("{} records", widgets::with_commas(records.len())));
        let mut area = ScrollArea::vertical().id_salt("records").auto_shrink(false).min_scrolled_height(0.0);
        if view.revealed_record.replace(first) != Some(first) {
            area = area.vertical_scroll_offset(first.saturating_sub(1) as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, records.len(), |ui, shown| {
            for listed in &records[shown] {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
                if listed.tick == now {
                    ui.painter().rect_filled(
                        rect,
                        0.0,
                        if session.transport.tick.is_some() { colors.play_row } else { colors.cursor_row },
                    );
                }
                let color = match listed.record {
                    Record::Vgs { operation: Operation::KeyOn | Operation::KeyOff, .. } => colors.note,
                    Record::Vgs { operation: Operation::Volume | Operation::Master, .. } => colors.volume,
                    Record::Vgs { .. } => colors.instrument,
                    Record::Channel { action: Action::KeyOn { .. }, .. } => colors.note,
                    Record::Channel { action: Action::Set { setting: Setting::Instrument, .. }, .. } => {
                        colors.instrument
                    }
                    Record::Channel { action: Action::Set { setting: Setting::Volume, .. }, .. } => colors.volume,
                    Record::Channel { action: Action::KeyOff | Action::Cut, .. } => colors.text,
                    Record::Channel { .. } => colors.effect,
                    Record::Wait { .. } => colors.dim,
                    _ => colors.accent,
                };
                let (font, text) = (FontId::monospace(10.5), text(listed.record, playable));
                ui.painter().text(
                    rect.left_center() + vec2(58.0, 0.0),
                    Align2::RIGHT_CENTER,
                    format!("{:.2} s", listed.seconds),
                    font.clone(),
                    colors.dim,
                );
                widgets::fitted_text(ui.painter(), rect.with_min_x(rect.left() + 68.0), &text, font, color);
                widgets::named(response, Role::ListItem, &text);
            }
        });
    });
}
