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
    /// Whether the system has a chooser. Without one, the user types paths.
    fn is_available(&self, access: Access) -> bool;

    /// Opens the chooser at the path `near`. The picked path arrives later. If the user cancels, the channel closes.
    fn choose(&self, near: &Path, extensions: &[&str], access: Access) -> Receiver<PathBuf>;
}
