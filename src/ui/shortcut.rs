//! A key with its modifiers, as in `Ctrl+Shift+V`.

use std::fmt;
use std::str::FromStr;

use eframe::egui::{Key, Modifiers};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shortcut {
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
    pub key: Key,
}

impl Shortcut {
    /// A shortcut with Ctrl or Alt goes by the printed letter or sign. Any other key goes by its place, like the piano.
    pub fn pressed(printed: Key, place: Key, modifiers: Modifiers) -> Self {
        let Modifiers { command, alt, shift, .. } = modifiers;
        let is_digit = |key: Key| key.name().parse::<u8>().is_ok();
        let is_character = |key: Key| key.symbol_or_name().len() == 1 || [Key::Minus, Key::Quote].contains(&key);
        // Caps Lock as Esc, and the number pad's arrows, are what they say.
        let goes_by_place =
            if command || alt { is_digit(place) && printed != Key::Minus } else { is_character(printed) };
        let key = if goes_by_place { place } else { printed };
        // On many boards + needs Shift.
        Self { command, alt, shift: shift && key != Key::Plus, key }
    }

    /// The system turns these chords into clipboard events.
    pub fn of_clipboard(key: Key, modifiers: Modifiers) -> Self {
        Self { command: true, alt: false, shift: modifiers.shift && modifiers.command, key }
    }

    pub fn is_plain(self) -> bool {
        !self.command && !self.alt
    }

    /// A text field has no use for these.
    pub fn works_while_typing(self) -> bool {
        (Key::F1..=Key::F12).contains(&self.key)
            || self.command && [Key::S, Key::O, Key::N, Key::P, Key::Q].contains(&self.key)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modifiers = [(self.command, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")];
        modifiers.iter().filter(|(is_down, _)| *is_down).try_for_each(|(_, name)| f.write_str(name))?;
        let symbol = self.key.symbol_or_name();
        f.write_str(if symbol.is_ascii() && self.key != Key::Plus { symbol } else { self.key.name() })
    }
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.rsplit('+').map(str::trim);
        let name = words.next().unwrap_or_default();
        let key = Key::from_name(name).or(Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name)));
        let key = key.ok_or_else(|| format!("`{text}` does not end in a key; write it like Ctrl+Shift+V"))?;
        let mut chord = Self { command: false, alt: false, shift: false, key };
        for word in words {
            *match word.to_lowercase().as_str() {
                "ctrl" | "cmd" => &mut chord.command,
                "alt" => &mut chord.alt,
                "shift" => &mut chord.shift,
                _ => return Err(format!("`{word}` in `{text}` is not Ctrl, Alt or Shift")),
            } = true;
        }
        Ok(chord)
    }
}

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shortcut> for String {
    fn from(chord: Shortcut) -> Self {
        chord.to_string()
    }
}
