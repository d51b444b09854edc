//! Spreads a quick drag over several frames, so that every control sees all of it.
//!
//! egui takes a frame's input as one: a press is put where the pointer has since gone, and the last of a drag is lost
//! if the release comes in the same frame.

use eframe::egui::{Context, Event, Plugin, RawInput};

/// Holds back the events that belong in a later frame.
#[derive(Default)]
pub struct WholeDrags {
    held_back: Vec<Event>,
}

impl Plugin for WholeDrags {
    fn debug_name(&self) -> &'static str {
        "WholeDrags"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held_back.drain(..));
        self.held_back = input.events.split_off(events_in_first_frame(&input.events));
    }

    fn on_end_pass(&mut self, ui: &mut eframe::egui::Ui) {
        if !self.held_back.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

/// A frame ends before a move that follows a press or a release, and before a release that follows a move.
fn events_in_first_frame(events: &[Event]) -> usize {
    let mut button_place = None;
    let mut has_moved = false;
    for (index, event) in events.iter().enumerate() {
        match *event {
            Event::PointerMoved(place) if button_place.is_some_and(|button| button != place) => return index,
            Event::PointerMoved(_) => has_moved = button_place.is_none(),
            Event::PointerButton { pressed: false, .. } if has_moved => return index,
            Event::PointerButton { pos, .. } => {
                button_place = Some(pos);
                has_moved = false;
            }
            _ => {}
        }
    }
    events.len()
}
