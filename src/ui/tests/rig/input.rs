//! The user's hands: keys, clicks and drags.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2};
use egui_kittest::kittest::Queryable;

use super::Rig;
use crate::ui::shortcut::Shortcut;

/// The time on egui's clock after which the next click is not a double one.
const DOUBLE_CLICK_SECONDS: f64 = 0.35;

impl Rig {
    /// Follows a script of words. A word is one of:
    ///
    /// - a shortcut to press, such as `Ctrl+Z`;
    /// - `'text` to type, with `_` for a space;
    /// - `~seconds` of sound to render.
    pub fn keys(&mut self, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            if let Some(text) = word.strip_prefix('\'') {
                self.send([Event::Text(text.replace('_', " "))]);
                self.settle();
            } else if let Some(seconds) = word.strip_prefix('~') {
                self.listen(seconds.parse().unwrap());
            } else {
                self.tap(word.parse().unwrap());
            }
        }
        self
    }

    /// Presses a key, and holds it.
    pub fn press(&mut self, key: Key) {
        self.send([Event::ModifiersChanged(Modifiers::NONE), key_event(key, true, Modifiers::NONE)]);
    }

    pub fn release(&mut self, key: Key) {
        self.send([Event::ModifiersChanged(Modifiers::NONE), key_event(key, false, Modifiers::NONE)]);
    }

    fn tap(&mut self, shortcut: Shortcut) {
        let Shortcut { command, alt, shift, key } = shortcut;
        let modifiers = Modifiers { alt, ctrl: command, shift, mac_cmd: false, command };
        // The window system turns the clipboard's shortcuts into events of their own.
        let event = match key {
            Key::C if command => Event::Copy,
            Key::X if command => Event::Cut,
            Key::V if command => Event::Paste(self.clipboard.clone()),
            _ => key_event(key, true, modifiers),
        };

        self.send([Event::ModifiersChanged(modifiers), event]);
        self.release(key);
        self.send([]);
    }

    /// The place of the last control with this label, which is the one on top.
    pub fn place_of(&self, label: &str) -> Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.drag(label, Vec2::ZERO);
        self
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.drag_between(place, place, Modifiers::NONE);
    }

    pub fn right_click_at(&mut self, place: Pos2) {
        let button = PointerButton::Secondary;
        for pressed in [true, false] {
            self.send([Event::PointerButton { pos: place, button, pressed, modifiers: Modifiers::NONE }]);
        }
    }

    /// Chooses from a control's right-click menu.
    pub fn menu(&mut self, control: &str, item: &str) -> &mut Self {
        let place = self.place_of(control).center();
        self.send([Event::PointerMoved(place)]);
        self.right_click_at(place);
        self.settle();
        self.click(item)
    }

    /// Drags a control from its middle, or a splitter from beside the button that it has there.
    pub fn drag(&mut self, label: &str, offset: Vec2) {
        let place = self.place_of(label);
        let from = if label.starts_with("Resize ") { place.center().lerp(place.min, 0.4) } else { place.center() };
        self.drag_between(from, from + offset, Modifiers::NONE);
    }

    pub fn drag_between(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        let button = PointerButton::Primary;
        self.send([Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        self.send([Event::PointerButton { pos: from, button, pressed: true, modifiers }]);
        self.send([Event::PointerMoved(from.lerp(to, 0.5))]);
        self.send([Event::PointerMoved(to)]);
        self.send([Event::PointerButton { pos: to, button, pressed: false, modifiers }]);
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);

        let now_seconds = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now_seconds + DOUBLE_CLICK_SECONDS);
        self.settle();
    }

    /// Types over the content of a field.
    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label);
        self.keys("Ctrl+A");
        self.send([Event::Text(text.into())]);
        self.keys("Enter")
    }
}

pub fn key_event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}
