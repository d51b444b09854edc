//! The effects of S3M and IT, and their volume column.

use keyon_bank::units::digits;

use super::{
    Command, CommandReader, LOST_FINETUNE, LOST_GLISSANDO, LOST_OTHER, LOST_TREMOR, LOST_WAVEFORM, Memory, Slide,
    decimal_break, pan,
};
use crate::format::module::model::{FULL_VOLUME, Kind, NoteAction};

/// The speed of a glide for each digit of the volume column.
const COLUMN_GLIDES: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];
/// One step of a pan slide, whose first digit goes left.
const PAN_STEP: f64 = -2.0 / 64.0;
const S3M_SURROUND: u8 = 0xA4;

impl CommandReader {
    pub(super) fn read_it_column(&mut self, column: u8) {
        let command = match column {
            0..=64 => Command::Volume(column.into()),
            65..=74 => Command::VolumeSlide(Slide::once(self.recall(Memory::ColumnSlide, column - 65))),
            75..=84 => Command::VolumeSlide(Slide::once(self.recall(Memory::ColumnSlide, column - 75)).times(-1.0)),
            85..=94 => Command::VolumeSlide(Slide::per_tick(self.recall(Memory::ColumnSlide, column - 85))),
            95..=104 => {
                Command::VolumeSlide(Slide::per_tick(self.recall(Memory::ColumnSlide, column - 95)).times(-1.0))
            }
            105..=114 => Command::PitchSlide(self.pitch_slide(4 * (column - 105)).times(-1.0)),
            115..=124 => Command::PitchSlide(self.pitch_slide(4 * (column - 115))),
            128..=192 => pan(column - 128, 64),
            193..=202 => self.glide(COLUMN_GLIDES[usize::from(column - 193)]),
            203..=212 => self.vibrato(0, column - 203, 1.0),
            _ => return,
        };
        self.commands.push(command);
    }

    pub(super) fn read_lettered_effect(&mut self, number: u8, value: u8) {
        let (x, y) = digits(value);
        let is_it = self.dialect.kind == Kind::It;
        let full_song_volume = if is_it { 2.0 * FULL_VOLUME } else { FULL_VOLUME };

        let command = match char::from(b'@'.saturating_add(number)) {
            '@' => return,
            'A' => Command::Speed(value),
            'B' => Command::Jump { order: value },
            'C' if is_it => Command::Break { row: value },
            'C' => decimal_break(x, y),
            'D' => self.volume_slide(value),
            'E' => Command::PitchSlide(self.pitch_slide(value).times(-1.0)),
            'F' => Command::PitchSlide(self.pitch_slide(value)),
            'G' => self.glide(value),
            'H' => self.vibrato(x, y, 1.0),
            'I' => LOST_TREMOR,
            'J' => Command::Arpeggio(self.recall_shared(Memory::Arpeggio, value)),
            letter @ ('K' | 'L') => {
                let going_on = if letter == 'L' { self.glide(0) } else { self.vibrato(0, 0, 1.0) };
                self.commands.push(going_on);
                self.volume_slide(value)
            }
            'M' => Command::ChannelVolume(f64::from(value).min(FULL_VOLUME)),
            'N' => Command::ChannelVolumeSlide(coarse_or_fine(self.recall(Memory::ChannelVolumeSlide, value))),
            'O' => Command::SampleOffset(self.recall(Memory::SampleOffset, value)),
            'P' => Command::PanSlide(coarse_or_fine(self.recall(Memory::PanSlide, value)).times(PAN_STEP)),
            'Q' => {
                let (change, ticks) = digits(self.recall_shared(Memory::Retrigger, value));
                Command::Retrigger { ticks, change }
            }
            'R' => self.tremolo(x, y),
            'S' => return self.read_special_effect(value),
            'T' => match digits(self.recall(Memory::Tempo, value)) {
                (0, down) => Command::TempoSlide(Slide::per_tick(down).times(-1.0)),
                (1, up) => Command::TempoSlide(Slide::per_tick(up)),
                (x, y) => Command::Tempo((x << 4) | y),
            },
            'U' => self.vibrato(x, y, 0.25),
            'V' if f64::from(value) > full_song_volume => return,
            'V' => Command::SongVolume(f64::from(value) / full_song_volume),
            'W' => Command::SongVolumeSlide(
                coarse_or_fine(self.recall(Memory::SongVolumeSlide, value)).times(1.0 / full_song_volume),
            ),
            'X' if is_it => pan(value, 0x100),
            'X' if value == S3M_SURROUND => Command::Pan(0.0),
            'X' => pan(value, 0x80),
            'Z' if is_it && value < 0x80 => Command::Cutoff(value),
            'Z' if is_it && value < 0x90 => Command::Resonance(8 * y),
            _ => LOST_OTHER,
        };
        self.commands.push(command);
    }

    fn read_special_effect(&mut self, value: u8) {
        let command = match digits(self.recall_shared(Memory::Special, value)) {
            (0x0, _) | (0x1 | 0x3 | 0x4 | 0x5 | 0x9 | 0xA, 0) => return,
            (0x1, _) => LOST_GLISSANDO,
            (0x2, _) => LOST_FINETUNE,
            (0x3 | 0x4, _) => LOST_WAVEFORM,
            (0x6, ticks) => Command::ExtraTicks(ticks),
            (0x7, 3) => Command::NewNoteAction(NoteAction::Cut),
            (0x7, 4) => Command::NewNoteAction(NoteAction::Continue),
            (0x7, 5) => Command::NewNoteAction(NoteAction::Release),
            (0x7, 6) => Command::NewNoteAction(NoteAction::Fade),
            (0x8, position) => pan(position, 0xF),
            (0x9, 1) => {
                self.commands.push(Command::Pan(0.0));
                Command::Lost("surround pans became the centre")
            }
            (0xB, repeats) => Command::Loop { repeats },
            (0xC, ticks) => Command::Cut { ticks: ticks.max(1) },
            (0xD, ticks) => Command::Delay { ticks },
            (0xE, times) => Command::RepeatRow { times },
            _ => LOST_OTHER,
        };
        self.commands.push(command);
    }

    /// An S3M has one memory for most of its effects.
    fn recall_shared(&mut self, memory: Memory, value: u8) -> u8 {
        self.recall(if self.dialect.kind == Kind::S3m { Memory::Special } else { memory }, value)
    }

    fn volume_slide(&mut self, value: u8) -> Command {
        let mut slide = coarse_or_fine(self.recall_shared(Memory::VolumeSlide, value));
        if self.dialect.has_fast_volume_slides || slide.per_tick.abs() == 15.0 {
            slide.once += slide.per_tick;
        }
        Command::VolumeSlide(slide)
    }

    fn pitch_slide(&mut self, value: u8) -> Slide {
        let value = self.recall_shared(Memory::SlideUp, value);
        match digits(value) {
            (0xF, steps) => Slide::once(steps),
            (0xE, quarters) => Slide::once(quarters).times(0.25),
            _ => Slide::per_tick(value),
        }
    }
}

/// A slide that goes up by `x` or down by `y`, and is fine if the other digit is F.
fn coarse_or_fine(value: u8) -> Slide {
    match digits(value) {
        (up, 0) => Slide::per_tick(up),
        (0, down) => Slide::per_tick(down).times(-1.0),
        (up, 0xF) => Slide::once(up),
        (0xF, down) => Slide::once(down).times(-1.0),
        (_, down) => Slide::per_tick(down).times(-1.0),
    }
}
