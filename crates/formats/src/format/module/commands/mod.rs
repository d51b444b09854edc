//! What the volume column and the effect of a module's cell mean, with `00` replaced by what it recalls.

mod protracker;
mod screamtracker;

use xmrs::tracker::import::raw::PatternSlot;

use super::model::{Dialect, Kind, NoteAction};

/// A change within a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    /// What is added on the row's first tick.
    pub once: f64,
    /// What is added on each of the others.
    pub per_tick: f64,
}

impl Slide {
    fn once(amount: impl Into<f64>) -> Self {
        Self { once: amount.into(), per_tick: 0.0 }
    }

    fn per_tick(amount: impl Into<f64>) -> Self {
        Self { once: 0.0, per_tick: amount.into() }
    }

    fn times(self, factor: f64) -> Self {
        Self { once: self.once * factor, per_tick: self.per_tick * factor }
    }

    /// What a row of this many ticks adds in all.
    pub fn total(self, ticks: f64) -> f64 {
        self.once + self.per_tick * (ticks - 1.0)
    }
}

/// One thing that a cell says. Volumes go up to 64, pans from -1 to 1, and the song's volume up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Volume(f64),
    VolumeSlide(Slide),
    ChannelVolume(f64),
    ChannelVolumeSlide(Slide),
    Pan(f64),
    PanSlide(Slide),
    /// It counts periods, or sixteenths of a semitone. Up is positive.
    PitchSlide(Slide),
    Glide {
        steps_per_tick: u8,
    },
    /// `speed` is in 64ths of a cycle a tick, and `steps` in those of a slide, each way.
    Vibrato {
        speed: u8,
        steps: f64,
    },
    Tremolo {
        speed: u8,
        volume: f64,
    },
    Arpeggio(u8),
    SampleOffset(u8),
    /// `change` is the digit that says what each new start does to the volume.
    Retrigger {
        ticks: u8,
        change: u8,
    },
    Delay {
        ticks: u8,
    },
    Cut {
        ticks: u8,
    },
    Release {
        ticks: u8,
    },
    Cutoff(u8),
    Resonance(u8),
    NewNoteAction(NoteAction),

    Speed(u8),
    Tempo(u8),
    TempoSlide(Slide),
    SongVolume(f64),
    SongVolumeSlide(Slide),
    Jump {
        order: u8,
    },
    Break {
        row: u8,
    },
    /// With no repeats, it marks the start of the loop.
    Loop {
        repeats: u8,
    },
    RepeatRow {
        times: u8,
    },
    ExtraTicks(u8),
    Stop,

    /// Something that Keyon does not do, as a remark for the report.
    Lost(&'static str),
}

const LOST_WAVEFORM: Command = Command::Lost("vibratos and tremolos of other shapes became sines");
const LOST_TREMOR: Command = Command::Lost("rows of tremor were left out");
const LOST_GLISSANDO: Command = Command::Lost("glides in semitones became smooth");
const LOST_FINETUNE: Command = Command::Lost("changes of a sample's fine tuning were left out");
const LOST_OTHER: Command = Command::Lost("effects that Keyon has no match for were left out");

/// The values that a channel remembers.
#[derive(Clone, Copy)]
enum Memory {
    VolumeSlide,
    FineVolumeUp,
    FineVolumeDown,
    ColumnSlide,
    ChannelVolumeSlide,
    SongVolumeSlide,
    PanSlide,
    SlideUp,
    SlideDown,
    FineUp,
    FineDown,
    ExtraFineUp,
    ExtraFineDown,
    Glide,
    VibratoSpeed,
    VibratoDepth,
    TremoloSpeed,
    TremoloDepth,
    Arpeggio,
    SampleOffset,
    Retrigger,
    Tempo,
    Special,
}

/// Reads the cells of one channel, in the order that they are played.
#[derive(Clone)]
pub struct CommandReader {
    dialect: Dialect,
    memories: [u8; Memory::Special as usize + 1],
    commands: Vec<Command>,
}

impl CommandReader {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, memories: Default::default(), commands: Vec::new() }
    }

    pub fn read(&mut self, cell: Option<&PatternSlot>) -> &[Command] {
        self.commands.clear();
        match (cell, self.dialect.kind) {
            (None, _) => {}
            (Some(cell), Kind::Mod | Kind::Xm) => {
                self.read_xm_column(cell.volume);
                self.read_numbered_effect(cell.effect_type, cell.effect_parameter);
            }
            (Some(cell), Kind::S3m | Kind::It) => {
                self.read_it_column(cell.volume);
                self.read_lettered_effect(cell.effect_type, cell.effect_parameter);
            }
        }
        &self.commands
    }

    /// Remembers a value, or for 0 gives the last one.
    fn recall(&mut self, memory: Memory, value: u8) -> u8 {
        let remembered = &mut self.memories[memory as usize];
        if value != 0 {
            *remembered = value;
        }
        *remembered
    }

    fn glide(&mut self, speed: u8) -> Command {
        let memory = if self.dialect.shares_glide_memory { Memory::SlideUp } else { Memory::Glide };
        Command::Glide { steps_per_tick: self.recall(memory, speed) }
    }

    fn vibrato(&mut self, speed: u8, depth: u8, share_of_depth: f64) -> Command {
        let steps_per_digit = if self.dialect.has_old_effects { 2.0 } else { 1.0 };
        Command::Vibrato {
            speed: self.recall(Memory::VibratoSpeed, speed),
            steps: share_of_depth * steps_per_digit * f64::from(self.recall(Memory::VibratoDepth, depth)),
        }
    }

    fn tremolo(&mut self, speed: u8, depth: u8) -> Command {
        let volume_per_digit = if matches!(self.dialect.kind, Kind::Mod | Kind::Xm) { 4.0 } else { 2.0 };
        Command::Tremolo {
            speed: self.recall(Memory::TremoloSpeed, speed),
            volume: volume_per_digit * f64::from(self.recall(Memory::TremoloDepth, depth)),
        }
    }
}

/// A pan from 0 to `right`.
fn pan(value: u8, right: u16) -> Command {
    Command::Pan((2.0 * f64::from(value) / f64::from(right) - 1.0).min(1.0))
}

/// A break whose row is written in decimal digits.
fn decimal_break(tens: u8, ones: u8) -> Command {
    Command::Break { row: 10 * tens + ones }
}
