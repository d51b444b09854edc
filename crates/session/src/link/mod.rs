//! How the editor talks to the engine: messages go to it, and reports come back.
//!
//! Both can be serialised, and nothing waits for an answer, so the engine may run where the editor's memory cannot be
//! reached, as in a browser's AudioWorklet. [`local::LocalLink`] serves an engine in the same process, and
//! [`remote`] any other.

pub mod arguments;
pub mod call;
pub(crate) mod client;
pub mod local;
pub mod message;
pub mod number;
pub mod remote;
pub mod report;

use message::EngineMessage;
use number::MessageNumber;
use report::EngineReport;

/// The way to one engine.
pub trait EngineLink {
    /// Passes a message on. Messages arrive in order, and reports name them by their numbers.
    fn send(&mut self, number: MessageNumber, message: EngineMessage<'_>);

    /// Takes what the engine has reported since the last call. Several reports are joined with
    /// [`EngineReport::append`].
    fn poll(&mut self) -> Option<EngineReport>;
}
