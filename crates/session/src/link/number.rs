//! The numbers by which the session and the engine name messages and plays.

use serde::{Deserialize, Serialize};

/// Names a message. The session counts from 1 on each link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MessageNumber(u64);

impl MessageNumber {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Names one play of a sound by the message that starts it, so that the session need not wait for an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayNumber(pub MessageNumber);
