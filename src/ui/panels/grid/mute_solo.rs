//! A channel's mute and solo switches, which its header and its mixer strip both show.

use eframe::egui::{Color32, Rect, Ui, vec2};
use keyon_project::Name;
use keyon_session::commands::Command;
use keyon_session::edit::Editor;

use crate::ui::settings::WindowSettings;
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// One of the two switches.
struct ChannelSwitch {
    letter: &'static str,
    verb: &'static str,
    /// The command whose shortcut the tooltip names.
    command: Command,
}

const MUTE: ChannelSwitch = ChannelSwitch { letter: "M", verb: "Mute", command: Command::MuteChannel };
const SOLO: ChannelSwitch = ChannelSwitch { letter: "S", verb: "Solo", command: Command::SoloChannel };

/// Shows the two switches side by side in `rect`.
pub fn mute_and_solo(ui: &mut Ui, editor: &mut Editor, channel: usize, rect: Rect) {
    let colors = Colors::of(ui.ctx());
    let name = &editor.song().channels[channel].name;
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    let is_mute_clicked = MUTE.show(ui, left, name, editor.is_muted(channel).then_some(colors.error));
    let is_solo_clicked = SOLO.show(ui, right, name, editor.is_soloed(channel).then_some(colors.accent));

    if is_mute_clicked {
        editor.toggle_mute(channel);
    }
    if is_solo_clicked {
        editor.toggle_solo(channel);
    }
}

impl ChannelSwitch {
    /// Shows the switch, and returns whether it was clicked.
    fn show(&self, ui: &mut Ui, rect: Rect, channel_name: &Name, lit: Option<Color32>) -> bool {
        let name = format!("{} {channel_name}", self.verb);
        let response = widgets::letter_switch(ui, rect.shrink2(vec2(1.0, 0.0)), self.letter, &name, lit);
        let shortcut = WindowSettings::of(ui.ctx()).keys.first_as_text(self.command);
        response.on_hover_text(format!("{} ({shortcut})", self.verb)).clicked()
    }
}
