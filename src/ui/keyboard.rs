//! Decides what a key press is: a hex digit, a command or a note.

use eframe::egui::{Context, Event, Key, Modifiers};

use super::App;
use super::commands::{self, Shortcut};
use keyon_session::audio::KeySource;
use keyon_session::edit::PasteMode;

/// By their places on a US board: the lower octave, then the upper.
const PIANO_ROWS: [&str; 2] = ["ZSXDCVGBHNJM,L.;/", "Q2W3ER5T6Y7UI9O0P"];

#[derive(Default)]
pub struct Keyboard {
    /// As the last frame ended. By the start of this one, Esc has already taken the focus from a field.
    is_typing: bool,
    is_blocked: bool,
    /// egui's own repeat flag is wrong after Shift or a dead key.
    held: Vec<Key>,
    /// The clipboard arrives as an event, a frame after a menu asks for it.
    pub requested_paste: Option<PasteMode>,
    pub pasted_text: Option<String>,
}

impl Keyboard {
    pub fn note_owner(&mut self, ctx: &Context, has_dialog: bool) {
        (self.is_typing, self.is_blocked) = (ctx.text_edit_focused(), has_dialog || ctx.any_popup_open());
    }
}

/// The key's finger, and its semitones above the octave's C.
fn piano_key(place: Key) -> Option<(KeySource, i32)> {
    PIANO_ROWS.iter().enumerate().find_map(|(row, keys)| {
        let index = keys.chars().position(|name| Key::from_name(&name.to_string()) == Some(place))?;
        Some((KeySource::Keyboard(row * keys.len() + index), (12 * row + index) as i32))
    })
}

/// What is printed on the key. AZERTY prints its digits above other signs, so those count without Shift.
fn printed_character(key: Key, place: Key) -> Option<char> {
    let character = |key: Key| key.name().parse::<char>().ok();
    character(key).or(character(place).filter(char::is_ascii_digit))
}

impl App {
    pub fn take_keys(&mut self) {
        let (events, modifiers) = self.ctx.input_mut(|input| (std::mem::take(&mut input.events), input.modifiers));
        let left: Vec<_> = events.into_iter().filter(|event| !self.take_event(event, modifiers)).collect();
        self.ctx.input_mut(|input| input.events = left);
    }

    /// Returns whether it was used up.
    fn take_event(&mut self, event: &Event, modifiers: Modifiers) -> bool {
        let is_ours = !self.keyboard.is_typing && !self.keyboard.is_blocked && self.dialog.is_none();
        match event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                let place = physical_key.unwrap_or(*key);
                let is_repeat = self.keyboard.held.contains(&place);
                self.keyboard.held.extend((!is_repeat).then_some(place));
                let chord = Shortcut::pressed(*key, place, *modifiers);
                match is_ours {
                    true => self.take_key(chord, printed_character(*key, place), place, is_repeat),
                    false => self.dialog.is_none() && chord.works_while_typing() && self.take_chord(chord, is_repeat),
                }
            }
            Event::Key { key, physical_key, pressed: false, .. } => {
                let place = physical_key.unwrap_or(*key);
                self.keyboard.held.retain(|&held| held != place);
                piano_key(place).into_iter().for_each(|(finger, _)| self.release_key(finger));
                false
            }
            Event::WindowFocused(false) => {
                self.keyboard.held.clear();
                self.live.release_all();
                false
            }
            Event::Paste(text) if self.keyboard.requested_paste.is_some() && is_ours => {
                let mode = self.keyboard.requested_paste.take().unwrap_or(PasteMode::Replace);
                self.paste_text(text, mode);
                true
            }
            Event::Copy if is_ours => self.take_chord(Shortcut::of_clipboard(Key::C, modifiers), false),
            Event::Cut if is_ours => self.take_chord(Shortcut::of_clipboard(Key::X, modifiers), false),
            Event::Paste(text) if is_ours => {
                self.keyboard.pasted_text = Some(text.clone());
                self.take_chord(Shortcut::of_clipboard(Key::V, modifiers), false)
            }
            // The key that opens a dialog must not also be typed into it.
            Event::Text(_) => !self.keyboard.is_typing && !self.keyboard.is_blocked,
            _ => false,
        }
    }

    fn take_key(&mut self, chord: Shortcut, character: Option<char>, place: Key, is_repeat: bool) -> bool {
        let character =
            character.filter(|&it| chord.is_plain() && self.editor.is_editing && self.editor.takes_character(it));
        if let Some(character) = character {
            self.editor.notice = None;
            self.editor.enter_character(character);
            return true;
        }
        if self.take_chord(chord, is_repeat) {
            return true;
        }
        let Some((finger, semitones)) = piano_key(place).filter(|_| chord.is_plain()) else { return false };
        if let Some(key) = self.editor.piano_key(semitones).filter(|_| !is_repeat) {
            self.editor.notice = None;
            self.press_key(finger, key, None);
        }
        true
    }

    fn take_chord(&mut self, chord: Shortcut, is_repeat: bool) -> bool {
        let Some(command) = commands::bound_to(chord, self.workspace, &self.settings) else { return false };
        if !is_repeat || command.repeats() {
            self.run(command);
        }
        true
    }
}
