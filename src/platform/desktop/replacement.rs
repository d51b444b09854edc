//! Replaces a file in one step on Windows and macOS. Linux has a library for it, whose unfinished files have no name.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

/// A virus scanner opens each new file for a moment, and Windows renames nothing over an open file.
const MOST_ATTEMPTS: u32 = 20;
const WAIT_BETWEEN_ATTEMPTS: Duration = Duration::from_millis(50);
/// Windows' ERROR_SHARING_VIOLATION.
const FILE_IN_USE: i32 = 32;

/// A temporary file beside its target. It is removed unless it has taken the target's place.
pub struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    pub fn open(target: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(target)?.with_file_name("");
        // Made like any other file, it gets the usual permissions and not a temporary file's.
        let file = Builder::new().prefix(".keyon-").make_in(folder, |path| File::create_new(path))?;
        if let Ok(older) = target.metadata() {
            // Some shared folders have no permissions to set.
            _ = file.as_file().set_permissions(older.permissions());
        }
        Ok(Self { file, target: target.to_owned() })
    }

    pub fn commit(self) -> io::Result<()> {
        sync(self.file.as_file())?;
        let mut temporary = self.file.into_temp_path();
        retry_while_in_use(|| std::fs::rename(&temporary, &self.target))?;
        temporary.disable_cleanup(true);
        Ok(())
    }
}

fn sync(file: &File) -> io::Result<()> {
    let outcome = file.sync_all();
    // There that is F_FULLFSYNC, which an SMB share refuses.
    #[cfg(target_os = "macos")]
    let outcome = outcome.or_else(|_| Ok(rustix::fs::fsync(file)?));
    outcome
}

fn retry_while_in_use(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let may_be_in_use = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied || cfg!(windows) && error.raw_os_error() == Some(FILE_IN_USE)
    };
    for _ in 1..MOST_ATTEMPTS {
        match attempt() {
            Err(error) if may_be_in_use(&error) => thread::sleep(WAIT_BETWEEN_ATTEMPTS),
            outcome => return outcome,
        }
    }
    attempt()
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Replacement {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn no_temporary_file_is_left_whether_or_not_the_target_can_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let replace = |name: &str| {
            let mut file = Replacement::open(&folder.path().join(name))?;
            file.write_all(b"new")?;
            file.commit()
        };
        fs::write(folder.path().join("song"), "old").unwrap();
        fs::create_dir(folder.path().join("taken")).unwrap();

        replace("song").unwrap();
        replace("taken").unwrap_err();
        assert_eq!(fs::read(folder.path().join("song")).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_file_that_is_in_use_for_a_moment_is_replaced_after_it() {
        let mut outcomes = [Err(io::ErrorKind::PermissionDenied.into()), Ok(())].into_iter();
        retry_while_in_use(|| outcomes.next().unwrap()).unwrap();
    }
}
