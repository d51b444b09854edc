//! A private display and sound server, and the tools that work them.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
/// Samples of recording, for playback to start in.
const LEAD_IN: usize = 2 * 48_000 * 2;

/// Sound has a deadline, so these tests do not compete for the processor.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    server: Child,
    environment: Vec<(String, String)>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

/// Is stopped when dropped.
pub struct Process(Child);

impl Desktop {
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/virtual-desktop"));
        // It lives until its input is closed.
        command.args(["sh", "-c", "env -0; printf '\\0'; cat"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let variables = BufReader::new(server.stdout.take().unwrap()).split(0).map(Result::unwrap);
        let pair = |bytes: Vec<u8>| {
            String::from_utf8_lossy(&bytes).split_once('=').map(|(name, value)| (name.into(), value.into()))
        };
        let environment: Vec<_> = variables.map_while(pair).collect();
        assert!(!environment.is_empty(), "the desktop did not start; scripts/test installs what it needs");
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("keyon")).unwrap();
        fs::write(folder.path().join("keyon/settings.toml"), "output.buffer_frames = 4096").unwrap();
        Self { server, environment, folder, _turn: turn }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(self.environment.clone())
            .env("XDG_CONFIG_HOME", self.folder.path())
            .env("XDG_DATA_HOME", self.folder.path())
            .current_dir(&self.folder);
        command
    }

    pub fn keyon(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_keyon"))
    }

    pub fn run(&self, program: &str, arguments: &str) {
        assert!(self.command(program).args(arguments.split(' ')).status().unwrap().success(), "{program} {arguments}");
    }

    /// In place of the one that has exited. Its one speaker runs at 44,100 Hz.
    pub fn start_mono_sound_server(&self) -> Process {
        let variable = |name: &str| &self.environment.iter().find(|it| it.0 == name).unwrap().1;
        let (socket, cookie) = (variable("PULSE_SERVER").trim_start_matches("unix:"), variable("PULSE_COOKIE"));
        let mut command = self.command("pulseaudio");
        command.env("HOME", self.folder.path()).args([
            "-n",
            "--daemonize=no",
            "--use-pid-file=no",
            "--exit-idle-time=-1",
        ]);
        command.args(["-L", "module-null-sink sink_name=virtual format=float32le rate=44100 channels=1 norewinds=1"]);
        command.args(["-L", &format!("module-native-protocol-unix socket='{socket}' auth-cookie='{cookie}'")]);
        let server = Process(command.stderr(Stdio::null()).spawn().unwrap());
        self.wait_for("the sound server", || self.output("pactl", "info").contains("virtual"));
        server
    }

    pub fn output(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.command(program).args(arguments.split(' ')).output().unwrap().stdout).unwrap()
    }

    pub fn keys(&self, keys: &str) {
        self.run("xdotool", &format!("key --delay 150 {keys}"));
        sleep(Duration::from_millis(500));
    }

    pub fn wait_for(&self, what: &str, mut has_happened: impl FnMut() -> bool) {
        let start = Instant::now();
        while !has_happened() {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
            sleep(Duration::from_millis(50));
        }
    }

    /// Returns once it has drawn a frame and has the keyboard.
    pub fn open_editor(&self, file: &str) -> Process {
        self.start_editor(self.keyon().arg(file), &file.replace(".keyon", " - Keyon"))
    }

    pub fn start_editor(&self, command: &mut Command, title: &str) -> Process {
        let editor = Process(command.spawn().unwrap());
        let focused = || self.command("xdotool").args(["getactivewindow", "getwindowname"]).output().unwrap().stdout;
        self.wait_for("the window", || focused().starts_with(title.as_bytes()));
        sleep(Duration::from_millis(500));
        editor
    }

    /// Interleaved stereo, from before `play` until at least `samples` after it.
    pub fn record(&self, play: impl Fn(), samples: usize) -> Vec<f32> {
        let arguments = ["-d", "virtual.monitor", "--latency-msec=20", "--format=float32le", "--rate=48000"];
        let mut recorder = Process(self.command("parec").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let mut output = recorder.0.stdout.take().unwrap();
        output.read_exact(&mut [0; 8]).unwrap();
        let reader = std::thread::spawn(move || {
            let mut bytes = vec![0; 4 * (LEAD_IN + samples)];
            output.read_exact(&mut bytes).map(|()| bytes)
        });
        play();
        reader.join().unwrap().unwrap().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Waiting closes its input.
        _ = self.server.wait();
    }
}

impl Process {
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn wait(mut self, desktop: &Desktop) -> ExitStatus {
        desktop.wait_for("the exit", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
