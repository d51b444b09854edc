//! Runs the commands of one channel, which gives that channel its own list of records.

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Record, limits};

use super::error::{MmlCommandError, MmlError};
use super::macros::MmlChar;
use super::scanner::{ANY_NUMBER, LARGEST_NUMBER, MmlScanner, NoteValue, POSITIVE};
use super::state::MmlState;

const SAMPLES_PER_MINUTE: u32 = 60 * vgs::RATE_HZ;
/// The semitones of the notes A to G, from their octave's A. An octave starts at C.
const SEMITONES_FROM_A: [i64; 7] = [0, 2, -9, -7, -5, -4, -2];
/// An error quotes this much of the line.
const EXCERPT_CHARACTERS: usize = 12;

const DEFAULT_GATE_PERCENT: u32 = 80;
const DEFAULT_OCTAVE: i64 = 4;
const DEFAULT_NOTE_VALUE: NoteValue = NoteValue { division: 4, is_dotted: false };
const DEFAULT_MASTER_VOLUME: u32 = 10;
const DEFAULT_ATTACK_SAMPLES: u32 = 1000;
const DEFAULT_RELEASE_SAMPLES: u32 = 10_000;
const DEFAULT_VOLUME: u32 = 10;

/// A record, with the state in which its channel made it.
pub struct MmlRecord {
    pub record: Record,
    pub state: MmlState,
}

/// One channel's records so far, and the settings for its next note.
pub struct MmlChannel {
    pub records: Vec<MmlRecord>,
    number: u8,
    state: MmlState,
    octave: i64,
    default_note_value: NoteValue,
    tone: u8,
    transpose_semitones: i64,
    volume: u32,
}

impl MmlChannel {
    pub fn new(number: u8) -> Self {
        let mut channel = Self {
            records: Vec::new(),
            number,
            state: MmlState { gate_percent: DEFAULT_GATE_PERCENT, ..MmlState::default() },
            octave: DEFAULT_OCTAVE,
            default_note_value: DEFAULT_NOTE_VALUE,
            tone: 0,
            transpose_semitones: 0,
            volume: 0,
        };
        channel.push_defaults();
        channel
    }

    /// The console's compilers open every channel's list with these records, and address them all to channel 0.
    fn push_defaults(&mut self) {
        let for_channel_0 = |operation, value| Record::Vgs { channel: 0, operation, value };
        if self.number == 0 {
            self.push(for_channel_0(Operation::Master, DEFAULT_MASTER_VOLUME));
        }
        self.push(for_channel_0(Operation::Attack, DEFAULT_ATTACK_SAMPLES));
        self.push(for_channel_0(Operation::Release, DEFAULT_RELEASE_SAMPLES));
        self.push(for_channel_0(Operation::Volume, DEFAULT_VOLUME));
    }

    /// Runs an expanded line. It stops early once there are too many records, which the caller reports.
    pub fn compile_line(&mut self, characters: &[MmlChar], line: usize, bpm: &mut u32) -> Result<(), MmlError> {
        self.state.line = line;
        let mut scanner = MmlScanner { rest: characters };
        while self.records.len() <= limits::RECORDS {
            let from_command = scanner.rest;
            let Some(command) = scanner.take_any() else { break };
            if self.state.bpm != *bpm {
                self.state.bpm = *bpm;
                self.state.tempo_start_seconds = self.state.seconds;
            }
            self.run_command(command, &mut scanner, bpm).map_err(|cause| command_error(from_command, cause))?;
        }
        Ok(())
    }

    fn run_command(
        &mut self,
        command: &MmlChar,
        scanner: &mut MmlScanner,
        bpm: &mut u32,
    ) -> Result<(), MmlCommandError> {
        if matches!(command.character, '@' | '\\') {
            self.state.patch_macro = command.macro_name.clone();
        }
        match command.character {
            letter @ 'A'..='G' => self.note(letter, scanner)?,
            'R' => {
                let length = self.take_length(scanner)?;
                self.push_wait(length.samples as u32, length.seconds);
            }
            'T' => *bpm = scanner.take_number("a tempo", POSITIVE)?,
            'L' => self.default_note_value = scanner.take_note_value()?,
            'O' => self.octave = scanner.take_number("an octave", ANY_NUMBER)?.into(),
            '>' => self.octave += 1,
            '<' => self.octave -= 1,
            'K' => self.transpose_semitones += scanner.take_signs().ok_or(MmlCommandError::TransposeWithoutSign)?,
            '%' => self.state.gate_percent = scanner.take_number("a gate", 1..=100)?,
            '@' => self.tone = scanner.take_number("a tone", ANY_NUMBER)? as u8,
            'V' => self.set_volume(scanner)?,
            'M' => self.push_operation(Operation::Master, scanner.take_number("a master volume", ANY_NUMBER)?),
            '\\' if scanner.take('S') => {
                self.push_operation(Operation::Attack, scanner.take_number("an attack", POSITIVE)?);
            }
            '\\' if scanner.take('E') => {
                self.push_operation(Operation::Release, scanner.take_number("a release", POSITIVE)?);
            }
            'P' if scanner.take('-') => {
                self.push_operation(Operation::PitchDown, scanner.take_number("a pitch-down", ANY_NUMBER)?);
            }
            '|' => self.push(Record::Label),
            '.' => return Err(MmlCommandError::StrayDot),
            '^' => return Err(MmlCommandError::StrayTie),
            other if !other.is_ascii() => return Err(MmlCommandError::NotAscii),
            _ => return Err(MmlCommandError::Unknown),
        }
        Ok(())
    }

    /// Sets the volume to a number, or steps it with `+` and `-`.
    fn set_volume(&mut self, scanner: &mut MmlScanner) -> Result<(), MmlCommandError> {
        self.volume = match scanner.take_signs() {
            Some(steps) => self.volume.wrapping_add(steps as u32),
            None => scanner.take_number("a volume", ANY_NUMBER)?,
        };
        self.push_operation(Operation::Volume, self.volume);
        Ok(())
    }

    /// Plays a note with the accidentals, the length and the ties that follow its letter.
    fn note(&mut self, letter: char, scanner: &mut MmlScanner) -> Result<(), MmlCommandError> {
        let semitones = SEMITONES_FROM_A[letter as usize - 'A' as usize] + scanner.take_signs().unwrap_or(0);
        let key = 12 * self.octave + semitones + self.transpose_semitones;
        let key = key.clamp(0, (vgs::KEYS - 1).into()) as u8;

        let mut length = self.take_length(scanner)?;
        while scanner.take('^') {
            let tied = self.take_length(scanner)?;
            length.samples += tied.samples;
            length.seconds += tied.seconds;
        }
        if length.samples > u64::from(LARGEST_NUMBER) {
            return Err(MmlCommandError::NoteTooLong);
        }

        let gated_samples = length.samples * u64::from(self.state.gate_percent) / 100;
        let released_samples = (length.samples - gated_samples).max(1) as u32;
        // For a note of no samples this wraps, as it does in the console's compilers.
        let held_samples = (length.samples as u32).wrapping_sub(released_samples);
        let held_seconds = length.seconds * f64::from(self.state.gate_percent) / 100.0;

        self.push_operation(Operation::KeyOn, vgs::key_on_value(self.tone, key));
        self.push_wait(held_samples, held_seconds);
        self.push_operation(Operation::KeyOff, 0);
        self.push_wait(released_samples, length.seconds - held_seconds);
        Ok(())
    }

    /// Takes the length of a note or a rest, which is the default if none is written.
    fn take_length(&self, scanner: &mut MmlScanner) -> Result<NoteLength, MmlCommandError> {
        let value = if scanner.is_at_number() { scanner.take_note_value()? } else { self.default_note_value };
        Ok(NoteLength::of(value, self.state.bpm))
    }

    fn push_wait(&mut self, samples: u32, seconds: f64) {
        if self.state.seconds == 0.0 {
            self.state.first_wait_seconds = seconds;
        }
        self.state.seconds += seconds;
        self.push(Record::Wait { ticks: samples });
    }

    fn push_operation(&mut self, operation: Operation, value: u32) {
        self.push(Record::Vgs { channel: self.number, operation, value });
    }

    fn push(&mut self, record: Record) {
        self.records.push(MmlRecord { record, state: self.state.clone() });
    }
}

/// The length of a note or a rest at some tempo.
struct NoteLength {
    /// The length with each division rounded down, as the console's compilers do.
    samples: u64,
    /// The exact length.
    seconds: f64,
}

impl NoteLength {
    fn of(value: NoteValue, bpm: u32) -> Self {
        let whole_note_samples = 4 * u64::from(SAMPLES_PER_MINUTE / bpm);
        let whole_note_seconds = 4.0 * 60.0 / f64::from(bpm);

        let mut samples = whole_note_samples / u64::from(value.division);
        let mut seconds = whole_note_seconds / f64::from(value.division);
        if value.is_dotted {
            samples += samples / 2;
            seconds *= 1.5;
        }
        Self { samples, seconds }
    }
}

/// Gives an error its place. `from_command` is the line from the faulty command on.
fn command_error(from_command: &[MmlChar], cause: MmlCommandError) -> MmlError {
    let excerpt: String = from_command.iter().take(EXCERPT_CHARACTERS).map(|next| next.character).collect();
    let excerpt = excerpt.replace(char::is_control, "?");
    match &from_command[0].macro_name {
        Some(name) => MmlError::CommandInMacro { excerpt, name: name.to_string(), cause },
        None => MmlError::Command { excerpt, cause },
    }
}
