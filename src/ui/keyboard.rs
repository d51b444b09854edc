//! Decides what a key press is: a hex digit, a command or a note.

use crate::ui::keymap::Keymap;
use crate::ui::shortcut::Shortcut;
use eframe::egui::{Event, Key, Modifiers};
use keyon_session::Session;
use keyon_session::window::WindowState;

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
    /// Notes who has the keys as a frame ends.
    pub fn note_owner(&mut self, window: &WindowState) {
        self.is_typing = window.is_typing;
        self.is_blocked = window.is_dialog_open || window.is_menu_open;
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

impl Keyboard {
    /// Returns whether it was used up.
    pub fn take_event(&mut self, session: &mut Session, keymap: &Keymap, event: &Event, modifiers: Modifiers) -> bool {
        let is_ours = !self.is_typing && !self.is_blocked && !session.window.is_dialog_open;
        match event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                let place = physical_key.unwrap_or(*key);
                let is_repeat = self.held.contains(&place);
                self.held.extend((!is_repeat).then_some(place));
                let chord = Shortcut::pressed(*key, place, *modifiers);
                match is_ours {
                    true => Self::take_key(session, keymap, chord, printed_character(*key, place), place, is_repeat),
                    false => {
                        !session.window.is_dialog_open
                            && chord.works_while_typing()
                            && Self::take_chord(session, keymap, chord, is_repeat)
                    }
                }
            }
            Event::Key { key, physical_key, pressed: false, .. } => {
                let place = physical_key.unwrap_or(*key);
                self.held.retain(|&held| held != place);
                piano_key(place).into_iter().for_each(|(finger, _)| session.release_key(finger));
                false
            }
            Event::WindowFocused(false) => {
                self.held.clear();
                session.live.release_all();
                false
            }
            Event::Paste(text) if self.requested_paste.is_some() && is_ours => {
                let mode = self.requested_paste.take().unwrap_or(PasteMode::Replace);
                session.paste_text(text, mode);
                true
            }
            Event::Copy if is_ours => {
                Self::take_chord(session, keymap, Shortcut::of_clipboard(Key::C, modifiers), false)
            }
            Event::Cut if is_ours => {
                Self::take_chord(session, keymap, Shortcut::of_clipboard(Key::X, modifiers), false)
            }
            Event::Paste(text) if is_ours => {
                self.pasted_text = Some(text.clone());
                Self::take_chord(session, keymap, Shortcut::of_clipboard(Key::V, modifiers), false)
            }
            // The key that opens a dialog must not also be typed into it.
            Event::Text(_) => !self.is_typing && !self.is_blocked,
            _ => false,
        }
    }

    fn take_key(
        session: &mut Session,
        keymap: &Keymap,
        chord: Shortcut,
        character: Option<char>,
        place: Key,
        is_repeat: bool,
    ) -> bool {
        let character =
            character.filter(|&it| chord.is_plain() && session.editor.is_editing && session.editor.takes_character(it));
        if let Some(character) = character {
            session.editor.notice = None;
            session.editor.enter_character(character);
            return true;
        }
        if Self::take_chord(session, keymap, chord, is_repeat) {
            return true;
        }
        let Some((finger, semitones)) = piano_key(place).filter(|_| chord.is_plain()) else { return false };
        if let Some(key) = session.editor.piano_key(semitones).filter(|_| !is_repeat) {
            session.editor.notice = None;
            session.press_key(finger, key, None);
        }
        true
    }

    fn take_chord(session: &mut Session, keymap: &Keymap, chord: Shortcut, is_repeat: bool) -> bool {
        let Some(command) = keymap.command_for(chord, session.workspace()) else { return false };
        if !is_repeat || command.repeats() {
            session.run(command);
        }
        true
    }
}
