//! The settings of the window itself: its theme, zoom, keys and layout. The session has the rest, as its options.

pub mod file;
pub mod layout;
pub mod window_size;

use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::{Context, Id};
use keyon_session::Session;

use super::keymap::Keymap;
use super::theme::Theme;
use crate::ui::settings::layout::WindowLayout;

/// The zooms that are allowed, in percent.
pub const ZOOMS: RangeInclusive<u32> = 50..=300;
pub const ACTUAL_SIZE_PERCENT: u32 = 100;

/// How the window looks and which keys it takes. Like egui's own style, it is kept in the context.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowSettings {
    /// A built-in theme's name, or the path of a file.
    pub theme: String,
    pub zoom_percent: u32,
    pub keys: Keymap,
    pub layout: WindowLayout,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            theme: "dark".into(),
            zoom_percent: ACTUAL_SIZE_PERCENT,
            keys: Keymap::default(),
            layout: WindowLayout::default(),
        }
    }
}

impl WindowSettings {
    pub fn of(ctx: &Context) -> Arc<Self> {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn change(ctx: &Context, change: impl FnOnce(&mut Self)) {
        let mut settings = Self::clone(&Self::of(ctx));
        change(&mut settings);
        settings.zoom_percent = settings.zoom_percent.clamp(*ZOOMS.start(), *ZOOMS.end());
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(settings)));
    }
}

/// Switches to a built-in theme or to a file's. If that fails, the status line says why.
pub fn choose_theme(ctx: &Context, session: &mut Session, choice: &str) {
    match Theme::load(choice, session.platform.storage.as_ref()) {
        Ok(theme) => {
            theme.apply(ctx);
            WindowSettings::change(ctx, |settings| settings.theme = choice.to_owned());
        }
        Err(error) => session.editor.notify_error(error.to_string()),
    }
}
