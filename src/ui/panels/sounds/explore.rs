//! The Explore panel: a pad that morphs between four sounds, plain sliders, and variations.

use std::sync::Arc;

use eframe::egui::{
    Align, Align2, Color32, ComboBox, CursorIcon, Layout, Mesh, Pos2, Rect, RichText, Role, ScrollArea, Sense,
    StrokeKind, Ui, Vec2, vec2,
};
use keyon_project::Project;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::designer::{Corner, Explorer};

use super::sound_panel;
use super::thumbnails::Thumbnails;
use crate::ui::panels::instrument::layout::{CORNER_RADIUS, share_of_row};
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

/// The pad's corners, in the order of the explorer's.
const CORNERS: [(&str, Align2); 4] = [
    ("top left", Align2::LEFT_TOP),
    ("top right", Align2::RIGHT_TOP),
    ("bottom left", Align2::LEFT_BOTTOM),
    ("bottom right", Align2::RIGHT_BOTTOM),
];
/// The height of all that the panel holds besides its pad.
const CONTROLS_HEIGHT: f32 = 380.0;
const LEAST_PAD_HEIGHT: f32 = 130.0;
/// The puck stays this far inside, and a press outside that is on the edge.
const PAD_MARGIN: f32 = 12.0;
const PUCK_RADIUS: f32 = 7.0;
const THUMBNAIL_SIZE: Vec2 = vec2(72.0, 30.0);
/// The pad's colours are blended at so many places each way.
const GLOW_STEPS: u32 = 8;

pub fn show(ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails) {
    // The explorer is taken out for the frame, as its controls also change the rest of the session.
    let Some(mut explorer) = session.designer.explorer.take() else { return };
    let is_closed = title_row(ui);
    let pad_height =
        (ui.available_height() - CONTROLS_HEIGHT).clamp(LEAST_PAD_HEIGHT, ui.available_width().max(LEAST_PAD_HEIGHT));

    ScrollArea::vertical().id_salt("explore").auto_shrink(false).show(ui, |ui| {
        corner_row(ui, session.editor.project(), &mut explorer, 0);
        pad(ui, session, &mut explorer, thumbnails, pad_height);
        corner_row(ui, session.editor.project(), &mut explorer, 2);
        if session.editor.sound().is_some() {
            ui.separator();
            sliders(ui, session, &mut explorer);
            ui.separator();
            sound_panel::variation(ui, &mut session.editor);
            menus::button(ui, session, "Export variations…", Command::ExportVariations);
        }
    });
    session.designer.explorer = (!is_closed).then_some(explorer);
}

/// Returns whether the panel is to close.
fn title_row(ui: &mut Ui) -> bool {
    let row = ui.horizontal(|ui| {
        widgets::caption(ui, "Drag on the pad to morph a new sound");
        let close = ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("×")).inner;
        close.accessible_name("Close Explore").on_hover_text("Back to the layer").clicked()
    });
    row.inner
}

fn corner_row(ui: &mut Ui, project: &Project, explorer: &mut Explorer, first: usize) {
    let width = share_of_row(ui, 2);
    ui.horizontal(|ui| {
        for index in [first, first + 1] {
            let corner = &mut explorer.corners[index];
            let label = format!("Sound at the {}", CORNERS[index].0);
            let text = RichText::new(corner.name.as_str()).color(Colors::of(ui.ctx()).channel(index));
            let list = widgets::drop_down(ui, ComboBox::from_id_salt(&label).selected_text(text), width, |ui| {
                for (name, sound) in &project.sounds {
                    if ui.selectable_label(Arc::ptr_eq(sound, &corner.sound), name.as_str()).clicked() {
                        *corner = Corner { name: name.clone(), sound: Arc::clone(sound) };
                    }
                }
            });
            list.accessible_name(label);
        }
    });
}

fn pad(ui: &mut Ui, session: &mut Session, explorer: &mut Explorer, thumbnails: &mut Thumbnails, height: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let response =
        widgets::with_accessible_name(response, Role::Slider, "Morph pad").on_hover_cursor(CursorIcon::Crosshair);
    let field = rect.shrink(PAD_MARGIN);

    if let Some(pointer) = response.interact_pointer_pos() {
        let place = ((field.clamp(pointer) - field.min) / field.size()).into();
        if explorer.pad_place(&session.editor) != Some(place) {
            explorer.morph_to(&mut session.editor, place);
        }
    }

    let colors = Colors::of(ui.ctx());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, CORNER_RADIUS, colors.inset);
    painter.add(glow(rect.shrink(1.0), &colors));
    painter.rect_stroke(rect, CORNER_RADIUS, (1.0, colors.line), StrokeKind::Inside);
    for ((_, align), corner) in CORNERS.iter().zip(&explorer.corners) {
        thumbnails.paint(&painter, align.align_size_within_rect(THUMBNAIL_SIZE, field), session, &corner.sound, false);
    }

    if let Some(place) = explorer.pad_place(&session.editor) {
        let puck = field.lerp_inside(place);
        for (index, weight) in Explorer::weights_at(place).into_iter().enumerate() {
            let corner: Pos2 = CORNERS[index].1.pos_in_rect(&field);
            painter.line_segment(
                [corner, puck],
                (0.5 + 3.0 * weight, colors.channel(index).gamma_multiply(weight.sqrt())),
            );
        }
        painter.circle(puck, PUCK_RADIUS, colors.text, (2.0, colors.inset));
    }
}

/// Tints each part of the pad with the colours of the corners that weigh most there.
fn glow(rect: Rect, colors: &Colors) -> Mesh {
    const STRENGTH: f32 = 0.3;
    let mut mesh = Mesh::default();
    for row in 0..=GLOW_STEPS {
        for column in 0..=GLOW_STEPS {
            let place = [column, row].map(|step| step as f32 / GLOW_STEPS as f32);
            let tints = Explorer::weights_at(place).into_iter().enumerate();
            let tint = tints.map(|(index, weight)| colors.channel(index).gamma_multiply(STRENGTH * weight * weight));
            mesh.colored_vertex(rect.lerp_inside(place), tint.fold(Color32::TRANSPARENT, Color32::blend));

            if row > 0 && column > 0 {
                let here = row * (GLOW_STEPS + 1) + column;
                let above = here - GLOW_STEPS - 1;
                mesh.add_triangle(here, here - 1, above);
                mesh.add_triangle(here - 1, above, above - 1);
            }
        }
    }
    mesh
}

fn sliders(ui: &mut Ui, session: &mut Session, explorer: &mut Explorer) {
    let color = Colors::of(ui.ctx()).accent;
    widgets::caption(ui, "Make the sound");
    let before = explorer.sliders(&session.editor);
    let mut sliders = before;
    for (words, value) in sliders.with_labels() {
        widgets::centred_slider(ui, words, value, color);
    }
    if sliders != before {
        explorer.set_sliders(&mut session.editor, sliders);
    }
}
