//! A private display and sound server, with a folder for the test's files.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::process::Process;
use crate::wait::wait_until;

pub const KEYON: &str = env!("CARGO_BIN_EXE_keyon");

/// Sound has a deadline, so these tests take turns and do not compete for the processor.
static TURN: Mutex<()> = Mutex::new(());

/// A running `scripts/virtual-desktop`.
pub struct Desktop {
    script: Child,
    /// The variables that lead a program to this display and sound server.
    environment: HashMap<String, String>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);

        // The command inside prints its environment and an empty entry, and then lives until its input is closed.
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/virtual-desktop"))
            .args(["sh", "-c", "env -0; printf '\\0'; cat"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let environment = read_environment(script.stdout.take().unwrap());

        let desktop = Self { script, environment, folder: tempfile::tempdir().unwrap(), _turn: turn };
        assert!(!desktop.environment.is_empty(), "the desktop did not start; scripts/test installs what it needs");
        fs::create_dir(desktop.path("keyon")).unwrap();
        desktop.write("keyon/settings.toml", "output.buffer_frames = 4096");
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Prepares a program to run on this desktop, in its folder.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(&self.environment)
            .env("XDG_CONFIG_HOME", self.folder.path())
            .env("XDG_DATA_HOME", self.folder.path())
            .current_dir(&self.folder);
        command
    }

    /// Prepares a program that finds no file chooser, except one that the test has put into its folder.
    pub fn command_without_chooser(&self, program: &str) -> Command {
        let mut command = self.command(program);
        command.env("PATH", self.folder.path()).env("XDG_DATA_DIRS", self.folder.path());
        command
    }

    /// Runs a program that must succeed. Spaces separate the arguments.
    #[track_caller]
    pub fn run(&self, program: &str, arguments: &str) {
        let status = Process::spawn(self.command(program).args(arguments.split(' '))).wait_for_exit();
        assert!(status.success(), "{program} {arguments}");
    }

    /// Runs a program that may fail, and returns what it has printed.
    pub fn output(&self, program: &str, arguments: &str) -> Vec<u8> {
        self.command(program).args(arguments.split(' ')).output().unwrap().stdout
    }

    pub fn output_text(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.output(program, arguments)).unwrap()
    }

    pub fn stop_sound_server(&self) {
        self.run("pactl", "exit");
        wait_until("the sound server has gone", || !self.sound_socket().exists());
    }

    /// Starts a sound server in place of the one that was stopped. Its one speaker runs at 44,100 Hz.
    pub fn start_mono_sound_server(&self) -> Process {
        let socket = self.sound_socket().display();
        let cookie = &self.environment["PULSE_COOKIE"];
        let server = Process::spawn(
            self.command("pulseaudio")
                .env("HOME", self.folder.path())
                .args(["-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1"])
                .args(["-L", "module-null-sink sink_name=virtual format=float32le rate=44100 channels=1 norewinds=1"])
                .args(["-L", &format!("module-native-protocol-unix socket='{socket}' auth-cookie='{cookie}'")])
                .stderr(Stdio::null()),
        );
        wait_until("the sound server answers", || self.output_text("pactl", "info").contains("virtual"));
        server
    }

    /// Waits until a program plays in a format, which is written as `pactl` does: `2ch 48000Hz`.
    #[track_caller]
    pub fn wait_for_stream(&self, format: &str) {
        let streams = || self.output_text("pactl", "list short sink-inputs");
        wait_until(&format!("a stream plays in {format}"), || streams().contains(format));
    }

    fn sound_socket(&self) -> &Path {
        Path::new(self.environment["PULSE_SERVER"].trim_start_matches("unix:"))
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Waiting closes the script's input, which ends it.
        _ = self.script.wait();
    }
}

/// Reads `NAME=value` entries that end with a zero byte, up to an empty one.
fn read_environment(output: ChildStdout) -> HashMap<String, String> {
    let mut environment = HashMap::new();
    for entry in BufReader::new(output).split(0) {
        let entry = entry.unwrap();
        let entry = String::from_utf8_lossy(&entry);
        let Some((name, value)) = entry.split_once('=') else { break };
        environment.insert(name.to_owned(), value.to_owned());
    }
    environment
}
