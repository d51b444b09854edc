//! The desktop's file chooser.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::{env, thread};

use keyon_session::platform::chooser::{Access, FileChooser};
use rfd::{AsyncFileDialog, FileHandle};

use super::waker::Waker;

/// The system's own dialog. The window goes on drawing while it is open.
pub struct SystemChooser {
    /// What each dialog starts from: it has the window as its parent.
    pub blank: AsyncFileDialog,
    pub waker: Waker,
}

impl FileChooser for SystemChooser {
    /// On Linux, rfd needs a portal or zenity, and reports their lack as a cancelled dialog.
    fn is_available(&self, _: Access) -> bool {
        static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
            let portal = "dbus-1/services/org.freedesktop.portal.Desktop.service";
            !cfg!(target_os = "linux") || is_on_path("PATH", "zenity") || is_on_path("XDG_DATA_DIRS", portal)
        });
        *IS_AVAILABLE
    }

    fn choose(&self, near: &Path, extensions: &[&str], access: Access) -> Receiver<PathBuf> {
        let folder = near.ancestors().find(|path| path.is_dir()).unwrap_or(near);
        let name = near.file_name().unwrap_or_default().to_string_lossy();

        // A filter on Linux minds the case.
        let spellings: Vec<String> =
            extensions.iter().flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()]).collect();
        let dialog = self.blank.clone().add_filter(extensions.join(", "), &spellings).set_directory(folder);

        // macOS wants the dialog opened on this thread. Only the waiting is left to another.
        match access {
            // Zenity starts among the recent files, unless the folder is given as the file's name.
            Access::Read if cfg!(target_os = "linux") => {
                self.await_file(dialog.set_file_name(folder.join("").to_string_lossy()).pick_file())
            }
            Access::Read => self.await_file(dialog.pick_file()),
            Access::Write => self.await_file(dialog.set_file_name(name).save_file()),
        }
    }
}

impl SystemChooser {
    fn await_file(&self, answer: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Receiver<PathBuf> {
        let (sender, receiver) = mpsc::channel();
        let waker = self.waker.clone();

        thread::spawn(move || {
            if let Some(file) = pollster::block_on(answer) {
                // The user may have closed the prompt that was waiting.
                _ = sender.send(file.path().to_owned());
            }
            drop(sender);
            waker.wake();
        });
        receiver
    }
}

/// Whether any folder that an environment variable lists has `file`. Without the variable, it looks in `/usr/share`.
fn is_on_path(variable: &str, file: &str) -> bool {
    let folders = env::var_os(variable).unwrap_or_else(|| "/usr/share".into());
    env::split_paths(&folders).any(|folder| folder.join(file).exists())
}
