//! The desktop's file chooser.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use keyon_session::platform::chooser::{Access, FileChooser};

/// The system's own dialog. The window waits while it is open.
pub struct SystemChooser;

impl FileChooser for SystemChooser {
    fn choose(&self, near: &Path, extensions: &[&str], access: Access) -> Receiver<PathBuf> {
        let folder = near.ancestors().find(|path| path.is_dir()).unwrap_or(near);
        let name = near.file_name().unwrap_or_default().to_string_lossy();
        let dialog = rfd::FileDialog::new().add_filter(extensions.join(", "), extensions).set_directory(folder);
        let picked = match access {
            Access::Read => dialog.pick_file(),
            Access::Write => dialog.set_file_name(name).save_file(),
        };

        let (sender, receiver) = mpsc::channel();
        if let Some(path) = picked {
            sender.send(path).expect("the receiver is still here");
        }
        receiver
    }
}
