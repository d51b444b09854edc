//! Programs in Rust and C that play an exported bank. `scripts/test` builds the C library first.

use std::path::Path;

use super::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn invaders() -> (Folder, Vec<u8>) {
    let folder = Folder::with(include_str!("../../songs/invaders.keyon"));
    let bank = folder.export("in.keyon", "bank.kob", "");
    folder.export("in.keyon", "song.wav", "--bits 32 --seconds 5");
    (folder, bank)
}

pub fn compile(folder: &Folder, source: &str, library: &str, flags: &[&str]) -> Command {
    let library = Path::new(env!("CARGO_BIN_EXE_keyon")).with_file_name(library);
    let program = folder.0.path().join("program");
    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Icrates/c/include", source]).current_dir(ROOT);
    assert!(cc.arg(library).args(flags).args(["-lm", "-o"]).arg(&program).status().unwrap().success());
    Command::new(program)
}

#[test]
fn rust_and_both_c_libraries_give_the_very_samples_of_an_export() {
    let (folder, bank) = invaders();
    let exported = folder.floats("song.wav");
    let (mut handle, mut renderer) =
        keyon_engine::open(&keyon_engine::Bank::from_bytes(&bank).unwrap(), 48_000).unwrap();
    handle.play_song("invaders").unwrap();
    let mut rendered = vec![0.0; exported.len()];
    rendered.chunks_mut(2 * 441).for_each(|buffer| renderer.render(buffer));
    assert!(rendered == exported && exported.iter().any(|&sample| sample > 0.1));

    for library in ["libkeyon_c.a", "libkeyon_c.so"] {
        let output =
            compile(&folder, "tests/command_line/calls.c", library, &[]).current_dir(&folder.0).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(output.stdout == Vec::from_iter(exported.iter().flat_map(|sample| sample.to_ne_bytes())));
    }
}

#[test]
fn the_c_example_plays_and_reloads() {
    let (folder, _) = invaders();
    let mut game = compile(&folder, "examples/game.c", "libkeyon_c.a", &["-isystem/usr/include/SDL2", "-lSDL2"]);
    let _game = folder.start(game.arg("bank.kob").env("SDL_AUDIODRIVER", "dummy"));
    folder.wait_for("log", "calm at beat 0");
    fs::write(folder.0.path().join("bank.kob"), "no bank at all").unwrap();
    folder.wait_for("log", "not a Keyon bank");
    fs::write(folder.0.path().join("in.keyon"), folder.text("in.keyon").replace("bpm = 112", "bpm = 900")).unwrap();
    folder.export("in.keyon", "bank.kob", "");
    folder.wait_for("log", "reloaded\ncalm at beat 0");
}
