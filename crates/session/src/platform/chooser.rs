//! The system's own dialog for picking a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

/// Whether a file is picked to be read or to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// Lets the user pick a file.
pub trait FileChooser {
    /// Opens the chooser at the path `near`. The picked path arrives later, or never if the user cancels.
    fn choose(&self, near: &Path, extensions: &[&str], access: Access) -> Receiver<PathBuf>;
}
