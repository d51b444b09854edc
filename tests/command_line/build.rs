//! `keyon build`.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::*;

const PROJECT: &str = "format = 1\ntitle = '\"*/ ../x'\n[instruments.i]\nwave = 'saw'\n[songs.main]\nloop = 0\n\
    positions.0 = { cues = { 4 = 'go' } }\n[[songs.main.channels]]\nname = 'a'\norder = ['a']\n\
    patterns.a = '''\n0 C-4 i\n2 off'''\n[[sounds.con.layers]]\nwave = 'saw'\nlength = 0.1\n[[sounds.'音'.layers]]\nwave = 'saw'\nlength = 0.2\n";

/// Is killed when the test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and(self.0.wait());
    }
}

impl Folder {
    pub fn text(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap_or_default()
    }

    /// Its standard error goes to the file `log`.
    pub fn start(&self, command: &mut Command) -> Running {
        let log = fs::File::create(self.0.path().join("log")).unwrap();
        Running(command.current_dir(&self.0).stdout(Stdio::null()).stderr(log).spawn().unwrap())
    }

    pub fn wait_for(&self, file: &str, words: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.text(file).contains(words) {
            assert!(Instant::now() < deadline, "no `{words}` in {}", self.text(file));
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn a_build_is_whole_and_repeatable() {
    let folder = Folder::with(PROJECT);
    for output in ["a", "b"] {
        folder.succeed(&format!("build in.keyon -o {output} --format wav,ogg"));
    }
    let read = |file: String| fs::read(folder.0.path().join(file)).unwrap();
    for file in ["bank.kob", "manifest.json", "names.h", "songs/main.ogg", "sounds/con~.wav", "sounds/音.ogg"] {
        assert!(read(format!("a/{file}")) == read(format!("b/{file}")), "{file}");
    }
    assert!(read("a/songs/main.wav".into()) == folder.export("in.keyon", "x.wav", ""));
    assert!(read("a/bank.kob".into()) == folder.export("in.keyon", "x.kob", ""));

    let manifest: serde_json::Value = serde_json::from_str(&folder.text("a/manifest.json")).unwrap();
    let song = &manifest["songs"][0];
    assert!(manifest["title"] == "\"*/ ../x" && song["bpm"] == 120.0 && song["loop"]["length_frames"] == 96_000);
    assert!(song["cues"][0]["name"] == "go" && song["cues"][0]["frame"] == 24_000 && song["loudness"]["lufs"].is_f64());
    assert!(folder.text("a/names.rs").contains("pub const SOUND_U97F3: &str = \"\\u{97f3}\";"));
    assert!(folder.text("a/names.h").contains("#define SOUND_U97F3 \"\\351\\237\\263\""));
}

#[test]
fn names_that_would_be_one_constant_are_refused() {
    let folder = Folder::with(&format!("{PROJECT}[[sounds.u97f3.layers]]\nwave = 'saw'\n"));
    let (status, _, error) = folder.run("build in.keyon -o out");
    assert!(status == 1 && error.contains("SOUND_U97F3") && !folder.0.path().join("out").exists(), "{error}");
}

#[test]
fn a_watch_outlives_an_error_and_keeps_the_constants() {
    let folder = Folder::with(PROJECT);
    let _watch =
        folder.start(Command::new(env!("CARGO_BIN_EXE_keyon")).args("build in.keyon -o out --watch".split(' ')));
    folder.wait_for("log", "built");
    let names = folder.text("out/names.rs");
    fs::write(folder.0.path().join("in.keyon"), "format = 1\noops").unwrap();
    folder.wait_for("log", "in.keyon:2");
    let with_new_first =
        PROJECT.replace("[[sounds.con", "[[sounds.new.layers]]\nwave = 'saw'\nlength = 0.1\n[[sounds.con");
    fs::write(folder.0.path().join("in.keyon"), with_new_first).unwrap();
    folder.wait_for("out/names.rs", "SOUND_NEW");
    assert!(names.lines().all(|line| folder.text("out/names.rs").contains(line)));
}
