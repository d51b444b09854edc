//! The Stage's log of calls, events and errors.

use std::collections::VecDeque;
use std::mem::{self, Discriminant};

use keyon_engine::Event;

use crate::error::SongCompileError;
use crate::link::call::GameCall;
use crate::link::client::EngineClient;
use crate::link::number::MessageNumber;

const MOST_LINES: usize = 200;

/// Why something failed on the Stage.
#[derive(Debug, thiserror::Error)]
pub enum StageError {
    #[error("No new bank: song {0}")]
    Compile(#[source] SongCompileError),
    #[error("No new bank: {0}")]
    Bank(#[source] keyon_engine::Error),
    #[error(transparent)]
    Refused(keyon_engine::Error),
}

/// A line of the Stage's log. Calls and events are kept as text, so that the log keeps no old bank alive.
pub enum LogLine {
    Call(String),
    Event(String),
    Error(StageError),
}

/// The latest lines.
#[derive(Default)]
pub struct StageLog {
    entries: VecDeque<LogEntry>,
}

struct LogEntry {
    line: LogLine,
    /// Which call this is, if it is one.
    call_kind: Option<Discriminant<GameCall>>,
    /// The call's message, while the engine may still refuse it.
    unanswered: Option<MessageNumber>,
}

impl From<LogLine> for LogEntry {
    fn from(line: LogLine) -> Self {
        Self { line, call_kind: None, unanswered: None }
    }
}

impl StageLog {
    /// The lines, oldest first.
    pub fn lines(&self) -> impl Iterator<Item = &LogLine> {
        self.entries.iter().map(|entry| &entry.line)
    }

    /// Adds a call. A knob that is being turned keeps one line.
    pub(super) fn write_call(&mut self, call: &GameCall) {
        let call_kind = Some(mem::discriminant(call));
        if call.sets_value() && self.entries.back().is_some_and(|last| last.call_kind == call_kind) {
            self.entries.pop_back();
        }
        self.push(LogEntry { line: LogLine::Call(call.to_string()), call_kind, unanswered: None });
    }

    /// Notes which message carries the call that has just been written.
    pub(super) fn await_answer(&mut self, number: MessageNumber) {
        if let Some(last) = self.entries.back_mut() {
            last.unanswered = Some(number);
        }
    }

    /// Stops waiting for answers, as the engine that was asked has gone.
    pub(super) fn forget_unanswered(&mut self) {
        for entry in &mut self.entries {
            entry.unanswered = None;
        }
    }

    /// Puts an error under each call that the engine has newly refused.
    pub(super) fn write_refusals(&mut self, engine: &EngineClient) {
        // From the end, so that a new line moves none that is still to be looked at.
        for index in (0..self.entries.len()).rev() {
            let answered = self.entries[index].unanswered.take_if(|number| engine.is_answered(*number));
            if let Some(error) = answered.and_then(|number| engine.refusal(number)) {
                let line = LogLine::Error(StageError::Refused(error.clone()));
                self.entries.insert(index + 1, line.into());
            }
        }
        self.drop_oldest();
    }

    pub(super) fn write_event(&mut self, event: &Event) {
        let text = format!("{:?} \"{}\" at beat {:.2}", event.kind(), event.name(), event.beat());
        self.push(LogLine::Event(text).into());
    }

    pub(super) fn write_error(&mut self, error: StageError) {
        self.push(LogLine::Error(error).into());
    }

    fn push(&mut self, entry: LogEntry) {
        self.entries.push_back(entry);
        self.drop_oldest();
    }

    fn drop_oldest(&mut self) {
        let excess = self.entries.len().saturating_sub(MOST_LINES);
        self.entries.drain(..excess);
    }
}
