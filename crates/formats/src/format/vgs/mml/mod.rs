//! The console's Music Macro Language, compiled to exactly the records that its own compilers give.
//!
//! `text` cuts the file into lines, `macros` expands them, `channel` runs their commands, which `scanner` reads,
//! and `merge` joins the channels into one list.

mod channel;
mod error;
mod macros;
mod merge;
mod scanner;
mod state;
mod text;

use keyon_bank::{limits, vgs};

pub use error::{MmlCommandError, MmlError, MmlLineError};
pub use merge::CompiledMml;
pub use state::MmlState;
pub use text::{decode, is_mml, warnings};

use channel::MmlChannel;
use macros::MmlMacros;
use text::MmlLine;

const DEFAULT_BPM: u32 = 120;
/// Merging can put a wait in front of each record, and so double their number.
const MOST_UNMERGED_RECORDS: usize = limits::RECORDS / 2;

pub fn compile(text: &str) -> Result<CompiledMml, MmlLineError> {
    let mut compiler = MmlCompiler {
        macros: MmlMacros::default(),
        channels: (0..vgs::CHANNELS).map(MmlChannel::new).collect(),
        bpm: DEFAULT_BPM,
    };
    for (index, content) in text::lines(text).enumerate() {
        let line = index + 1;
        compiler.compile_line(content, line).map_err(|cause| MmlLineError { line, cause })?;
    }
    merge::merge(compiler.channels)
}

struct MmlCompiler {
    macros: MmlMacros,
    channels: Vec<MmlChannel>,
    /// All channels share the tempo, which changes in the order of the text.
    bpm: u32,
}

impl MmlCompiler {
    fn compile_line(&mut self, content: &str, line: usize) -> Result<(), MmlError> {
        if content.is_empty() {
            return Ok(());
        }
        match MmlLine::parse(content).ok_or(MmlError::UnknownLine)? {
            MmlLine::Macro { definition } => self.macros.define(definition)?,
            MmlLine::Channel { number, commands } => {
                let channel = self.channels.get_mut(number as usize).ok_or(MmlError::NoSuchChannel(number))?;
                let characters = self.macros.expand(commands)?;
                channel.compile_line(&characters, line, &mut self.bpm)?;
            }
        }

        let records: usize = self.channels.iter().map(|channel| channel.records.len()).sum();
        if records > MOST_UNMERGED_RECORDS {
            return Err(MmlError::TooManyRecords);
        }
        Ok(())
    }
}
