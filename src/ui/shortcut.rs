//! A key with its modifiers, as in `Ctrl+Shift+V`.

use std::fmt;
use std::str::FromStr;

use eframe::egui::{Key, Modifiers};
use serde::{Deserialize, Serialize};

/// A key and the modifiers that are held with it. The settings file holds it as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shortcut {
    /// Whether Ctrl is held, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
    pub key: Key,
}

/// Why a text is not a shortcut.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ShortcutError {
    #[error("`{text}` does not end in a key; write it like Ctrl+Shift+V")]
    NoKey { text: String },
    #[error("`{word}` in `{text}` is not Ctrl, Alt or Shift")]
    UnknownModifier { word: String, text: String },
}

impl Shortcut {
    /// The shortcut of a key that the user's layout labels `printed`, and that a US keyboard has as `place`.
    ///
    /// A shortcut with Ctrl or Alt goes by the printed letter or sign. Any other key goes by its place, like the piano.
    pub fn pressed(printed: Key, place: Key, modifiers: Modifiers) -> Self {
        let Modifiers { command, alt, shift, .. } = modifiers;
        let goes_by_place = if command || alt {
            is_digit(place) && printed != Key::Minus
        } else {
            // Caps Lock as Esc, and the number pad's arrows, are what they say.
            is_character(printed)
        };
        let key = if goes_by_place { place } else { printed };

        // On many keyboards + needs Shift.
        Self { command, alt, shift: shift && key != Key::Plus, key }
    }

    /// The shortcut behind a cut, copy or paste event, which the system sends in place of the key.
    pub fn of_clipboard(key: Key, modifiers: Modifiers) -> Self {
        Self { command: true, alt: false, shift: modifiers.shift && modifiers.command, key }
    }

    /// The shortcut as the user's system names its keys.
    pub fn label(self) -> String {
        if cfg!(target_os = "macos") { self.mac_label() } else { self.to_string() }
    }

    pub fn mac_label(self) -> String {
        self.to_string().replace("Ctrl+", "Cmd+").replace("Alt+", "Option+")
    }

    /// Whether it has neither Ctrl nor Alt, and so could type a character.
    pub fn is_plain(self) -> bool {
        !self.command && !self.alt
    }

    /// Whether it runs its command even from a text field, which has no use for it.
    pub fn works_while_typing(self) -> bool {
        let is_function_key = (Key::F1..=Key::F12).contains(&self.key);
        let is_program_command = self.command && matches!(self.key, Key::S | Key::O | Key::N | Key::P | Key::Q);
        is_function_key || is_program_command
    }
}

/// Whether macOS's Control key is held. No shortcut has it, and the key that goes with it is not a plain one.
pub fn has_mac_control(modifiers: Modifiers) -> bool {
    modifiers.ctrl && (modifiers.mac_cmd || !modifiers.command)
}

fn is_digit(key: Key) -> bool {
    key.name().parse::<u8>().is_ok()
}

fn is_character(key: Key) -> bool {
    // egui's symbols for these two are not ASCII.
    key.symbol_or_name().len() == 1 || matches!(key, Key::Minus | Key::Quote)
}

/// The key with this name or symbol. A name may be in any case.
fn key_named(name: &str) -> Option<Key> {
    let in_any_case = || Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name));
    Key::from_name(name).or_else(in_any_case)
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.command {
            f.write_str("Ctrl+")?;
        }
        if self.alt {
            f.write_str("Alt+")?;
        }
        if self.shift {
            f.write_str("Shift+")?;
        }

        // A + would be read back as a separator.
        let symbol = self.key.symbol_or_name();
        let can_use_symbol = symbol.is_ascii() && self.key != Key::Plus;
        f.write_str(if can_use_symbol { symbol } else { self.key.name() })
    }
}

impl FromStr for Shortcut {
    type Err = ShortcutError;

    fn from_str(text: &str) -> Result<Self, ShortcutError> {
        let mut words = text.rsplit('+').map(str::trim);
        let Some(key) = words.next().and_then(key_named) else {
            return Err(ShortcutError::NoKey { text: text.to_owned() });
        };

        let mut shortcut = Self { command: false, alt: false, shift: false, key };
        for word in words {
            match word.to_lowercase().as_str() {
                "ctrl" | "cmd" => shortcut.command = true,
                "alt" => shortcut.alt = true,
                "shift" => shortcut.shift = true,
                _ => return Err(ShortcutError::UnknownModifier { word: word.to_owned(), text: text.to_owned() }),
            }
        }
        Ok(shortcut)
    }
}

impl TryFrom<String> for Shortcut {
    type Error = ShortcutError;

    fn try_from(text: String) -> Result<Self, ShortcutError> {
        text.parse()
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> Self {
        shortcut.to_string()
    }
}
