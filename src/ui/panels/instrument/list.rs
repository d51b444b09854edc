//! The project's instruments, each with a picture of its wave.

use eframe::egui::{
    Align2, Color32, FontId, Margin, Painter, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui, Vec2, pos2, vec2,
};
use keyon_bank::Voice;
use keyon_project::{Instrument, Name, Project};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};

use super::layout::{self, ListScroll};
use super::wave_picture;
use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Edge, Pane};

const ROW_HEIGHT: f32 = 19.0;
const LEAST_ROWS: f32 = 2.0;
const BUTTONS_HEIGHT: f32 = 24.0;
const PANE_MARGIN: i8 = 10;

/// A list that cannot grow taller goes on in further columns.
const LEAST_COLUMN_WIDTH: f32 = 105.0;
/// The share of the panel's height that the list takes.
const HEIGHT_SHARE: f32 = 0.2;
const PICTURE_MARGIN: f32 = 4.0;
const PICTURE_SIZE: Vec2 = vec2(28.0, ROW_HEIGHT - 2.0 * PICTURE_MARGIN);
const GAP_BEFORE_NUMBER: f32 = 6.0;
const GAP_BEFORE_PICTURE: f32 = 8.0;
const GAP_BEFORE_NAME: f32 = 10.0;

pub fn show(ui: &mut Ui, session: &mut Session, scroll: &mut ListScroll) {
    let count = session.editor.project().instruments.len() as f32;
    let height_of = |rows: f32| rows.max(LEAST_ROWS) * ROW_HEIGHT + BUTTONS_HEIGHT + f32::from(PANE_MARGIN) + 1.0;
    let usual = height_of((ui.available_height() * HEIGHT_SHARE / ROW_HEIGHT).floor());
    let pane = Pane {
        least: height_of(LEAST_ROWS),
        most: usual.max(height_of(count)),
        margin: Margin { bottom: PANE_MARGIN, ..Margin::ZERO },
        ..Pane::new("instrument_list", "List of instruments", Edge::Top, usual)
    };

    let shows_all = pane.is_largest(ui);
    pane.show(ui, |ui| {
        let height = ui.available_height() - BUTTONS_HEIGHT;
        let needed_columns = if shows_all { (count / (height / ROW_HEIGHT).floor()).ceil() } else { 1.0 };
        let columns = needed_columns.min(ui.available_width() / LEAST_COLUMN_WIDTH).max(1.0) as usize;

        let scroll_area = ScrollArea::vertical().id_salt("list").max_height(height).min_scrolled_height(height);
        layout::inset_list(ui, scroll_area, |ui| ui.columns(columns, |columns| rows(columns, session, scroll)));
        buttons(ui, session);
    });
}

fn buttons(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        menus::button(ui, session, "Add", Command::AddInstrument);
        menus::button(ui, session, "Duplicate", Command::DuplicateInstrument);
        menus::button(ui, session, "Rename", Command::RenameInstrument);
        menus::button(ui, session, "Delete", Command::DeleteInstrument);
        if !session.editor.is_for_console() {
            menus::button(ui, session, "Sample…", Command::ImportSample);
        }
        menus::button(ui, session, "Kit", Command::AddKit);
    });
}

fn rows(columns: &mut [Ui], session: &mut Session, scroll: &mut ListScroll) {
    // A row's menu may change the project while the rows are being drawn.
    let project = session.editor.project().clone();
    let rows_per_column = project.instruments.len().div_ceil(columns.len());
    for (index, (name, instrument)) in project.instruments.iter().enumerate() {
        let is_current = index == session.editor.instrument;
        let response = row(&mut columns[index / rows_per_column], &project, instrument, Some(index), name, is_current);
        if is_current {
            scroll.follow(index, &response);
        }

        if response.clicked() || response.secondary_clicked() {
            session.editor.instrument = index;
        }
        if response.double_clicked() {
            session.run(Command::RenameInstrument);
        } else if response.clicked() {
            session.click_key(None);
        }
        response.context_menu(|ui| menus::items(ui, session, CommandGroup::Instrument));
    }
}

/// Draws an instrument's number, if it has one, a sketch of its wave, and its name.
pub fn row(
    ui: &mut Ui,
    project: &Project,
    instrument: &Instrument,
    index: Option<usize>,
    name: &Name,
    is_current: bool,
) -> Response {
    let number = index.map(|index| format!("{index:02X}")).unwrap_or_default();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let colors = Colors::of(ui.ctx());
        let painter = ui.painter();
        layout::paint_highlight(painter, &response, is_current);

        let start = rect.left_center() + vec2(GAP_BEFORE_NUMBER, 0.0);
        let digits = painter.text(
            start,
            Align2::LEFT_CENTER,
            &number,
            FontId::monospace(12.0),
            colors.instrument_at(index.unwrap_or(0)),
        );

        let corner = pos2(digits.right() + GAP_BEFORE_PICTURE, rect.top() + PICTURE_MARGIN);
        let picture = Rect::from_min_size(corner, PICTURE_SIZE);
        let voice = pictured_voice(project, instrument);
        let levels = wave_picture::levels(project, &voice.generators[0], voice);
        let color = if is_current { colors.accent } else { colors.dim };
        if instrument.kit.is_some() {
            paint_pads(painter, picture, color);
        } else {
            widgets::trace(painter, picture, &levels, Stroke::new(1.0, color));
        }

        layout::paint_name(painter, rect.with_min_x(picture.right() + GAP_BEFORE_NAME), name, &colors);
    }
    widgets::with_accessible_name(response, Role::ListItem, format!("{number} {name}").trim())
}

/// Paints two rows of pads, which stand for a kit.
fn paint_pads(painter: &Painter, picture: Rect, color: Color32) {
    let pad = picture.size() / vec2(4.0, 2.0);
    for index in 0..8 {
        let corner = picture.min + pad * vec2((index % 4) as f32, (index / 4) as f32);
        painter.rect_filled(Rect::from_min_size(corner, pad).shrink(1.0), 1.0, color);
    }
}

/// Returns the first layer of the sound that an instrument plays, or else its own voice.
fn pictured_voice<'a>(project: &'a Project, instrument: &'a Instrument) -> &'a Voice<Name> {
    let sound = instrument.sound.as_ref().and_then(|name| project.sounds.get(name));
    sound.map_or(&instrument.voice, |sound| &sound.layers[0])
}
