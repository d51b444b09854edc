//! The project's instruments, each with a picture of its wave.

use crate::ui::menus;
use crate::ui::panels::instrument::InstrumentView;
use eframe::egui::{Align2, FontId, Frame, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use keyon_bank::{Generator, Table};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::commands::CommandGroup;

use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Instrument, Name, Project};
use keyon_session::edit::wave_shapes;

pub const ROW_HEIGHT: f32 = 19.0;
const PICTURE_POINTS: usize = 128;

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView) {
    let height = (ui.available_height() * 0.2 / ROW_HEIGHT).floor().max(2.0) * ROW_HEIGHT;
    Frame::new().fill(Colors::of(ui.ctx()).inset).corner_radius(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical()
            .id_salt("list")
            .auto_shrink(false)
            .max_height(height)
            .show(ui, |ui| rows(ui, session, view));
    });
    ui.horizontal(|ui| {
        for (text, id) in [
            ("Add", Command::AddInstrument),
            ("Duplicate", Command::DuplicateInstrument),
            ("Rename", Command::RenameInstrument),
            ("Delete", Command::DeleteInstrument),
            ("Sample…", Command::ImportSample),
        ] {
            if id != Command::ImportSample || !session.editor.is_for_console() {
                menus::button(ui, session, text, id);
            }
        }
    });
}

fn rows(ui: &mut Ui, session: &mut Session, view: &mut InstrumentView) {
    let project = session.editor.project().clone();
    for (index, (name, instrument)) in project.instruments.iter().enumerate() {
        let is_current = index == session.editor.instrument;
        let response = row(ui, &project, instrument, &format!("{index:02X}"), name.as_str(), is_current);
        if is_current && std::mem::replace(&mut view.revealed, index) != index {
            response.scroll_to_me(None);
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

pub fn row(
    ui: &mut Ui,
    project: &Project,
    instrument: &Instrument,
    number: &str,
    name: &str,
    is_current: bool,
) -> Response {
    let colors = Colors::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        if is_current || response.hovered() {
            painter.rect_filled(rect, 3.0, if is_current { colors.selection } else { colors.bar });
        }
        let digits = painter.text(
            rect.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            number,
            FontId::monospace(12.0),
            colors.instrument,
        );
        let picture =
            Rect::from_min_size([digits.right() + 8.0, rect.top() + 4.0].into(), vec2(28.0, ROW_HEIGHT - 8.0));
        let layer = instrument.sound.as_ref().and_then(|sound| project.sounds.get(sound)).map(|sound| &sound.layers[0]);
        let (wave, tone) =
            layer.map_or((&instrument.voice.generators[0], instrument.voice.tone), |it| (&it.generators[0], it.tone));
        widgets::trace(
            painter,
            picture,
            &levels(project, wave, tone.duty_percent),
            Stroke::new(1.0, if is_current { colors.accent } else { colors.dim }),
        );
        widgets::fitted_text(
            painter,
            rect.with_min_x(picture.right() + 10.0),
            name,
            FontId::proportional(13.0),
            colors.text,
        );
    }
    widgets::named(response, Role::ListItem, format!("{number} {name}").trim())
}

pub fn wave_picture(ui: &mut Ui, project: &Project, wave: &Name, duty_percent: f32, size: Vec2) {
    let (colors, (rect, _)) = (Colors::of(ui.ctx()), ui.allocate_exact_size(size, Sense::hover()));
    ui.painter().rect_filled(rect, 3.0, colors.inset);
    widgets::trace(
        ui.painter(),
        rect.shrink(5.0),
        &levels(project, wave, duty_percent),
        Stroke::new(1.5, colors.accent),
    );
}

/// One cycle of a wave, or the whole of a sample.
fn levels(project: &Project, wave: &Name, duty_percent: f32) -> Vec<f32> {
    let spread = |level: &dyn Fn(f32) -> f32| {
        (0..PICTURE_POINTS).map(|point| level(point as f32 / PICTURE_POINTS as f32)).collect()
    };
    let of_steps = |steps: &[i8]| spread(&|phase| f32::from(steps[(phase * steps.len() as f32) as usize]) / 128.0);
    let scattered = |values: f32| spread(&|phase| ((phase * values).floor().powi(2) * 0.618).fract() * 2.0 - 1.0);
    match project.wave(wave) {
        Some(Generator::Table(Table::Drawn(steps))) => of_steps(&steps),
        Some(Generator::Sample(sample)) => spread(&|phase| {
            sample.frames.get((phase * sample.frames.len() as f32) as usize).map_or(0.0, |&it| f32::from(it) / 32768.0)
        }),
        Some(Generator::Table(Table::Square)) => {
            spread(&|phase| if phase > 0.02 && 100.0 * phase < duty_percent { 1.0 } else { -1.0 })
        }
        Some(Generator::Table(Table::Triangle)) => spread(&|phase| {
            let rising = duty_percent / 100.0;
            let phase = (phase + rising / 2.0).fract();
            2.0 * (phase / rising).min((1.0 - phase) / (1.0 - rising)) - 1.0
        }),
        Some(Generator::Noise) => scattered(24.0),
        Some(Generator::Table(Table::Metallic)) => scattered(12.0),
        _ => of_steps(&wave_shapes::like(wave.as_str(), PICTURE_POINTS)),
    }
}
