//! One row for each layer, with its envelope where it lies in time, and the loop above them.

use eframe::egui::{
    Align, Align2, Button, Color32, CursorIcon, FontId, Layout, Mesh, Rangef, Rect, Response, RichText, Role, Sense,
    Ui, UiBuilder, Vec2, lerp, pos2, vec2,
};
use keyon_bank::{Envelope, Field, LoopRole, Playback, Timing, limits};
use keyon_project::{Sound, SoundLayer};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::{Editor, LayerSwitch};

use super::curves::RIGHT_MARGIN;
use crate::ui::menus;
use crate::ui::panels::instrument::envelope;
use crate::ui::panels::instrument::layout::CORNER_RADIUS;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, chart, round_as_typed};

/// The height of the strip above the rows, which holds the buttons and the loop.
const RULER_HEIGHT: f32 = 26.0;
const BUTTON_HEIGHT: f32 = 14.0;
const GAP_UNDER_BUTTONS: f32 = 7.0;
const LOOP_BAR_HEIGHT: f32 = 10.0;
/// The share of the free height that the rows aim to take.
const ROWS_SHARE: f32 = 0.25;
const LEAST_ROW_HEIGHT: f32 = 14.0;
const MOST_ROW_HEIGHT: f32 = 30.0;
const ROW_GAP: f32 = 2.0;
const GRIP_WIDTH: f32 = 10.0;
const CAPTIONS_WIDTH: f32 = 180.0;
const SWITCH_SIZE: Vec2 = vec2(17.0, 15.0);

/// The length of the whole sound, which stretches it.
const DURATION: Field = Field::new("duration", "s", 0.3, 0.005, 30.0);
/// How much smaller a grip is drawn, on each side, than it can be grabbed.
const GRIP_MARGIN: Vec2 = vec2(3.5, 2.0);
const GAP_ABOVE_ENVELOPE: f32 = 2.0;

/// Converts between seconds and places on the screen.
#[derive(Clone, Copy)]
pub struct TimeScale {
    pub x_range: Rangef,
    pub start_seconds: f32,
    pub span_seconds: f32,
}

impl TimeScale {
    fn x(self, seconds: f32) -> f32 {
        lerp(self.x_range, (seconds - self.start_seconds) / self.span_seconds)
    }

    /// Changes `seconds` by as much as the pointer has gone since it was pressed on `response`.
    fn drag(self, ui: &Ui, response: &Response, field: Field, seconds: &mut f32) {
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, *seconds));
        }
        let Some(moved) = response.total_drag_delta() else { return };
        let Some(before) = ui.data(|data| data.get_temp::<f32>(response.id)) else { return };
        *seconds = round_as_typed(field, before + moved.x / self.x_range.span() * self.span_seconds);
    }
}

/// Returns the height that the current sound's timeline takes out of `free_height`.
pub fn height(editor: &Editor, free_height: f32) -> f32 {
    let layer_count = editor.sound().map_or(0, |sound| sound.layers.len()) as f32;
    let row_height = (ROWS_SHARE * free_height / layer_count).clamp(LEAST_ROW_HEIGHT, MOST_ROW_HEIGHT);
    RULER_HEIGHT + layer_count * row_height.floor()
}

pub fn show(ui: &mut Ui, session: &mut Session, area: Rect, scale: TimeScale) {
    let Some(sound) = session.editor.sound().cloned() else { return };
    let (ruler, rows) = area.split_top_bottom_at_y(area.top() + RULER_HEIGHT);

    let row_height = rows.height() / sound.layers.len() as f32;
    for index in 0..sound.layers.len() {
        let top = rows.top() + index as f32 * row_height;
        let rect = Rect::from_x_y_ranges(area.left()..=scale.x_range.max, top..=top + row_height - ROW_GAP);
        LayerRow { sound: &sound, index, rect, scale }.show(ui, session);
    }

    if let Some(seconds) = session.playhead_seconds()
        && scale.x_range.contains(scale.x(seconds))
    {
        ui.painter().vline(scale.x(seconds), rows.y_range(), (1.0, Colors::of(ui.ctx()).text));
    }

    if sound.playback.loops() {
        let bottom = ruler.bottom() + 1.0;
        let bar = Rect::from_x_y_ranges(scale.x_range, bottom - LOOP_BAR_HEIGHT..=bottom);
        session.editor.adjust_sound("move loop", |sound| loop_bar(ui, &mut sound.playback, bar, scale));
    }

    let buttons_area = ruler.with_max_y(ruler.bottom() - GAP_UNDER_BUTTONS);
    let mut buttons_ui = ui.new_child(UiBuilder::new().max_rect(buttons_area));
    buttons_ui.horizontal(|ui| layer_buttons(ui, session, sound.layers.len()));
}

fn layer_buttons(ui: &mut Ui, session: &mut Session, layer_count: usize) {
    ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
    widgets::caption(ui, "Layers");
    let has_room = layer_count < limits::LAYERS;
    layer_button(ui, session, "Add", Command::AddLayer, has_room);
    layer_button(ui, session, "Duplicate", Command::DuplicateLayer, has_room);
    layer_button(ui, session, "Delete", Command::DeleteLayer, layer_count > 1);

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(RIGHT_MARGIN);
        for (sign, command) in [("+", Command::SoundZoomIn), ("−", Command::SoundZoomOut)] {
            let (rect, _) = ui.allocate_exact_size(SWITCH_SIZE, Sense::hover());
            menus::wire(session, widgets::letter_switch(ui, rect, sign, command.label(), None), command);
        }
        if ui.available_width() > CAPTIONS_WIDTH {
            widgets::caption(ui, "Zoom");
        }
        ui.add_space(6.0);
        stretch_number(ui, &mut session.editor);
    });
}

fn stretch_number(ui: &mut Ui, editor: &mut Editor) {
    let Some(before) = editor.sound().map(|sound| sound.seconds()) else { return };
    let mut seconds = round_as_typed(DURATION, before);
    if widgets::number(ui, "Length of the whole sound", DURATION, &mut seconds, 64.0) {
        editor.stretch_sound(seconds / before);
    }
    widgets::caption(ui, "Stretch").on_hover_text("Makes the whole sound longer or shorter, with its curves");
}

fn layer_button(ui: &mut Ui, session: &mut Session, label: &str, command: Command, is_enabled: bool) {
    let button = Button::new(RichText::new(label).size(11.0)).small();
    let response = ui.add_enabled(is_enabled, button).accessible_name(format!("{label} layer"));
    menus::wire(session, response, command);
}

fn loop_bar(ui: &Ui, playback: &mut Playback, bar: Rect, scale: TimeScale) {
    let color = Colors::of(ui.ctx()).accent;
    let start = playback.loop_start_seconds;
    let end = playback.loop_end_seconds;
    ui.painter_at(bar).hline(scale.x(start)..=scale.x(end), bar.center().y, (2.0, color));

    let start_field = Field { max: (end - Playback::SHORTEST_LOOP_SECONDS).max(0.0), ..Playback::LOOP_START };
    let start_grip = grip(ui, "Loop start", scale.x(start), bar, color);
    scale.drag(ui, &start_grip, start_field, &mut playback.loop_start_seconds);

    let end_field = Field { min: start + Playback::SHORTEST_LOOP_SECONDS, ..Playback::LOOP_END };
    let end_grip = grip(ui, "Loop end", scale.x(end), bar, color);
    scale.drag(ui, &end_grip, end_field, &mut playback.loop_end_seconds);
}

/// Draws an upright handle at `x` that is dragged along `bar`.
fn grip(ui: &Ui, name: &str, x: f32, bar: Rect, color: Color32) -> Response {
    let area = Rect::from_center_size(pos2(x, bar.center().y), vec2(GRIP_WIDTH, bar.height()))
        .intersect(bar.expand(GRIP_WIDTH / 2.0));
    let response = ui.interact(area, ui.scope_id().with(name), Sense::drag());
    let response = widgets::with_accessible_name(response, Role::Slider, name);

    let color = if response.hovered() || response.dragged() { Colors::of(ui.ctx()).text } else { color };
    if area.width() > 2.0 * GRIP_MARGIN.x {
        ui.painter().rect_filled(area.shrink2(GRIP_MARGIN), 1.5, color);
    }
    response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(name)
}

/// One layer's row: its mute and solo, and to the right of them a bar that spans the time axis.
struct LayerRow<'a> {
    sound: &'a Sound,
    index: usize,
    rect: Rect,
    scale: TimeScale,
}

impl LayerRow<'_> {
    fn layer(&self) -> &SoundLayer {
        &self.sound.layers[self.index]
    }

    fn bar(&self) -> Rect {
        self.rect.with_min_x(self.scale.x_range.min)
    }

    fn show(&self, ui: &mut Ui, session: &mut Session) {
        let editor = &mut session.editor;
        let scale = self.scale;
        let name = format!("Layer {}", self.index + 1);
        let body = ui.interact(self.rect, ui.scope_id().with(&name), Sense::click_and_drag());
        let body = widgets::with_accessible_name(body, Role::ListItem, &name);
        self.paint(ui, self.index == editor.cursor.layer, editor.is_layer_heard(self.index));
        self.mute_and_solo(ui, editor, &name);

        let color = Colors::of(ui.ctx()).channel(self.index);
        let release_starts = self.layer().timing.release_starts_seconds();
        let length_x = scale.x(release_starts);
        // The grips are kept apart, so that both can be grabbed when the release is short.
        let release_x = scale.x(release_starts + self.layer().envelope.release_seconds).max(length_x + GRIP_WIDTH);
        let release = grip(ui, &format!("{name} release"), release_x, self.bar(), color.gamma_multiply(0.6));
        let length = grip(ui, &format!("{name} length"), length_x, self.bar(), color);

        if is_pressed(&body) || is_pressed(&release) || is_pressed(&length) {
            editor.cursor.layer = self.index;
        }
        editor.adjust_layer("move layer", |layer| {
            scale.drag(ui, &body, Timing::START, &mut layer.timing.start_seconds);
        });
        editor.adjust_layer("change length", |layer| {
            scale.drag(ui, &length, Sound::LENGTH, &mut layer.timing.length_seconds);
        });
        editor.adjust_layer("change envelope", |layer| {
            scale.drag(ui, &release, Envelope::RELEASE, &mut layer.envelope.release_seconds);
        });
        body.on_hover_cursor(CursorIcon::Grab).context_menu(|ui| menus::items(ui, session, CommandGroup::Layer));
    }

    fn mute_and_solo(&self, ui: &mut Ui, editor: &mut Editor, name: &str) {
        let colors = Colors::of(ui.ctx());
        let Some(&LayerSwitch { is_muted, is_soloed }) = editor.layer_switches().get(self.index) else { return };
        let size = SWITCH_SIZE.min(self.rect.size());
        let mute = Rect::from_min_size(self.rect.left_center() - vec2(0.0, size.y / 2.0), size);
        let solo = mute.translate(vec2(size.x + 2.0, 0.0));

        let mute = widgets::letter_switch(ui, mute, "M", &format!("Mute {name}"), is_muted.then_some(colors.error));
        if mute.on_hover_text("Mute, for listening only").clicked() {
            editor.switch_layer(self.index, |switch| switch.is_muted = !is_muted);
        }
        let solo = widgets::letter_switch(ui, solo, "S", &format!("Solo {name}"), is_soloed.then_some(colors.accent));
        if solo.on_hover_text("Solo, for listening only").clicked() {
            editor.switch_layer(self.index, |switch| switch.is_soloed = !is_soloed);
        }
    }

    fn paint(&self, ui: &Ui, is_current: bool, is_heard: bool) {
        let colors = Colors::of(ui.ctx());
        let painter = ui.painter();
        let bar = self.bar();
        painter.rect_filled(bar, CORNER_RADIUS, if is_current { colors.cursor_row } else { colors.inset });

        let opacity = if is_current { 0.5 } else { 0.28 };
        let color = if is_heard { colors.channel(self.index) } else { colors.line };
        ui.painter_at(bar).add(self.envelope_mesh(color.gamma_multiply(opacity)));

        let label_end = bar.right_center() - vec2(8.0, 0.0);
        chart::label(
            painter,
            label_end,
            Align2::RIGHT_CENTER,
            &self.label(),
            FontId::proportional(11.0),
            if is_current { colors.accent } else { colors.dim },
        );
    }

    /// Gives the layer's number, its wave, and its part in the loop.
    fn label(&self) -> String {
        let role = match self.sound.playback.role_of(self.layer().timing) {
            LoopRole::Once => "",
            LoopRole::Sustained => ", held through the loop",
            LoopRole::Recurring => ", in every pass",
            LoopRole::Closing => ", on release",
        };
        format!("{}: {}{role}", self.index + 1, self.layer().generators[0])
    }

    /// Builds the area under the layer's envelope.
    fn envelope_mesh(&self, color: Color32) -> Mesh {
        let layer = self.layer();
        let bar = self.bar();
        let on_screen = |[seconds, level]: [f32; 2]| {
            let x = self.scale.x(layer.timing.start_seconds + seconds);
            pos2(x, lerp(bar.bottom()..=bar.top() + GAP_ABOVE_ENVELOPE, level))
        };
        let held_seconds = self.sound.release_starts_seconds(layer) - layer.timing.start_seconds;
        let corners = envelope::outline(layer.envelope, held_seconds).into_iter().map(on_screen);
        widgets::area_under(corners, bar.bottom(), color)
    }
}

fn is_pressed(response: &Response) -> bool {
    response.is_pointer_button_down_on() || response.clicked() || response.secondary_clicked()
}
