//! The header above each channel: its name, pattern, scope, mute and solo.

use std::sync::Arc;

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Role, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use keyon_project::{Channel, Position};
use keyon_session::Session;
use keyon_session::audio::scope::triggered;
use keyon_session::commands::Command;
use keyon_session::edit::{Editor, Selection};

use super::geometry::GridGeometry;
use super::mute_solo::mute_and_solo;
use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, chart};

pub const HEIGHT: f32 = 50.0;
const MARGIN: f32 = 3.0;
const LEAST_WIDTH: f32 = 100.0;
const TITLE_HEIGHT: f32 = 17.0;
const SWITCHES_WIDTH: f32 = 36.0;

const SCOPE_SECONDS: f32 = 0.02;
/// At a higher rate a channel's scope shows less time, since only so many of its frames are kept.
const SCOPE_MOST_RATE_HZ: u32 = 64_000;
/// A voice at full volume has an amplitude of 0.25.
const SCOPE_ZOOM: f32 = 4.0;

/// The commands of a header's context menu.
pub const MENU: &[Command] = &[
    Command::AddChannel,
    Command::DuplicateChannel,
    Command::RenameChannel,
    Command::DeleteChannel,
    Command::MoveChannelLeft,
    Command::MoveChannelRight,
    Command::AddNoteColumn,
    Command::RemoveNoteColumn,
    Command::AddEffectColumn,
    Command::RemoveEffectColumn,
    Command::MuteChannel,
    Command::SoloChannel,
    Command::HearAllChannels,
];

/// Shows the headers of the channels that are in view.
pub fn show(ui: &mut Ui, session: &mut Session, geometry: &GridGeometry, area: Rect) {
    ui.painter().rect_filled(area, 0.0, Colors::of(ui.ctx()).panel);

    let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
    ui.set_clip_rect(Rect::from_x_y_ranges(geometry.visible_x(), area.y_range()));
    for index in geometry.visible_channels() {
        // An earlier header's menu may just have deleted a channel.
        if index < session.editor.song().channels.len() {
            // The name and the switches of a channel that is wider than the grid stay in sight.
            let x = geometry.channels[index].x;
            let is_wide = x.span() > geometry.visible_x().span() / 2.0;
            let shown_x = x.intersection(geometry.visible_x());
            let x = if is_wide && shown_x.span() > LEAST_WIDTH { shown_x } else { x };
            let rect = Rect::from_x_y_ranges(x, area.y_range());
            header(&mut ui, session, index, rect.shrink(MARGIN));
        }
    }
}

fn header(ui: &mut Ui, session: &mut Session, index: usize, rect: Rect) {
    let colors = Colors::of(ui.ctx());
    let song = Arc::clone(session.editor.song());
    let channel = &song.channels[index];
    let position = session.editor.cursor.position;
    let is_silenced = session.editor.silenced_mask() & (1 << index) != 0;
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
    let mut response = widgets::with_accessible_name(response, Role::ColumnHeader, channel.name.as_str());

    let (title_rect, screen) = rect.split_top_bottom_at_y(rect.top() + TITLE_HEIGHT);
    title(ui, &mut session.editor, index, title_rect, is_silenced);

    let trace_color = if is_silenced { colors.line } else { colors.channel(index) };
    ui.painter().rect_filled(screen, 3.0, colors.inset);
    paint_trace(ui.painter(), screen, &session.live.scope.channels[index], session.devices.rate_hz(), trace_color);

    let text = pattern_text(channel, position);
    let corner = screen.left_top() + vec2(4.0, 1.0);
    chart::label(&ui.painter_at(screen), corner, Align2::LEFT_TOP, &text, FontId::proportional(10.0), colors.dim);

    if response.clicked() || response.secondary_clicked() {
        session.editor.selection = Selection::None;
        session.editor.go_to_channel(index);
    }
    if response.double_clicked() {
        session.run(Command::RenameChannel);
    }
    if let Some(warning) = shared_pattern_warning(channel, position) {
        response = response.on_hover_text(warning);
    }
    response.context_menu(|ui| {
        for &command in MENU {
            menus::item(ui, session, command);
        }
    });
}

/// Shows the channel's name, and its switches right of that.
fn title(ui: &mut Ui, editor: &mut Editor, index: usize, rect: Rect, is_silenced: bool) {
    let colors = Colors::of(ui.ctx());
    let color = if is_silenced {
        colors.dim
    } else if index == editor.cursor.channel {
        colors.accent
    } else {
        colors.text
    };
    let name = editor.song().channels[index].name.as_str();
    let name_rect = Rect::from_min_max(rect.min + vec2(2.0, 0.0), rect.max - vec2(SWITCHES_WIDTH + 2.0, 2.0));
    widgets::fitted_text(ui.painter(), name_rect, name, FontId::proportional(12.5), color);

    let switches = Rect::from_min_max(pos2(rect.right() - SWITCHES_WIDTH, rect.top()), rect.max - vec2(0.0, 2.0));
    mute_and_solo(ui, editor, index, switches);
}

fn paint_trace(painter: &Painter, screen: Rect, samples: &[f32], rate_hz: u32, color: Color32) {
    let frames = (SCOPE_SECONDS * rate_hz.min(SCOPE_MOST_RATE_HZ) as f32) as usize;
    widgets::trace(painter, screen.shrink(2.0), &scope_levels(samples, frames), Stroke::new(1.2, color));
}

/// The levels of a channel's scope, from -1 to 1. A channel that is too loud for the usual zoom is fitted in.
pub fn scope_levels(samples: &[f32], frames: usize) -> Vec<f32> {
    let peak = samples.iter().fold(0.0, |peak: f32, level| peak.max(level.abs()));
    let zoom = SCOPE_ZOOM.min(1.0 / peak);
    triggered(samples, frames).iter().map(|level| zoom * level).collect()
}

/// Says what the channel plays at `position`, as in `verse ×2` or `follows lead`.
fn pattern_text(channel: &Channel, position: Position) -> String {
    if let Some(follow) = &channel.follow {
        return format!("follows {}", follow.leader);
    }
    let Some(entry) = &channel.order[position] else { return String::new() };

    let uses = channel.uses_of(&entry.pattern);
    if uses > 1 { format!("{entry} ×{uses}") } else { entry.to_string() }
}

/// Returns a warning if the channel's own pattern at `position` also plays at another.
fn shared_pattern_warning(channel: &Channel, position: Position) -> Option<String> {
    if channel.follow.is_some() {
        return None;
    }
    let pattern = &channel.order[position].as_ref()?.pattern;
    let uses = channel.uses_of(pattern);
    (uses > 1).then(|| format!("Pattern {pattern} is used {uses} times; an edit changes them all"))
}
