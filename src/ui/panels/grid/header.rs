//! Above each channel: its name, pattern, scope, mute and solo.

use crate::ui::menus;
use crate::ui::settings::WindowSettings;
use eframe::egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::commands::CommandGroup;

use super::layout::Layout;
use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_session::audio::scope::triggered;
use keyon_session::edit::Selection;

pub const HEIGHT: f32 = 50.0;
const SCOPE_SECONDS: f32 = 0.02;
/// A voice at full volume has an amplitude of 0.25.
const SCOPE_ZOOM: f32 = 4.0;

pub fn show(ui: &mut Ui, area: Rect, layout: &Layout, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    ui.painter().rect_filled(area, 0.0, colors.panel);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
    ui.set_clip_rect(Rect::from_x_y_ranges(layout.lanes_x(), area.y_range()));
    for (index, lane) in layout.lanes.iter().enumerate().filter(|(_, lane)| lane.x.intersects(layout.lanes_x())) {
        if index < session.editor.song().channels.len() {
            channel(&mut ui, Rect::from_x_y_ranges(lane.x, area.y_range()).shrink(3.0), index, session);
        }
    }
}

fn channel(ui: &mut Ui, rect: Rect, index: usize, session: &mut Session) {
    let (colors, song) = (Colors::of(ui.ctx()), session.editor.song().clone());
    let channel = &song.channels[index];
    let response = widgets::named(
        ui.interact(rect, ui.scope_id().with(index), Sense::CLICK),
        Role::ColumnHeader,
        channel.name.as_str(),
    );
    let (title, screen) = rect.split_top_bottom_at_y(rect.top() + 17.0);
    let is_silenced = session.editor.silenced_mask() >> index & 1 == 1;
    let ink = if index == session.editor.cursor.channel { colors.accent } else { colors.text };
    let name = Rect::from_min_max(title.min + vec2(2.0, 0.0), title.max - vec2(38.0, 2.0));
    widgets::fitted_text(
        ui.painter(),
        name,
        channel.name.as_str(),
        FontId::proportional(12.5),
        if is_silenced { colors.dim } else { ink },
    );
    mute_and_solo(
        ui,
        Rect::from_min_max(pos2(title.right() - 36.0, title.top()), title.max - vec2(0.0, 2.0)),
        index,
        session,
    );

    ui.painter().rect_filled(screen, 3.0, colors.inset);
    let length = (SCOPE_SECONDS * session.devices.rate_hz().min(64_000) as f32) as usize;
    let levels: Vec<_> =
        triggered(&session.live.scope.channels[index], length).iter().map(|level| SCOPE_ZOOM * level).collect();
    let color = if is_silenced { colors.line } else { colors.channel(index) };
    widgets::trace(ui.painter(), screen.shrink(2.0), &levels, Stroke::new(1.2, color));
    let entry = channel.order[session.editor.cursor.position].as_ref();
    let what = match (&channel.follow, entry) {
        (Some(follow), _) => format!("follows {}", follow.leader),
        (_, Some(entry)) if channel.uses_of(&entry.pattern) > 1 => {
            format!("{entry} ×{}", channel.uses_of(&entry.pattern))
        }
        (_, entry) => entry.map(ToString::to_string).unwrap_or_default(),
    };
    widgets::chart::label(
        &ui.painter_at(screen),
        screen.left_top() + vec2(4.0, 1.0),
        Align2::LEFT_TOP,
        &what,
        FontId::proportional(10.0),
        colors.dim,
    );

    if response.clicked() || response.secondary_clicked() {
        session.editor.selection = Selection::None;
        session.editor.go_to_channel(index);
    }
    if response.double_clicked() {
        session.run(Command::RenameChannel);
    }
    let uses =
        entry.filter(|_| channel.follow.is_none()).map(|entry| (&entry.pattern, channel.uses_of(&entry.pattern)));
    let response = match uses {
        Some((pattern, uses)) if uses > 1 => {
            response.on_hover_text(format!("Pattern {pattern} is used {uses} times; an edit changes them all"))
        }
        _ => response,
    };
    response.context_menu(|ui| {
        for command in CommandGroup::Song.commands().filter(|command| command.id().starts_with("channel.")) {
            menus::item(ui, session, command);
        }
    });
}

pub fn mute_and_solo(ui: &mut Ui, rect: Rect, channel: usize, session: &mut Session) {
    let (colors, name) = (Colors::of(ui.ctx()), session.editor.song().channels[channel].name.clone());
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    let mut is_clicked = |rect: Rect, verb: &str, command, lit| {
        let keys = WindowSettings::of(ui.ctx()).keys.first_as_text(command);
        let switch =
            widgets::letter_switch(ui, rect.shrink2(vec2(1.0, 0.0)), &verb[..1], &format!("{verb} {name}"), lit);
        switch.on_hover_text(format!("{verb} ({keys})")).clicked()
    };
    let wants_mute =
        is_clicked(left, "Mute", Command::MuteChannel, session.editor.is_muted(channel).then_some(colors.error));
    if is_clicked(right, "Solo", Command::SoloChannel, session.editor.is_soloed(channel).then_some(colors.accent)) {
        session.editor.toggle_solo(channel);
    }
    if wants_mute {
        session.editor.toggle_mute(channel);
    }
}
