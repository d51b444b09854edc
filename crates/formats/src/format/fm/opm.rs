//! The text banks of VOPM, for the YM2151.

use keyon_project::Name;

use super::chip::{ChipLfo, ChipOperator, ChipPatch};
use super::convert;
use super::error::{LineError, PatchError};

/// The lines of a voice, each with how many numbers it has. The last four are the operators in their order.
const LINES: [(&str, usize); 6] = [("LFO", 5), ("CH", 7), ("M1", 11), ("C1", 11), ("M2", 11), ("C2", 11)];
const LFO_LINE: usize = 0;
const CHANNEL_LINE: usize = 1;
const FIRST_OPERATOR_LINE: usize = 2;
/// The bit of SLOT that switches the first operator on.
const FIRST_SLOT_BIT: usize = 3;
/// What VOPM calls the voices that fill a bank up.
const UNUSED_NAME: &str = "no name";
/// The mark that old editors put at the end of a file.
const END_OF_FILE: char = '\u{1A}';

/// A voice as far as it has been read.
struct VoiceText {
    /// The number of its `@:` line.
    line: usize,
    /// The text after `@:`: a number, and perhaps a name.
    heading: String,
    rows: [Option<Vec<u8>>; LINES.len()],
}

/// Reads every voice but those that only fill the bank up.
pub fn read(text: &str) -> Result<Vec<(Name, ChipPatch)>, PatchError> {
    let mut voices = Vec::new();
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        read_line(line, index + 1, &mut voices).map_err(|cause| PatchError::InLine { line: index + 1, cause })?;
    }

    let mut patches = Vec::new();
    for voice in voices {
        let patch = voice.patch().map_err(|cause| PatchError::InLine { line: voice.line, cause })?;
        let title = voice.heading.trim_start_matches(|character: char| character.is_ascii_digit()).trim();
        let is_unnamed = title.is_empty() || title.eq_ignore_ascii_case(UNUSED_NAME);
        if !is_unnamed {
            patches.push((Name::from_any(title), patch));
        } else if !is_padding(&patch) {
            let number = voice.heading.split_whitespace().next().unwrap_or_default();
            patches.push((Name::from_any(&format!("voice {number}")), patch));
        }
    }
    if patches.is_empty() { Err(PatchError::NoVoices) } else { Ok(patches) }
}

fn read_line(line: &str, number: usize, voices: &mut Vec<VoiceText>) -> Result<(), LineError> {
    let content = line.split_once("//").map_or(line, |(content, _comment)| content);
    let content =
        content.trim_matches(|character: char| character.is_whitespace() || ['\0', END_OF_FILE].contains(&character));
    if content.is_empty() {
        return Ok(());
    }

    let (label, rest) = content.split_once(':').ok_or(LineError::UnknownLabel)?;
    if label.trim() == "@" {
        voices.push(VoiceText { line: number, heading: rest.trim().to_owned(), rows: Default::default() });
        return Ok(());
    }

    let index = LINES.iter().position(|(known, _)| known.eq_ignore_ascii_case(label.trim()));
    let index = index.ok_or(LineError::UnknownLabel)?;
    let (label, expected) = LINES[index];
    let numbers = rest.split_whitespace().map(read_number).collect::<Result<Vec<_>, _>>()?;
    if numbers.len() < expected {
        return Err(LineError::TooFewNumbers { label, count: numbers.len(), expected });
    }

    let voice = voices.last_mut().ok_or(LineError::OutsideVoice(label))?;
    match voice.rows[index].replace(numbers) {
        Some(_) => Err(LineError::Repeated(label)),
        None => Ok(()),
    }
}

/// A number's low byte, which is all that a register would keep.
fn read_number(word: &str) -> Result<u8, LineError> {
    let number: i64 = word.parse().map_err(|_| LineError::NotANumber(word.chars().take(20).collect()))?;
    Ok(number as u8)
}

impl VoiceText {
    fn row(&self, index: usize) -> Result<&[u8], LineError> {
        self.rows[index].as_deref().ok_or(LineError::Missing(LINES[index].0))
    }

    fn patch(&self) -> Result<ChipPatch, LineError> {
        let channel = self.row(CHANNEL_LINE)?;
        let lfo = self.row(LFO_LINE).ok();
        let mut patch = ChipPatch {
            feedback: channel[1],
            algorithm: channel[2],
            tremolo_sensitivity: channel[3],
            vibrato_sensitivity: channel[4],
            has_noise: channel[6] != 0,
            lfo: lfo.map(|row| ChipLfo { speed: row[0], tremolo_depth: row[1], vibrato_depth: row[2], wave: row[3] }),
            ..ChipPatch::default()
        };
        for (index, operator) in patch.operators.iter_mut().enumerate() {
            let is_muted = channel[5] & (1 << (FIRST_SLOT_BIT + index)) == 0;
            *operator = read_operator(self.row(FIRST_OPERATOR_LINE + index)?, is_muted);
        }
        Ok(patch)
    }
}

fn read_operator(row: &[u8], is_muted: bool) -> ChipOperator {
    // The detuning is in the register's form: two bits of size, and a sign.
    let detune = (row[8] & 3) as i8;
    ChipOperator {
        attack_rate: row[0],
        decay_rate: row[1],
        sustain_rate: row[2],
        release_rate: row[3],
        sustain_level: row[4],
        total_level: row[5],
        key_scale: row[6],
        multiple: row[7],
        detune: if row[8] & 4 == 0 { detune } else { -detune },
        coarse_detune: row[9],
        has_tremolo: row[10] != 0,
        ssg_envelope: 0,
        is_muted,
    }
}

/// Whether a voice is silent, or is the bare sine that VOPM fills a bank with.
fn is_padding(patch: &ChipPatch) -> bool {
    let [first, second, third, last] = patch.operators;
    let is_bare_sine = first.is_muted && second.is_muted && third.is_muted && last.decay_rate == 0;
    is_bare_sine || convert::is_silent(patch)
}
