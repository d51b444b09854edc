//! Decides what a key press is: a hex digit, a command or a note.

use eframe::egui::{Event, Key, Modifiers};
use keyon_session::Session;
use keyon_session::audio::KeySource;
use keyon_session::edit::PasteMode;
use keyon_session::window::WindowState;

use super::keymap::Keymap;
use super::shortcut::{Shortcut, has_mac_control};

/// The keys of the piano's lower and upper octave, named by their places on a US keyboard.
const PIANO_ROWS: [&str; 2] = ["ZSXDCVGBHNJM,L.;/", "Q2W3ER5T6Y7UI9O0P"];
const SEMITONES_PER_OCTAVE: usize = 12;

/// Takes the key events that are meant for the editor, before egui's controls see them.
#[derive(Default)]
pub struct Keyboard {
    /// Whether a text field had the keys as the last frame ended. By the start of this one, Esc has taken its focus.
    is_typing: bool,
    /// Whether a dialog or a menu was open as the last frame ended.
    is_blocked: bool,
    /// The places of the keys that are down. egui's own repeat flag is wrong after Shift or a dead key.
    held_places: Vec<Key>,
    /// A paste that a menu has asked for. The clipboard arrives as an event, a frame later.
    pub requested_paste: Option<PasteMode>,
    /// The clipboard's text that came with a paste key, for the command which that key runs.
    pub pasted_text: Option<String>,
}

/// A key that has gone down.
struct KeyPress {
    /// The key as the user's layout labels it.
    printed: Key,
    /// The key that a US keyboard has in the same place.
    place: Key,
    shortcut: Shortcut,
    is_repeat: bool,
}

impl Keyboard {
    /// Notes who has the keys as a frame ends.
    pub fn note_owner(&mut self, window: &WindowState) {
        self.is_typing = window.is_typing;
        self.is_blocked = window.is_dialog_open || window.is_menu_open;
    }

    /// Acts on an input event if it is the editor's. Returns whether it is used up.
    pub fn take_event(&mut self, session: &mut Session, keymap: &Keymap, event: &Event, modifiers: Modifiers) -> bool {
        let editor_had_keys = !self.is_typing && !self.is_blocked;
        let editor_has_keys = editor_had_keys && !session.window.is_dialog_open;
        let clipboard_shortcut = |key| Shortcut::of_clipboard(key, modifiers);

        match event {
            Event::Key { pressed: true, modifiers, .. } if has_mac_control(*modifiers) => false,
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                let press = self.hold(*key, physical_key.unwrap_or(*key), *modifiers);
                if editor_has_keys {
                    take_press(session, keymap, &press)
                } else {
                    take_press_while_typing(session, keymap, &press)
                }
            }
            Event::Key { key, physical_key, pressed: false, .. } => {
                self.release(session, physical_key.unwrap_or(*key));
                false
            }
            Event::WindowFocused(false) => {
                self.held_places.clear();
                session.live.release_all();
                false
            }
            Event::Copy if editor_has_keys => run_shortcut(session, keymap, clipboard_shortcut(Key::C), false),
            Event::Cut if editor_has_keys => run_shortcut(session, keymap, clipboard_shortcut(Key::X), false),
            Event::Paste(text) if editor_has_keys => {
                if let Some(mode) = self.requested_paste.take() {
                    session.paste_text(text, mode);
                    return true;
                }
                self.pasted_text = Some(text.clone());
                run_shortcut(session, keymap, clipboard_shortcut(Key::V), false)
            }
            // The key that opens a dialog must not also be typed into it.
            Event::Text(_) => editor_had_keys,
            _ => false,
        }
    }

    fn hold(&mut self, printed: Key, place: Key, modifiers: Modifiers) -> KeyPress {
        let is_repeat = self.held_places.contains(&place);
        if !is_repeat {
            self.held_places.push(place);
        }
        KeyPress { printed, place, shortcut: Shortcut::pressed(printed, place, modifiers), is_repeat }
    }

    fn release(&mut self, session: &mut Session, place: Key) {
        self.held_places.retain(|&held| held != place);
        if let Some(piano_key) = TypedPianoKey::at(place) {
            session.release_key(piano_key.source);
        }
    }
}

/// Tries a key as a character of the cell, then as a shortcut, then as a note. Returns whether it was any of them.
fn take_press(session: &mut Session, keymap: &Keymap, press: &KeyPress) -> bool {
    enter_character(session, press)
        || run_shortcut(session, keymap, press.shortcut, press.is_repeat)
        || play_note(session, press)
}

/// Lets a few shortcuts through while a text field or a menu has the keys. Returns whether this was one.
fn take_press_while_typing(session: &mut Session, keymap: &Keymap, press: &KeyPress) -> bool {
    if session.window.is_dialog_open || !press.shortcut.works_while_typing() {
        return false;
    }
    run_shortcut(session, keymap, press.shortcut, press.is_repeat)
}

/// Types the key's character at the cursor. Returns whether the cell there takes it.
fn enter_character(session: &mut Session, press: &KeyPress) -> bool {
    let Some(character) = printed_character(press) else { return false };
    let editor = &mut session.editor;
    let is_taken = press.shortcut.is_plain() && editor.is_editing && editor.takes_character(character);
    if is_taken {
        editor.notice = None;
        editor.enter_character(character);
    }
    is_taken
}

/// The character that is printed on a key. AZERTY prints its digits above other signs, so those count without Shift.
fn printed_character(press: &KeyPress) -> Option<char> {
    let character_of = |key: Key| key.name().parse::<char>().ok();
    let digit = character_of(press.place).filter(char::is_ascii_digit);
    character_of(press.printed).or(digit)
}

/// Runs a shortcut's command, unless the key is repeating and the command does not. Returns whether it has one.
fn run_shortcut(session: &mut Session, keymap: &Keymap, shortcut: Shortcut, is_repeat: bool) -> bool {
    let Some(command) = keymap.command_for(shortcut, session.workspace(), session.keys_go_to_roll()) else {
        return false;
    };
    if !is_repeat || command.repeats() {
        session.run(command);
    }
    true
}

/// Plays the key's note, unless it is repeating. Returns whether the key is one of the piano's.
fn play_note(session: &mut Session, press: &KeyPress) -> bool {
    if !press.shortcut.is_plain() {
        return false;
    }
    let Some(piano_key) = TypedPianoKey::at(press.place) else { return false };

    if !press.is_repeat
        && let Some(key) = session.editor.piano_key(piano_key.semitones)
    {
        session.editor.notice = None;
        session.press_key(piano_key.source, key, None);
    }
    true
}

/// A key of the computer's keyboard, as a key of the piano.
struct TypedPianoKey {
    source: KeySource,
    /// The distance above the C of the editor's octave.
    semitones: i32,
}

impl TypedPianoKey {
    fn at(place: Key) -> Option<Self> {
        let is_here = |name: char| Key::from_name(&name.to_string()) == Some(place);
        for (octave, names) in PIANO_ROWS.iter().enumerate() {
            if let Some(index) = names.chars().position(is_here) {
                let source = KeySource::Keyboard(octave * names.len() + index);
                let semitones = (SEMITONES_PER_OCTAVE * octave + index) as i32;
                return Some(Self { source, semitones });
            }
        }
        None
    }
}

/// The letter on a US keyboard that plays the key so far above the C of the editor's octave.
pub fn piano_letter(semitones: i32) -> Option<char> {
    let semitones = usize::try_from(semitones).ok()?;
    let row = (semitones / SEMITONES_PER_OCTAVE).min(PIANO_ROWS.len() - 1);
    PIANO_ROWS[row].chars().nth(semitones - SEMITONES_PER_OCTAVE * row)
}
