//! The effects of MOD and XM, and XM's volume column.

use keyon_bank::units::digits;

use super::{
    Command, CommandReader, LOST_FINETUNE, LOST_GLISSANDO, LOST_OTHER, LOST_TREMOR, LOST_WAVEFORM, Memory, Slide,
    decimal_break, pan,
};
use crate::format::module::model::{FULL_VOLUME, Kind};

/// From this value on, `Fxx` sets the tempo and not the speed.
const LOWEST_TEMPO: u8 = 0x20;
/// One step of a pan slide.
const PAN_STEP: f64 = 2.0 / 256.0;

impl CommandReader {
    pub(super) fn read_xm_column(&mut self, column: u8) {
        let (kind, value) = digits(column);
        let command = match kind {
            0x1..=0x5 => Command::Volume(f64::from(column - 0x10).min(FULL_VOLUME)),
            0x6 => Command::VolumeSlide(Slide::per_tick(value).times(-1.0)),
            0x7 => Command::VolumeSlide(Slide::per_tick(value)),
            0x8 => Command::VolumeSlide(Slide::once(value).times(-1.0)),
            0x9 => Command::VolumeSlide(Slide::once(value)),
            0xA => {
                self.recall(Memory::VibratoSpeed, value);
                return;
            }
            0xB => self.vibrato(0, value, 1.0),
            0xC => pan(value, 0x10),
            0xD => Command::PanSlide(Slide::per_tick(value).times(-PAN_STEP)),
            0xE => Command::PanSlide(Slide::per_tick(value).times(PAN_STEP)),
            0xF => self.glide(value << 4),
            _ => return,
        };
        self.commands.push(command);
    }

    pub(super) fn read_numbered_effect(&mut self, number: u8, value: u8) {
        let (x, y) = digits(value);
        let command = match char::from_digit(number.into(), 36).unwrap_or('?').to_ascii_uppercase() {
            '0' if value == 0 => return,
            '0' if self.dialect.has_fast_tracker_arpeggios => Command::Arpeggio((y << 4) | x),
            '0' => Command::Arpeggio(value),
            '1' => Command::PitchSlide(Slide::per_tick(self.recall_in_xm(Memory::SlideUp, value))),
            '2' => Command::PitchSlide(Slide::per_tick(self.recall_in_xm(Memory::SlideDown, value)).times(-1.0)),
            '3' => self.glide(value),
            '4' => self.vibrato(x, y, 1.0),
            letter @ ('5' | '6') => {
                let going_on = if letter == '5' { self.glide(0) } else { self.vibrato(0, 0, 1.0) };
                self.commands.push(going_on);
                Command::VolumeSlide(self.up_or_down(Memory::VolumeSlide, value))
            }
            '7' => self.tremolo(x, y),
            '8' => pan(value, 0x100),
            '9' => Command::SampleOffset(self.recall(Memory::SampleOffset, value)),
            'A' => Command::VolumeSlide(self.up_or_down(Memory::VolumeSlide, value)),
            'B' => Command::Jump { order: value },
            'C' => Command::Volume(f64::from(value).min(FULL_VOLUME)),
            'D' => decimal_break(x, y),
            'E' => return self.read_extended_effect(x, y),
            'F' if value == 0 => Command::Stop,
            'F' if value < LOWEST_TEMPO => Command::Speed(value),
            'F' => Command::Tempo(value),
            'G' => Command::SongVolume(f64::from(value).min(FULL_VOLUME) / FULL_VOLUME),
            'H' => Command::SongVolumeSlide(self.up_or_down(Memory::SongVolumeSlide, value).times(1.0 / FULL_VOLUME)),
            'K' => Command::Release { ticks: value },
            'P' => Command::PanSlide(self.up_or_down(Memory::PanSlide, value).times(PAN_STEP)),
            'R' => {
                let (change, ticks) = digits(self.recall(Memory::Retrigger, value));
                Command::Retrigger { ticks, change }
            }
            'T' => LOST_TREMOR,
            'X' if x == 1 => Command::PitchSlide(Slide::once(self.recall(Memory::ExtraFineUp, y)).times(0.25)),
            'X' if x == 2 => Command::PitchSlide(Slide::once(self.recall(Memory::ExtraFineDown, y)).times(-0.25)),
            _ => LOST_OTHER,
        };
        self.commands.push(command);
    }

    fn read_extended_effect(&mut self, kind: u8, value: u8) {
        let command = match kind {
            0x1 => Command::PitchSlide(Slide::once(self.recall_in_xm(Memory::FineUp, value))),
            0x2 => Command::PitchSlide(Slide::once(self.recall_in_xm(Memory::FineDown, value)).times(-1.0)),
            // The Amiga's filter is off unless `E00` turns it on.
            0x0 if value == 0 => LOST_OTHER,
            0x0 => return,
            0x3 | 0x4 | 0x7 | 0xF if value == 0 => return,
            0x3 => LOST_GLISSANDO,
            0x4 | 0x7 => LOST_WAVEFORM,
            0x5 => LOST_FINETUNE,
            0x6 => Command::Loop { repeats: value },
            0x8 => pan(value, 0xF),
            0x9 => Command::Retrigger { ticks: value, change: 0 },
            0xA => Command::VolumeSlide(Slide::once(self.recall_in_xm(Memory::FineVolumeUp, value))),
            0xB => Command::VolumeSlide(Slide::once(self.recall_in_xm(Memory::FineVolumeDown, value)).times(-1.0)),
            0xC => Command::Cut { ticks: value },
            0xD => Command::Delay { ticks: value },
            0xE => Command::RepeatRow { times: value },
            _ => LOST_OTHER,
        };
        self.commands.push(command);
    }

    /// A MOD remembers few effects.
    fn recall_in_xm(&mut self, memory: Memory, value: u8) -> u8 {
        if self.dialect.kind == Kind::Xm { self.recall(memory, value) } else { value }
    }

    /// A slide that goes up by `x`, or else down by `y`.
    fn up_or_down(&mut self, memory: Memory, value: u8) -> Slide {
        match digits(self.recall_in_xm(memory, value)) {
            (0, down) => Slide::per_tick(down).times(-1.0),
            (up, _) => Slide::per_tick(up),
        }
    }
}
