//! Why a bank is refused.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    BadBank(String),
}

impl Error {
    pub(crate) fn bad_bank(cause: impl ToString) -> Self {
        Self::BadBank(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::BadBank(cause) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}
