//! Spells out effects and cells in real units.

use keyon_bank::{FULL_VOLUME, units};

use super::{Editor, Field};
use keyon_project::{Effect, EffectKind, Note};

/// How it is written, its name, and what its digits mean.
pub fn reference(kind: EffectKind) -> (String, &'static str, &'static str) {
    let (digits, name, meaning) = match kind {
        EffectKind::Arpeggio => ("xy", "arpeggio", "the note, +x and +y semitones in turn, 60 steps a second"),
        EffectKind::SlideUp => ("xx", "slide up", "xx semitones a second"),
        EffectKind::SlideDown => ("xx", "slide down", "xx semitones a second"),
        EffectKind::Glide => ("xx", "glide", "to each new note at xx semitones a second, with no new attack"),
        EffectKind::Vibrato => ("xy", "vibrato", "0.7·x Hz, ±y/15 of a semitone"),
        EffectKind::Tremolo => ("xy", "tremolo", "0.7·x Hz, dipping by y/15 of the level"),
        EffectKind::Pan => ("xx", "pan", "00 left, 80 centre, FF right; added to the mixer's pan"),
        EffectKind::VolumeSlide => ("xy", "volume slide", "up 32·x, down 32·y volume steps a second"),
        EffectKind::Jump => ("xx", "jump", "to position xx after this row"),
        EffectKind::Break => ("xx", "next position", "at its row xx, after this row"),
        EffectKind::EchoSend => ("xx", "echo send", "xx/255, in place of the mixer's"),
        EffectKind::Tempo => ("xx", "tempo", "xx beats a minute"),
        EffectKind::Delay => ("xx", "delay", "this channel's row comes xx/256 of a row late"),
        EffectKind::Cutoff => ("xx", "cutoff", "01 is 21 Hz and FF is 20 kHz; adds a low-pass if there is no filter"),
        EffectKind::KeyOffAfter => ("xx", "key-off", "after xx/256 of a row"),
        EffectKind::Resonance => ("xx", "resonance", "xx/255, in place of the instrument's"),
        EffectKind::FinePitch => ("xx", "fine pitch", "00 a semitone down, 80 in tune, FF a semitone up"),
        EffectKind::BendUp => ("xy", "bend up", "by y semitones, at 8·x a second; x = 0 is at once"),
        EffectKind::BendDown => ("xy", "bend down", "by y semitones, at 8·x a second; x = 0 is at once"),
        EffectKind::CutAfter => ("xx", "cut", "after xx/256 of a row"),
        EffectKind::Retrigger => ("xx", "retrigger", "plays the note xx times in this row"),
        EffectKind::Master => ("xx", "master volume", "xx, in a VGS song only; 00 silences it for good"),
        EffectKind::Timbre => ("xx", "duty or wave", "duty xx/256, or wave xx of an instrument that has several"),
        EffectKind::ReverbSend => ("xx", "reverb send", "xx/255, in place of the mixer's"),
    };
    (format!("{}{digits}", kind.letter()), name, meaning)
}

pub fn effect(effect: Effect, row_seconds: f32) -> String {
    let value = effect.value;
    let (x, y) = units::digits(value);
    let or = |text: Option<String>, otherwise: &str| text.unwrap_or_else(|| otherwise.to_owned());
    let unless_off = |is_off: bool, text: String| or((!is_off).then_some(text), "off");
    let percent = |otherwise| or(units::amount(value).map(|amount| format!("{:.0}%", 100.0 * amount)), otherwise);
    let meaning = match effect.kind {
        EffectKind::Arpeggio => unless_off(value == 0, format!("+{x} and +{y} semitones")),
        EffectKind::SlideUp | EffectKind::SlideDown | EffectKind::Glide => {
            unless_off(value == 0, format!("{value} semitones a second"))
        }
        EffectKind::Vibrato => {
            let cents = 100.0 * units::vibrato_semitones(value);
            unless_off(cents == 0.0, format!("{:.1} Hz, {cents:.0} cents", units::wobble_hz(value)))
        }
        EffectKind::Tremolo => {
            let depth = 100.0 * units::tremolo_depth(value);
            unless_off(depth == 0.0, format!("{:.1} Hz, {depth:.0}% deep", units::wobble_hz(value)))
        }
        EffectKind::Pan => match 100.0 * units::bipolar(value) {
            0.0 => "centre".into(),
            percent => format!("{:.0}% {}", percent.abs(), if percent < 0.0 { "left" } else { "right" }),
        },
        EffectKind::VolumeSlide => {
            let speed = units::volume_slide_speed(value);
            let way = if speed < 0.0 { "down" } else { "up" };
            unless_off(x == y, format!("{way}, the whole range in {:.2} s", f32::from(FULL_VOLUME) / speed.abs()))
        }
        EffectKind::Jump => format!("to position {value}"),
        EffectKind::Break => format!("at row {value}"),
        EffectKind::EchoSend | EffectKind::ReverbSend => percent("the mixer's"),
        EffectKind::Resonance => percent("the instrument's"),
        EffectKind::Tempo => format!("{value} beats a minute"),
        EffectKind::Delay | EffectKind::KeyOffAfter | EffectKind::CutAfter => {
            format!("{value}/256 of a row, {:.0} ms", 1e3 * row_seconds * f32::from(value) / 256.0)
        }
        EffectKind::Cutoff => or(units::cutoff_hz(value).map(|hz| format!("{hz:.0} Hz")), "the instrument's"),
        EffectKind::FinePitch => format!("{:+.0} cents", 100.0 * units::bipolar(value)),
        EffectKind::BendUp | EffectKind::BendDown => {
            let time = units::bend_speed(x).map(|speed| format!("in {:.0} ms", 1e3 * f32::from(y) / speed));
            format!("{y} semitones {}", or(time, "at once"))
        }
        EffectKind::Retrigger => {
            unless_off(value == 0, format!("{value} times, {:.0} ms apart", 1e3 * row_seconds / f32::from(value)))
        }
        EffectKind::Master => format!("{value} times each channel's volume"),
        EffectKind::Timbre => {
            or(units::duty_percent(value).map(|duty| format!("{duty:.1}% or wave {value}")), "the instrument's")
        }
    };
    format!("{effect}: {}, {meaning}", reference(effect.kind).1)
}

impl Editor {
    /// What the field under the cursor holds.
    pub fn explain_cursor(&self) -> String {
        let (song, cursor) = (self.song(), self.cursor);
        let cell = self.cell().cloned().unwrap_or_default();
        let transpose = self.entry().map_or(0, |entry| entry.transpose_semitones);
        let (what, text) = match cursor.column.field {
            Field::Note => ("note", cell.note.map(|note| explain_note(note, transpose))),
            Field::Instrument => ("instrument", cell.instrument.map(|name| format!("instrument {name}"))),
            Field::Volume => ("volume", cell.volume.map(explain_volume)),
            Field::Effect(column) => {
                let bpm = song.positions[..=cursor.position].iter().rev().find_map(|it| it.bpm).unwrap_or(song.bpm);
                let row_seconds = 60.0 / bpm / song.channel_clock(cursor.channel, cursor.position).rows_per_beat as f32;
                ("effect", cell.effects[column].map(|it| effect(it, row_seconds)))
            }
        };
        text.unwrap_or_else(|| format!("no {what}"))
    }
}

fn explain_note(note: Note, transpose: i32) -> String {
    let Note::On(key) = note else {
        return if note == Note::Off { "off: releases the note" } else { "cut: silences the note" }.into();
    };
    let hz = units::key_hz(f64::from(key.midi()) + f64::from(transpose));
    match key.transposed(transpose).filter(|_| transpose != 0) {
        Some(sounding) => format!("{key}: sounds as {sounding}, {hz:.1} Hz"),
        None => format!("{key}: {hz:.1} Hz"),
    }
}

fn explain_volume(volume: u8) -> String {
    match volume {
        0 => "volume 00: silent".into(),
        _ => format!("volume {volume:02X}: {:.1} dB", 20.0 * (f32::from(volume) / f32::from(FULL_VOLUME)).log10()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_are_spelled_out_in_real_units() {
        for line in [
            "437: vibrato, 2.1 Hz, 47 cents",
            "400: vibrato, off",
            "047: arpeggio, +4 and +7 semitones",
            "10C: slide up, 12 semitones a second",
            "78F: tremolo, 5.6 Hz, 100% deep",
            "840: pan, 50% left",
            "880: pan, centre",
            "A04: volume slide, down, the whole range in 0.99 s",
            "B10: jump, to position 16",
            "F96: tempo, 150 beats a minute",
            "G40: delay, 64/256 of a row, 31 ms",
            "KFF: cutoff, 20000 Hz",
            "PFF: fine pitch, +100 cents",
            "Q12: bend up, 2 semitones in 250 ms",
            "T05: retrigger, 5 times, 25 ms apart",
            "V20: duty or wave, 12.5% or wave 32",
            "W00: reverb send, the mixer's",
        ] {
            assert_eq!(effect(line[..3].parse().unwrap(), 0.125), line);
        }
    }
}
