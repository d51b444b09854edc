//! The form of an entry in the table of effects.

use keyon_bank::{Action, Module, Setting, SweepTarget};

use super::explain::EffectValue;

/// All that the editor, the manual and the compiler know about one effect.
pub struct EffectDefinition {
    /// The capital letter or digit that stands for the effect in the grid.
    pub letter: char,
    /// `xx` if the value is one number, and `xy` if each of its hex digits has its own meaning.
    pub digits: &'static str,
    pub name: &'static str,
    /// What the digits mean, for the manual.
    pub help: &'static str,
    /// The sound modules that can play the effect.
    pub modules: &'static [Module],
    /// Spells out one value in real units, for the status line.
    pub explain: fn(EffectValue) -> String,
    pub lowering: Lowering,
}

/// What the compiler turns an effect into.
#[derive(Clone, Copy, PartialEq)]
pub enum Lowering {
    /// Gives the value to a setting of the channel, which keeps it for later notes too.
    Set(Setting),
    /// Like [`Self::Set`], with the value's sign changed.
    SetNegated(Setting),
    /// Like [`Self::Set`], with a number added to the value.
    SetPlus(Setting, i16),
    /// Gives the value to a setting of every channel.
    SetInSong(Setting),
    /// Gives the value to a setting that the column's next note uses up.
    SetForNote(Setting),
    /// Bends the note at the speed `x`, by `y` times `direction` semitones.
    Bend { direction: i8 },
    /// Moves a target over the rest of the row, with the value times `direction`.
    Sweep { target: SweepTarget, direction: i16 },
    /// Puts off the rest of the cell by that part of a row.
    Delay,
    /// Does something to the note after that part of a row.
    After(Action),
    /// Does something to the note before, that far into the row, whatever the cell's delay.
    Early(Action),
    /// Plays the note that many times in the row.
    Retrigger,
    /// Sets the song's tempo.
    Tempo,
    /// Makes rows last `x`/`y` as long as the song's tempo has them.
    Stretch,
    /// Sets the VGS console's master volume.
    Master,
    /// Chooses the position at which the song goes on after this row.
    GoToPosition,
    /// Chooses the row at which the song goes on, in the next position unless another is chosen.
    GoToRow,
}
