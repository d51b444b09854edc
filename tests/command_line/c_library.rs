//! Programs in Rust and C that play an exported bank. `scripts/test` builds the C library first.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use keyon_engine::Bank;
use keyon_project::file::ProjectText;
use keyon_tools::testing;

use super::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const STATIC_LIBRARY: &str = "libkeyon_c.a";
const SHARED_LIBRARY: &str = "libkeyon_c.so";
const HEADER_FOLDER: &str = "-Icrates/c/include";

/// Makes a folder with the project, its `bank.kob`, and its first 5 s as `song.wav`.
fn invaders() -> Folder {
    exported(include_str!("../../songs/invaders.keyon"))
}

fn exported(project: &str) -> Folder {
    let folder = Folder::with(project);
    folder.export("in.keyon", "bank.kob", "");
    folder.export("in.keyon", "song.wav", "--bits 32 --seconds 5");
    folder
}

/// Finds a library that cargo has built beside the program.
pub fn library_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_keyon")).with_file_name(name)
}

/// Compiles a C file of the repository, with no warning allowed, and returns the program's path.
pub fn compile(folder: &Folder, source: &str, library: &str, flags: &[&str]) -> PathBuf {
    let program = folder.0.path().join("program");
    let status = Command::new("cc")
        .current_dir(ROOT)
        .args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", source])
        .arg(library_path(library))
        .args(flags)
        .args(["-lm", "-o"])
        .arg(&program)
        .status()
        .unwrap();
    assert!(status.success(), "{source} does not compile");
    program
}

/// Runs a program that must succeed, and returns the bytes that it has written.
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn assert_calls_give_the_export(folder: &Folder, header_folder: &str) {
    let exported: Vec<u8> = folder.floats("song.wav").into_iter().flat_map(f32::to_ne_bytes).collect();
    for library in [STATIC_LIBRARY, SHARED_LIBRARY] {
        let program = compile(folder, "tests/command_line/calls.c", library, &[header_folder]);
        assert!(output_of(Command::new(program).current_dir(folder.0.path())) == exported, "{library}");
    }
}

#[test]
fn rust_and_both_c_libraries_give_the_very_samples_of_an_export() {
    const BUFFER_FRAMES: usize = 441;

    let folder = invaders();
    let exported = folder.floats("song.wav");
    assert!(exported.iter().any(|&sample| sample > 0.1));

    let bank = Bank::from_bytes(&fs::read(folder.0.path().join("bank.kob")).unwrap()).unwrap();
    let (mut handle, mut renderer) = keyon_engine::open(&bank, 48_000).unwrap();
    handle.play_song("invaders").unwrap();
    let mut rendered = vec![0.0; exported.len()];
    for buffer in rendered.chunks_mut(2 * BUFFER_FRAMES) {
        renderer.render(buffer);
    }
    assert!(rendered == exported);

    assert_calls_give_the_export(&folder, HEADER_FOLDER);
}

#[test]
fn fm_sync_and_ring_are_the_same_from_c() {
    // The program plays the song `invaders`, and names the rest of that project too.

    let mut project = testing::project(include_str!("../../songs/invaders.keyon"));
    let chip_voices = testing::project(include_str!("../data/chip-voices.keyon"));
    project.samples = chip_voices.samples.clone();
    for (instrument, voice) in project.instruments.values_mut().zip(chip_voices.instruments.values().cycle()) {
        *instrument = voice.clone();
    }
    assert_calls_give_the_export(&exported(ProjectText::write(&project, None).unwrap().text()), HEADER_FOLDER);
}

#[test]
fn a_program_built_against_the_first_released_header_runs_with_these_libraries() {
    let folder = invaders();
    fs::write(folder.0.path().join("keyon.h"), include_str!("../frozen/keyon-1.h")).unwrap();
    assert_calls_give_the_export(&folder, &format!("-I{}", folder.0.path().display()));
}

#[test]
fn the_later_calls_work_from_c() {
    let folder = invaders();
    let program = compile(&folder, "tests/command_line/game_calls.c", SHARED_LIBRARY, &[HEADER_FOLDER]);
    assert_eq!(output_of(Command::new(program).current_dir(folder.0.path())), keyon_engine::VERSION.as_bytes());
}

#[test]
fn the_c_example_plays_and_reloads() {
    let folder = invaders();
    let flags = [HEADER_FOLDER, "-isystem/usr/include/SDL2", "-lSDL2"];
    let program = compile(&folder, "examples/game.c", STATIC_LIBRARY, &flags);
    let _game = folder.start(Command::new(program).arg("bank.kob").env("SDL_AUDIODRIVER", "dummy"));
    folder.wait_for("log", "calm at beat 0");

    fs::write(folder.0.path().join("bank.kob"), "no bank at all").unwrap();
    folder.wait_for("log", "not a Keyon bank");

    let faster = folder.text("in.keyon").replace("bpm = 112", "bpm = 900");
    fs::write(folder.0.path().join("in.keyon"), faster).unwrap();
    folder.export("in.keyon", "bank.kob", "");
    folder.wait_for("log", "reloaded\ncalm at beat 0");
}
