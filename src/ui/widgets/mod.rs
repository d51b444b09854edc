//! The controls that the panels are made of.

mod accessibility;
mod bars;
pub mod chart;
mod drag;
mod fader;
mod icon;
mod knob;
pub mod logo;
mod meter;
mod number;
mod pane;
mod progress;
mod quantity;
mod scroll_bar;
mod tabs;
mod text;
mod text_field;
mod trace;

pub use accessibility::{grid_id, hold_focus, with_accessible_name};
pub use bars::bars;
pub use fader::fader;
pub use icon::{Icon, icon_button, letter_switch, primary_button};
pub use knob::{KNOB_WIDTH, knob, knobs};
pub use logo::logo;
pub use meter::{clip_light, meter};
pub use number::{labelled_number, number, whole_number};
pub use pane::{Edge, Pane};
pub use progress::export_progress;
pub use quantity::round_as_typed;
pub use scroll_bar::ScrollBar;
pub use tabs::tabs;
pub use text::{capitalised, caption, clock_time, fitted_text, remark, with_commas};
pub use text_field::text_field;
pub use trace::trace;
