//! The editor's window. It draws a [`keyon_session::Session`], and passes the user's input on to it.

mod app;
#[cfg(feature = "bench")]
pub mod bench;
#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
mod dialogs;
mod help;
mod keyboard;
mod keymap;
mod menus;
mod panels;
mod settings;
mod shortcut;
mod theme;
mod whole_drags;
mod widgets;

#[cfg(test)]
mod tests;
