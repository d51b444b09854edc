//! `keyon build` of a soundtrack, on one core and on all.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use crate::songs::SeededSong;
use crate::timing::milliseconds;

const SONGS: usize = 8;

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("soundtrack.keyon");
    fs::write(&project, soundtrack()).unwrap();
    let cores = thread::available_parallelism().unwrap().get();

    let build_on = |core_count: usize| {
        let output = folder.path().join(format!("on-{core_count}"));
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", &format!("0-{}", core_count - 1), env!("CARGO_BIN_EXE_keyon"), "build"]);
        command.arg(&project).arg("--output").arg(&output);
        let seconds = milliseconds(|| assert!(command.output().unwrap().status.success())) / 1e3;
        (seconds, songs_in(&output))
    };
    let (alone_seconds, alone) = build_on(1);
    let (together_seconds, together) = build_on(cores);

    assert!(alone == together, "the number of cores changes the files");
    println!(
        "Building {SONGS} songs: {alone_seconds:.2} s on one core and {together_seconds:.2} s on {cores}, the same bytes"
    );
}

fn soundtrack() -> String {
    let text = SeededSong { channels: 16, positions: 8, waves: 8, ..SeededSong::default() }.text();
    let (instruments, song) = text.split_at(text.find("[songs.main]").unwrap());
    let songs = (0..SONGS).map(|number| song.replace("songs.main", &format!("songs.song{number}")));
    instruments.to_owned() + &songs.collect::<String>()
}

fn songs_in(folder: &Path) -> Vec<Vec<u8>> {
    (0..SONGS).map(|number| fs::read(folder.join(format!("songs/song{number}.wav"))).unwrap()).collect()
}
