//! Follows the state of one of the console's channels, so that it is sent only what changes.

use keyon_bank::vgs::Operation;
use keyon_bank::{Action, FULL_VOLUME, Setting};

use crate::compile::error::CompileErrorKind;
use crate::console::ConsoleVoice;
use crate::note::Key;

/// One of the console's records, without its channel.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    pub value: u32,
}

impl Instruction {
    pub const KEY_OFF: Self = Self::new(Operation::KeyOff, 0);

    const fn new(operation: Operation, value: u32) -> Self {
        Self { operation, value }
    }
}

/// The times that the console was last sent. `None` is a time that is not known, as after a label.
#[derive(Clone, Copy, Default)]
struct SentTimes {
    attack: Option<u32>,
    release: Option<u32>,
    pitch_down: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct ConsoleChannel {
    /// Whether a note has started and was not yet released.
    pub is_held: bool,
    voice: Option<ConsoleVoice>,
    last_key: Option<Key>,
    has_volume: bool,
    sent: SentTimes,
}

impl ConsoleChannel {
    /// Has the times sent again, for a place that the song can reach in more than one way.
    pub fn forget_sent_times(&mut self) {
        self.sent = SentTimes::default();
    }

    /// What to send for an action. `note_follows` is whether a note starts at the same tick.
    pub fn translate(
        &mut self,
        action: Action,
        voices: &[Result<ConsoleVoice, CompileErrorKind>],
        note_follows: bool,
    ) -> Result<Vec<Instruction>, CompileErrorKind> {
        match action {
            Action::KeyOn { key } => self.start_note(Key::from_midi(key.into())),
            Action::Retrigger => self.start_note(self.last_key),
            Action::KeyOff if self.is_held => {
                self.is_held = false;
                Ok(vec![Instruction::KEY_OFF])
            }
            // A second key-off would start the release again, at full level.
            Action::KeyOff => Ok(Vec::new()),
            Action::Cut => {
                self.is_held = false;
                self.sent.release = Some(0);
                Ok(vec![Instruction::new(Operation::Release, 0), Instruction::KEY_OFF])
            }
            Action::Set { setting: Setting::Instrument, value } => {
                let voice = voices[value as usize].clone();
                self.voice = voice.as_ref().ok().copied();
                let voice = voice?;
                Ok(if note_follows { Vec::new() } else { self.send_times(voice) })
            }
            Action::Set { setting: Setting::Volume, value } => {
                self.has_volume = true;
                Ok(vec![Instruction::new(Operation::Volume, value as u32)])
            }
            Action::Set { .. } | Action::Bend { .. } | Action::Sweep { .. } => Ok(Vec::new()),
        }
    }

    fn start_note(&mut self, key: Option<Key>) -> Result<Vec<Instruction>, CompileErrorKind> {
        let Some(key) = key else { return Ok(Vec::new()) };
        let Some(voice) = self.voice else { return Ok(Vec::new()) };

        // A pitch-down is sent for each note, which starts its steps anew.
        if voice.pitch_down > 0 {
            self.sent.pitch_down = None;
        }
        let mut instructions = self.send_times(voice);
        if !self.has_volume {
            self.has_volume = true;
            instructions.push(Instruction::new(Operation::Volume, FULL_VOLUME.into()));
        }

        self.last_key = Some(key);
        self.is_held = true;
        instructions.push(Instruction::new(Operation::KeyOn, voice.key_on(key)?));
        Ok(instructions)
    }

    /// The times of `voice` that the console does not have yet.
    fn send_times(&mut self, voice: ConsoleVoice) -> Vec<Instruction> {
        let mut instructions = Vec::new();
        let mut send = |operation, sent: &mut Option<u32>, samples| {
            if *sent != Some(samples) {
                *sent = Some(samples);
                instructions.push(Instruction::new(operation, samples));
            }
        };
        send(Operation::Attack, &mut self.sent.attack, voice.attack);
        send(Operation::Release, &mut self.sent.release, voice.release);
        send(Operation::PitchDown, &mut self.sent.pitch_down, voice.pitch_down);
        instructions
    }
}
