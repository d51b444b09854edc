//! One lane for each layer, with its envelope where it lies in time, and the loop above them.

use crate::ui::menus;
use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Mesh, Rangef, Rect, Response, Role, Sense, Ui, UiBuilder, lerp, pos2, vec2,
};
use keyon_bank::{Envelope, Field, LoopRole, Playback, Timing, limits};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::commands::CommandGroup;

use crate::ui::theme::Colors;
use crate::ui::widgets::{self, chart, tidy};
use keyon_project::{Sound, SoundLayer};

const RULER_HEIGHT: f32 = 22.0;
const GRIP_WIDTH: f32 = 10.0;
const ENVELOPE_POINTS: usize = 96;

pub fn height(session: &Session, room: f32) -> f32 {
    let layers = session.editor.sound().map_or(0, |sound| sound.layers.len()) as f32;
    RULER_HEIGHT + layers * (0.25 * room / layers).clamp(14.0, 30.0).floor()
}

/// Between seconds and the screen.
#[derive(Clone, Copy)]
struct Scale {
    across: Rangef,
    span_seconds: f32,
}

impl Scale {
    fn x(self, seconds: f32) -> f32 {
        lerp(self.across, seconds / self.span_seconds)
    }

    /// Changes `seconds` by as much as the pointer has gone since it was pressed.
    fn drag(self, ui: &Ui, response: &Response, field: Field, seconds: &mut f32) {
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, *seconds));
        }
        if let (Some(moved), Some(before)) =
            (response.total_drag_delta(), ui.data(|data| data.get_temp::<f32>(response.id)))
        {
            *seconds = tidy(field, before + moved.x / self.across.span() * self.span_seconds);
        }
    }
}

fn grip(ui: &Ui, name: &str, x: f32, lane: Rect, color: Color32) -> Response {
    let area = Rect::from_center_size(pos2(x.min(lane.right()), lane.center().y), vec2(GRIP_WIDTH, lane.height()));
    let response = widgets::named(ui.interact(area, ui.scope_id().with(name), Sense::drag()), Role::Slider, name);
    let color = if response.hovered() || response.dragged() { Colors::of(ui.ctx()).text } else { color };
    ui.painter().rect_filled(area.shrink2(vec2(3.5, 2.0)), 1.5, color);
    response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(name)
}

pub fn show(ui: &mut Ui, session: &mut Session, area: Rect, across: Rangef, span_seconds: f32) {
    let Some(sound) = session.editor.sound().cloned() else { return };
    let (scale, colors) = (Scale { across, span_seconds }, Colors::of(ui.ctx()));
    let (ruler, lanes) = area.split_top_bottom_at_y(area.top() + RULER_HEIGHT);
    let lane_height = lanes.height() / sound.layers.len() as f32;
    for index in 0..sound.layers.len() {
        let top = lanes.top() + index as f32 * lane_height;
        lane(
            ui,
            session,
            &sound,
            index,
            Rect::from_x_y_ranges(area.left()..=across.max, top..=top + lane_height - 2.0),
            scale,
        );
    }
    if let Some(seconds) = session.playhead_seconds().filter(|&seconds| seconds < span_seconds) {
        ui.painter().vline(scale.x(seconds), lanes.y_range(), (1.0, colors.text));
    }
    if sound.playback.loops() {
        let bar = Rect::from_x_y_ranges(across, ruler.bottom() - 9.0..=ruler.bottom() + 1.0);
        session.editor.adjust_sound("move loop", |sound| loop_bar(ui, &mut sound.playback, bar, scale));
    }
    let mut row = ui.new_child(UiBuilder::new().max_rect(ruler.with_max_y(ruler.bottom() - 7.0)));
    row.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        widgets::caption(ui, "Layers");
        for (text, id, is_possible) in [
            ("Add", Command::AddLayer, sound.layers.len() < limits::LAYERS),
            ("Duplicate", Command::DuplicateLayer, sound.layers.len() < limits::LAYERS),
            ("Delete", Command::DeleteLayer, sound.layers.len() > 1),
        ] {
            let button = eframe::egui::Button::new(eframe::egui::RichText::new(text).size(11.0)).small();
            menus::wire(session, ui.add_enabled(is_possible, button).accessible_name(format!("{text} layer")), id);
        }
    });
}

fn loop_bar(ui: &Ui, playback: &mut Playback, bar: Rect, scale: Scale) {
    let (color, Playback { loop_start_seconds: start, loop_end_seconds: end, .. }) =
        (Colors::of(ui.ctx()).accent, *playback);
    ui.painter().hline(scale.x(start)..=scale.x(end), bar.center().y, (2.0, color));
    let earliest_end = Field { min: start + Playback::SHORTEST_LOOP_SECONDS, ..Playback::LOOP_END };
    let latest_start = Field { max: (end - Playback::SHORTEST_LOOP_SECONDS).max(0.0), ..Playback::LOOP_START };
    scale.drag(ui, &grip(ui, "Loop start", scale.x(start), bar, color), latest_start, &mut playback.loop_start_seconds);
    scale.drag(ui, &grip(ui, "Loop end", scale.x(end), bar, color), earliest_end, &mut playback.loop_end_seconds);
}

fn lane(ui: &mut Ui, session: &mut Session, sound: &Sound, index: usize, row: Rect, scale: Scale) {
    let (colors, layer, number) = (Colors::of(ui.ctx()), &sound.layers[index], index + 1);
    let (lane, is_current, color) =
        (row.with_min_x(scale.across.min), index == session.editor.cursor.layer, colors.channel(index));
    let name = format!("Layer {number}");
    let body =
        widgets::named(ui.interact(row, ui.scope_id().with(&name), Sense::click_and_drag()), Role::ListItem, &name);
    ui.painter().rect_filled(lane, 3.0, if is_current { colors.cursor_row } else { colors.inset });
    let digit_color = if is_current { colors.accent } else { colors.dim };
    ui.painter().text(
        lane.left_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        number,
        FontId::monospace(12.0),
        digit_color,
    );
    let held_seconds = sound.release_starts_seconds(layer) - layer.timing.start_seconds;
    paint_envelope(ui, layer, held_seconds, lane, scale, color.gamma_multiply(if is_current { 0.5 } else { 0.28 }));
    let role = match sound.playback.role_of(layer.timing) {
        LoopRole::Once => "",
        LoopRole::Sustained => ", held through the loop",
        LoopRole::Recurring => ", in every pass",
        LoopRole::Closing => ", on release",
    };
    let (text, font) = (format!("{}{role}", layer.generators[0]), FontId::proportional(11.0));
    chart::label(ui.painter(), lane.right_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, &text, font, colors.dim);

    let release_x = scale.x(layer.timing.release_starts_seconds());
    let end_x = scale.x(layer.timing.release_starts_seconds() + layer.envelope.release_seconds);
    // Kept apart, so that both can be grabbed when the release is short.
    let release =
        grip(ui, &format!("{name} release"), end_x.max(release_x + GRIP_WIDTH), lane, color.gamma_multiply(0.6));
    let length = grip(ui, &format!("{name} length"), release_x, lane, color);
    if [&body, &release, &length]
        .iter()
        .any(|part| part.is_pointer_button_down_on() || part.clicked() || part.secondary_clicked())
    {
        session.editor.cursor.layer = index;
    }
    let editor = &mut session.editor;
    editor.adjust_layer("move layer", |layer| scale.drag(ui, &body, Timing::START, &mut layer.timing.start_seconds));
    editor.adjust_layer("change length", |layer| {
        scale.drag(ui, &length, Sound::LENGTH, &mut layer.timing.length_seconds)
    });
    editor.adjust_layer("change envelope", |layer| {
        scale.drag(ui, &release, Envelope::RELEASE, &mut layer.envelope.release_seconds)
    });
    body.on_hover_cursor(CursorIcon::Grab).context_menu(|ui| menus::items(ui, session, CommandGroup::Layer));
}

fn paint_envelope(ui: &Ui, layer: &SoundLayer, held_seconds: f32, lane: Rect, scale: Scale, color: Color32) {
    let Envelope { attack_seconds: attack, decay_seconds: decay, sustain, release_seconds: release } = layer.envelope;
    let progress = |seconds: f32, length: f32| if seconds < length { seconds / length } else { 1.0 };
    let held_level = |seconds: f32| {
        if seconds < attack { seconds / attack } else { 1.0 - (1.0 - sustain) * progress(seconds - attack, decay) }
    };
    let held = (0..=ENVELOPE_POINTS).map(|point| held_seconds * point as f32 / ENVELOPE_POINTS as f32);
    let mut mesh = Mesh::default();
    for (seconds, level) in held.map(|seconds| (seconds, held_level(seconds))).chain([(held_seconds + release, 0.0)]) {
        let (x, first) = (scale.x(layer.timing.start_seconds + seconds), mesh.vertices.len() as u32);
        mesh.colored_vertex(pos2(x, lane.bottom()), color);
        mesh.colored_vertex(pos2(x, lerp(lane.bottom()..=lane.top() + 2.0, level)), color);
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    ui.painter_at(lane).add(mesh);
}
