//! Files in a browser: what is read was chosen or dropped, and what is written becomes a download.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use keyon_formats::{MemorySink, Sink};
use keyon_session::document::THEME_EXTENSION;
use keyon_session::platform::chooser::{Access, FileChooser};
use keyon_session::platform::storage::{FileWatch, SharedSink, Storage};
use wasm_bindgen::closure::Closure;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::host::Host;

pub const SETTINGS_PATH: &str = "keyon-settings.toml";

#[derive(Clone)]
pub struct BrowserFiles {
    host: Host,

    /// The file that the user has handed over last.
    received: MemorySink,

    /// What the exports that are under way have written.
    exported: MemorySink,
}

impl BrowserFiles {
    pub fn new(host: Host) -> Self {
        Self { host, received: MemorySink::default(), exported: MemorySink::default() }
    }

    /// Makes a file readable under its name. A theme stays so for later visits.
    pub fn receive(&self, name: &str, bytes: Vec<u8>) -> PathBuf {
        let path = PathBuf::from(name);
        if is_setting(&path) {
            self.host.write_setting(name, &String::from_utf8_lossy(&bytes));
        }

        self.received.take_files();
        self.received.write(&path, &bytes).expect("memory takes any file");
        path
    }
}

fn is_setting(path: &Path) -> bool {
    keyon_formats::file_name::extension(path) == THEME_EXTENSION
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Storage for BrowserFiles {
    fn sink(&self) -> SharedSink {
        Arc::new(self.exported.clone())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn working_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn watch(&self, _: &Path) -> Box<dyn FileWatch> {
        Box::new(NoWatch)
    }

    fn makes_downloads(&self) -> bool {
        true
    }

    /// Downloads the one file of an export, or a zip of several.
    fn end_export(&self, is_complete: bool) {
        let files = Vec::from_iter(self.exported.take_files());
        match &files[..] {
            [(path, bytes)] if is_complete => self.host.download(&name_of(path), bytes),
            [(first, _), ..] if is_complete => {
                let name = first
                    .iter()
                    .find(|part| *part != "/" && *part != "..")
                    .map(Path::new)
                    .unwrap_or(first)
                    .with_extension("zip");
                self.host.download(&name_of(&name), &zipped(&files).expect("memory takes any file"));
            }
            _ => {}
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.received
            .read(path)
            .or_else(|error| self.host.read_setting(&name_of(path)).map(String::into_bytes).ok_or(error))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if is_setting(path) {
            self.host.write_setting(&name_of(path), &String::from_utf8_lossy(bytes));
        } else {
            self.host.download(&name_of(path), bytes);
        }
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        is_setting(path) && self.read(path).is_ok()
    }
}

fn zipped(files: &[(PathBuf, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl FileChooser for BrowserFiles {
    /// Where a download goes is the browser's matter, so a file to write only has its name typed.
    fn is_available(&self, access: Access) -> bool {
        access == Access::Read
    }

    fn choose(&self, _: &Path, extensions: &[&str], _: Access) -> Receiver<PathBuf> {
        let (sender, receiver) = mpsc::channel();
        let files = self.clone();
        let answer = Closure::once_into_js(move |name: Option<String>, bytes: Option<Vec<u8>>| {
            if let Some((name, bytes)) = name.zip(bytes) {
                _ = sender.send(files.receive(&name, bytes));
            }
        });
        self.host.choose_file(&format!(".{}", extensions.join(",.")), answer);
        receiver
    }
}

struct NoWatch;

impl FileWatch for NoWatch {
    fn take_change(&mut self) -> bool {
        false
    }
}
