//! Themes: colours from TOML, and the look that is built on them.

mod colors;
mod style;
#[cfg(test)]
mod tests;

use std::path::Path;

use eframe::egui::Context;
use keyon_session::error::FileError;
use keyon_session::platform::storage::Storage;
use keyon_session::storage::{parse_toml, read_toml};
use serde::Deserialize;

pub use colors::Colors;

/// The contents of a theme's file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub name: String,
    pub colors: Colors,
}

impl Theme {
    /// Reads the theme that `choice` stands for: a built-in theme's id, or else a file's path.
    pub fn load(choice: &str, storage: &dyn Storage) -> Result<Self, FileError> {
        let path = Path::new(choice);
        match BuiltInTheme::with_id(choice) {
            Some(built_in) => parse_toml(path, built_in.text),
            None => read_toml(storage, path),
        }
    }

    /// Makes this the theme of everything that is drawn from now on.
    pub fn apply(&self, ctx: &Context) {
        self.colors.store(ctx);
        ctx.all_styles_mut(|egui_style| style::restyle(egui_style, &self.colors));
    }
}

/// A theme whose file is built into the program.
#[derive(Clone, Copy)]
pub struct BuiltInTheme {
    /// What the settings keep when the user chooses this theme.
    pub id: &'static str,
    pub text: &'static str,
}

impl BuiltInTheme {
    pub const ALL: [Self; 4] = [
        Self { id: "dark", text: include_str!("../../../themes/dark.toml") },
        Self { id: "light", text: include_str!("../../../themes/light.toml") },
        Self { id: "high-contrast", text: include_str!("../../../themes/high-contrast.toml") },
        Self { id: "retro", text: include_str!("../../../themes/retro.toml") },
    ];

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.id == id)
    }
}
