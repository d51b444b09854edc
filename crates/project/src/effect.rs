use std::fmt;
use std::str::FromStr;

use keyon_bank::Module;

/// Each is its letter in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum EffectKind {
    Arpeggio = b'0',
    SlideUp = b'1',
    SlideDown = b'2',
    Glide = b'3',
    Vibrato = b'4',
    Tremolo = b'7',
    Pan = b'8',
    VolumeSlide = b'A',
    Jump = b'B',
    Break = b'D',
    EchoSend = b'E',
    Tempo = b'F',
    Delay = b'G',
    Cutoff = b'K',
    KeyOffAfter = b'L',
    Master = b'M',
    Resonance = b'N',
    FinePitch = b'P',
    BendUp = b'Q',
    BendDown = b'R',
    CutAfter = b'S',
    Retrigger = b'T',
    Timbre = b'V',
    ReverbSend = b'W',
}

impl EffectKind {
    pub const ALL: [Self; 24] = [
        Self::Arpeggio,
        Self::SlideUp,
        Self::SlideDown,
        Self::Glide,
        Self::Vibrato,
        Self::Tremolo,
        Self::Pan,
        Self::VolumeSlide,
        Self::Jump,
        Self::Break,
        Self::EchoSend,
        Self::Tempo,
        Self::Delay,
        Self::Cutoff,
        Self::KeyOffAfter,
        Self::Master,
        Self::Resonance,
        Self::FinePitch,
        Self::BendUp,
        Self::BendDown,
        Self::CutAfter,
        Self::Retrigger,
        Self::Timbre,
        Self::ReverbSend,
    ];

    pub fn is_in(self, module: Module) -> bool {
        match module {
            Module::Wave => self != Self::Master,
            Module::Vgs => super::console::EFFECTS.contains(&self),
        }
    }

    /// Says why not, if a song of this module cannot have it.
    pub fn check(self, module: Module) -> Result<Self, String> {
        let letters = || String::from_iter(super::console::EFFECTS.map(Self::letter));
        match module {
            _ if self.is_in(module) => Ok(self),
            Module::Wave => Err(format!("the effect `{}` is only for a VGS song", self.letter())),
            Module::Vgs => Err(format!("VGS has no effect `{}`; it has {}", self.letter(), letters())),
        }
    }

    pub fn letter(self) -> char {
        (self as u8).into()
    }

    pub fn from_letter(letter: char) -> Result<Self, String> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase()).ok_or_else(|| {
            let letters: String = Self::ALL.map(Self::letter).iter().collect();
            format!("there is no effect `{letter}`; the effects are {letters}")
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub kind: EffectKind,
    pub value: u8,
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:02X}", self.kind.letter(), self.value)
    }
}

impl FromStr for Effect {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let characters: Vec<_> = text.chars().collect();
        if let [letter, high, low] = characters[..]
            && let (Some(high), Some(low)) = (high.to_digit(16), low.to_digit(16))
        {
            return Ok(Self { kind: EffectKind::from_letter(letter)?, value: (high * 16 + low) as u8 });
        }
        Err(format!("`{text}` is not an effect; write a letter or digit and two hex digits, like 437"))
    }
}
