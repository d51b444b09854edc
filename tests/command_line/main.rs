//! The program as a build script would call it. This file has what the tests share.

mod adaptive;
mod audio_files;
mod build;
#[cfg(target_os = "linux")]
mod c_library;
mod designing;
mod formats;
mod problems;
mod real_files;
mod sounds;
#[cfg(target_os = "linux")]
mod spatial;

use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use hound::WavReader;
use tempfile::TempDir;

const FROG: &str = include_str!("../data/frog.keyon");

fn keyon() -> Command {
    Command::new(env!("CARGO_BIN_EXE_keyon"))
}

/// A temporary folder in which the program is run.
struct Folder(TempDir);

/// How a run of the program ended.
struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A program that is killed when the test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            _ = self.0.wait();
        }
    }
}

impl Folder {
    /// A folder that holds `project` as `in.keyon`.
    fn with(project: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("in.keyon", project);
        folder
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(file), content).unwrap();
    }

    fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    /// The text of a file, which is empty if the file is not there yet.
    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_default()
    }

    /// The interleaved samples of a float WAV.
    fn floats(&self, file: &str) -> Vec<f32> {
        WavReader::open(self.path(file)).unwrap().samples().map(Result::unwrap).collect()
    }

    /// Runs the program, with arguments that are separated by spaces.
    fn run(&self, arguments: &str) -> Finished {
        let output = keyon().args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        Finished {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> Finished {
        let finished = self.run(arguments);
        assert_eq!(finished.status, 0, "{}", finished.stderr);
        finished
    }

    /// Runs a command that must fail, though its usage is right. Returns the message.
    #[track_caller]
    fn fail(&self, arguments: &str) -> String {
        let finished = self.run(arguments);
        assert_eq!(finished.status, 1, "{arguments}: {}", finished.stderr);
        assert_eq!(finished.stdout, "");
        finished.stderr
    }

    #[track_caller]
    fn assert_bad_usage(&self, arguments: &str) {
        assert_eq!(self.run(arguments).status, 2, "{arguments}");
    }

    /// Returns the bytes of the exported file.
    #[track_caller]
    fn export(&self, input: &str, output: &str, options: &str) -> Vec<u8> {
        self.succeed(&format!("export {input} -o {output} {options}"));
        self.bytes(output)
    }

    /// Exports the project in mono. Returns the samples, and the loop points if there are any.
    #[track_caller]
    fn mono(&self, options: &str) -> (Vec<f32>, Option<Range<usize>>) {
        let wav = self.export("in.keyon", "out.wav", &format!("--mono --bits 32 {options}"));
        (self.floats("out.wav"), loop_points(&wav))
    }

    /// Starts a program whose standard error goes to the file `log`.
    fn start(&self, command: &mut Command) -> Running {
        let log = fs::File::create(self.path("log")).unwrap();
        Running(command.current_dir(&self.0).stdout(Stdio::null()).stderr(log).spawn().unwrap())
    }

    fn wait_for(&self, file: &str, words: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.text(file).contains(words) {
            assert!(Instant::now() < deadline, "no `{words}` in {}", self.text(file));
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// The first loop in a WAV's `smpl` chunk.
fn loop_points(wav: &[u8]) -> Option<Range<usize>> {
    const FIRST_FRAME_OFFSET: usize = 52;
    const LAST_FRAME_OFFSET: usize = 56;

    let chunk = wav.windows(4).rposition(|tag| tag == b"smpl")?;
    let word = |offset: usize| u32::from_le_bytes(*wav[chunk + offset..].first_chunk().unwrap()) as usize;
    Some(word(FIRST_FRAME_OFFSET)..word(LAST_FRAME_OFFSET) + 1)
}
