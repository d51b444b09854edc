//! Turns a song's records into the VGS console's, and finds all that the console cannot play.

mod channel;
mod checks;

use std::collections::HashSet;
use std::sync::Arc;

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{self as bank, Action, Pass, Record};

use self::channel::{ConsoleChannel, Instruction};
pub use self::checks::{ConsoleLimits, check_settings};
use super::error::{CompileError, CompileErrorKind};
use super::records::{AssembledBlock, origin_of};
use super::source::SourceSong;
use crate::console::ConsoleVoice;
use crate::name::Name;

const CHANNELS: usize = vgs::CHANNELS as usize;

/// Gives `compiled` the console's records in place of those of the `wave` module, which are those of `blocks`.
pub fn translate(
    source: SourceSong<'_>,
    compiled: &mut bank::Song,
    blocks: &[Arc<AssembledBlock>],
    instruments: &[Name],
    limits: ConsoleLimits,
) -> Result<(), Vec<CompileError>> {
    let records = &compiled.records;
    let mut translator = Translator {
        source,
        records,
        blocks,
        voices: instruments.iter().map(|name| checks::console_voice(source.project, name, limits)).collect(),
        channels: Default::default(),
        translations: vec![None; records.len()],
        errors: Vec::new(),
        reported: HashSet::new(),
    };

    // What a record becomes depends on what came before, so the records that are played go in their order.
    let pass = Pass::new(compiled);
    let played: Vec<usize> = pass.steps().map(|step| step.index).collect();
    for &record in &played {
        translator.translate(record);
    }
    if let Some(loop_step) = pass.loop_step {
        translator.release_notes_held_into_loop(&played[loop_step..]);
    }
    for record in 0..records.len() {
        translator.translate(record);
    }

    if !translator.errors.is_empty() {
        return Err(translator.errors);
    }
    let translations = translator.translations;
    replace_records(compiled, translations, source.song.master);
    Ok(())
}

struct Translator<'a> {
    source: SourceSong<'a>,
    records: &'a [Record],
    blocks: &'a [Arc<AssembledBlock>],
    /// Each instrument in the console's terms, by its index in the records. An error counts once it is used.
    voices: Vec<Result<ConsoleVoice, CompileErrorKind>>,
    channels: [ConsoleChannel; CHANNELS],
    /// What each channel record becomes, once it is translated.
    translations: Vec<Option<Vec<Instruction>>>,
    errors: Vec<CompileError>,
    reported: HashSet<CompileErrorKind>,
}

impl Translator<'_> {
    /// Translates the record of this index, unless that is done.
    fn translate(&mut self, index: usize) {
        if self.translations[index].is_some() {
            return;
        }
        match self.records[index] {
            Record::Label | Record::Jump { .. } | Record::End => {
                for channel in &mut self.channels {
                    channel.forget_sent_times();
                }
            }
            Record::Channel { channel, action } => {
                let note_follows = self.note_follows(index, channel);
                match self.channels[usize::from(channel)].translate(action, &self.voices, note_follows) {
                    Ok(instructions) => self.translations[index] = Some(instructions),
                    Err(cause) => self.report(index, cause),
                }
            }
            _ => {}
        }
    }

    /// Whether `channel` starts a note in the record of this index, or in those of its own that come right after.
    fn note_follows(&self, index: usize, channel: u8) -> bool {
        let is_of_channel =
            |record: &&Record| matches!(record, Record::Channel { channel: own, .. } if *own == channel);
        self.records[index..].iter().take_while(is_of_channel).any(|record| record.is_key_on())
    }

    /// Reports each cause only at the first record that has it.
    fn report(&mut self, index: usize, cause: CompileErrorKind) {
        let is_new = self.reported.insert(cause.clone());
        if is_new {
            let address = origin_of(self.blocks, index).unwrap_or_default();
            self.errors.push(self.source.cell_error(address, cause));
        }
    }

    /// Keeps the key-off that ends a note held across the loop's jump, though it had nothing to release at first.
    fn release_notes_held_into_loop(&mut self, looped: &[usize]) {
        let mut is_held = self.channels.map(|channel| channel.is_held);
        for &index in looped {
            let Record::Channel { channel, action } = self.records[index] else { continue };
            let channel = usize::from(channel);
            match action {
                Action::KeyOff if is_held[channel] => {
                    self.translations[index] = Some(vec![Instruction::KEY_OFF]);
                    is_held[channel] = false;
                }
                Action::KeyOn { .. } => is_held[channel] = false,
                _ => {}
            }
        }
    }
}

/// Puts each channel record's translation in its place, and points jumps and sections at where their labels now are.
fn replace_records(song: &mut bank::Song, translations: Vec<Option<Vec<Instruction>>>, master: usize) {
    let records = &song.records;
    let mut assembled = vec![Record::Vgs { channel: 0, operation: Operation::Master, value: master as u32 }];
    let mut new_indices = Vec::with_capacity(records.len());

    for (&record, translation) in records.iter().zip(translations) {
        new_indices.push(assembled.len() as u32);
        if let Record::Channel { channel, .. } = record {
            for Instruction { operation, value } in translation.unwrap_or_default() {
                assembled.push(Record::Vgs { channel, operation, value });
            }
        } else {
            assembled.push(record);
        }
    }

    for record in &mut assembled {
        if let Record::Jump { target } = record {
            *target = new_indices[*target as usize];
        }
    }
    for section in &mut song.sections {
        section.label = new_indices[section.label as usize];
    }
    song.records = assembled;
}
