//! The sizes of the window and its panels, as the user has left them.

use std::collections::BTreeMap;

use eframe::egui::Context;
use serde::{Deserialize, Serialize};

use crate::ui::settings::WindowSettings;

/// What the user has changed about the window's layout. All else is as usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WindowLayout {
    /// The window's width and height while it is not maximised, in the system's points.
    pub size: Option<[u32; 2]>,
    pub maximised: bool,

    /// Each pane's state, by its name.
    pub panes: BTreeMap<String, PaneState>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PaneState {
    /// The width or the height, whichever can be changed.
    pub size: Option<u32>,
    pub folded: Option<bool>,

    /// The id of the command whose panel shows, in a pane that has tabs.
    pub tab: Option<String>,
}

impl PaneState {
    pub fn of(ctx: &Context, name: &str) -> Self {
        WindowSettings::of(ctx).layout.panes.get(name).cloned().unwrap_or_default()
    }

    pub fn change(ctx: &Context, name: &str, change: impl FnOnce(&mut Self)) {
        WindowSettings::change(ctx, |settings| change(settings.layout.panes.entry(name.to_owned()).or_default()));
    }
}
