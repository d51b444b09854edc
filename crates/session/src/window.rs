//! What a session must know about the window that shows it.

/// The window's clock, and what the user is in the middle of.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowState {
    /// The time since the window opened. A session has no other clock.
    pub now_seconds: f64,
    pub is_pointer_down: bool,
    /// Whether a text field has the keys.
    pub is_typing: bool,
    pub is_dialog_open: bool,
    pub is_menu_open: bool,
}
