//! Sections and layers from the command line: in `export`, and as the files of a build.

use keyon_engine::{Bank, Boundary, Handle};
use serde_json::{Value, json};

use super::{Folder, loop_points};

/// Its later sections inherit their instrument and volume. `boss` is faster, and leads back into `calm`.
const PROJECT: &str = r#"format = 1
[instruments.unused]
wave = 'sine'
[instruments.i]
wave = 'saw'
[songs.main]
bpm = 240
rows = 16
positions.1 = { section = 'calm', repeat = true }
positions.2 = { section = 'spin', repeat = true, cues = { 4 = 'turn' } }
positions.3 = { section = 'boss' }
[[songs.main.channels]]
name = 'lead'
layer = 'top'
order = ['intro', 'calm', 'spin', 'boss']
patterns.intro = """
0 C-4 unused
4 C-4 i 40
15 off"""
patterns.calm = """
0 E-4
8 off"""
patterns.spin = """
0 G-4
14 off"""
patterns.boss = """
0 C-5 . 70 FA0
8 off
15 . . . B01"""
[[songs.main.channels]]
name = 'bass'
order = ['a', 'a', 'a', 'a']
patterns.a = """
0 C-3 i 30
6 off"""
[sounds.beep]
group = 'Menu'
rules = { priority = 80, instances = 2, cooldown = 0.05, duck = 6 }
layers = [{ wave = 'saw', length = 0.1 }]
"#;

/// Renders `main` as a game would that makes some calls after `seconds`.
fn as_game(folder: &Folder, seconds: usize, calls: impl FnOnce(&mut Handle)) -> Vec<f32> {
    let bank = Bank::from_bytes(&folder.export("in.keyon", "bank.kob", "")).unwrap();
    let (mut handle, mut renderer) = keyon_engine::open(&bank, 48_000).unwrap();
    handle.play_song("main").unwrap();

    let mut samples = vec![0.0; 2 * 4 * 48_000];
    let (before, after) = samples.split_at_mut(2 * 48_000 * seconds);
    renderer.render(before);
    calls(&mut handle);
    renderer.render(after);
    samples
}

fn exported(folder: &Folder, flags: &str) -> Vec<f32> {
    folder.export("in.keyon", "x.wav", &format!("--bits 32 --seconds 4 {flags}"));
    folder.floats("x.wav")
}

fn manifest(folder: &Folder) -> Value {
    serde_json::from_str(&folder.text("out/manifest.json")).unwrap()
}

fn shorts(folder: &Folder, file: &str) -> Vec<i32> {
    hound::WavReader::open(folder.path(file)).unwrap().into_samples().map(Result::unwrap).collect()
}

#[test]
fn an_export_that_starts_in_a_section_has_the_samples_of_a_game_that_enters_it() {
    let folder = Folder::with(PROJECT);
    for section in ["calm", "spin", "boss"] {
        let in_game = as_game(&folder, 0, |handle| handle.enter_section(section, Boundary::Beat).unwrap());
        assert!(in_game != exported(&folder, ""));
        assert!(in_game == exported(&folder, &format!("--section {}", section.to_uppercase())), "{section}");
    }
}

#[test]
fn an_export_changes_section_and_sets_a_layer_as_a_game_does() {
    let folder = Folder::with(PROJECT);
    let changed = as_game(&folder, 2, |handle| handle.enter_section("spin", Boundary::Beat).unwrap());
    assert!(changed == exported(&folder, "--enter spin@2:beat"));
    assert!(changed != exported(&folder, "--enter spin@2.1"));

    let without_top = as_game(&folder, 0, |handle| handle.set_layer("top", 0.0, 0.0).unwrap());
    assert!(without_top == exported(&folder, "--layer top=0"));
}

#[test]
fn a_wrong_section_or_layer_is_refused_with_those_that_there_are() {
    let folder = Folder::with(PROJECT);
    for command in ["export in.keyon -o x.wav", "play in.keyon"] {
        assert!(folder.fail(&format!("{command} --section none")).contains("it has calm, spin, boss"));
        assert!(folder.fail(&format!("{command} --layer none=1")).contains("no layer `none`; it has top"));
    }
    for flags in ["--layer top=9", "--layer top", "--enter spin@1", "--seconds 1 --enter spin@-1", "--enter spin@1:x"] {
        folder.assert_bad_usage(&format!("export in.keyon -o x.wav {flags}"));
    }
    folder.assert_bad_usage("export in.keyon -o x.kob --section calm");
}

#[test]
fn the_manifest_has_every_cue_and_each_sound_s_group_and_rules() {
    let folder = Folder::with(PROJECT);
    folder.succeed("build in.keyon -o out");
    let manifest = manifest(&folder);

    assert_eq!(manifest["songs"][0]["cues"], json!([{ "name": "turn", "beat": 9.0, "frame": null, "seconds": null }]));
    assert_eq!(manifest["sounds"][0]["group"], "Menu");
    let rules = json!({ "priority": 80, "instances": 2, "cooldown_seconds": 0.05, "duck_db": 6.0 });
    assert_eq!(manifest["sounds"][0]["rules"], rules);
    assert!(folder.text("out/names.h").contains(r#"#define GROUP_MENU "Menu""#));
}

#[test]
fn each_section_is_a_file_of_its_own_length_and_its_layers_add_up_to_it() {
    let folder = Folder::with(PROJECT);
    folder.succeed("build in.keyon -o out --sections --layers --rate 24000");
    let manifest = manifest(&folder);
    let [_, spin, boss] = [0, 1, 2].map(|index| &manifest["songs"][0]["sections"][index]["audio"]);

    assert_eq!(spin["loop"]["length_frames"], 24_000);
    assert_eq!(spin["cues"], json!([{ "name": "turn", "beat": 1.0, "frame": 6000, "seconds": 0.25 }]));
    assert_eq!((&boss["loop"], &boss["frames"]), (&Value::Null, &json!(36_000)));
    assert_eq!(spin["layer_files"][1], json!({ "name": "base", "files": ["layers/main-spin-base.wav"] }));

    for (mix, layers) in [("songs/main", "layers/main"), ("sections/main-spin", "layers/main-spin")] {
        let mix = format!("out/{mix}.wav");
        let [top, base] = ["top", "base"].map(|layer| format!("out/{layers}-{layer}.wav"));
        assert_eq!(loop_points(&folder.bytes(&top)), loop_points(&folder.bytes(&mix)));

        let [mix, top, base] = [mix, top, base].map(|file| shorts(&folder, &file));
        assert!([&top, &base].iter().all(|layer| layer.len() == mix.len() && layer.iter().any(|&sample| sample > 500)));
        assert!((0..mix.len()).all(|index| (mix[index] - top[index] - base[index]).abs() <= 3));
    }
}

#[test]
fn a_build_can_split_its_loops_and_leaves_what_does_not_loop_whole() {
    let folder = Folder::with(PROJECT);
    folder.succeed("build in.keyon -o out --loop split");
    folder.succeed("export in.keyon -o x.wav --loop split");
    assert!(folder.bytes("out/songs/main-loop.wav") == folder.bytes("x-loop.wav"));

    let manifest = manifest(&folder);
    assert_eq!(manifest["songs"][0]["files"], json!(["songs/main-intro.wav", "songs/main-loop.wav"]));
    assert_eq!(manifest["sounds"][0]["files"], json!(["sounds/beep.wav"]));

    let clashing = "[[songs.main-loop.channels]]\nname = 'a'\norder = ['a']\npatterns.a = '0 C-4 i'\n";
    folder.write("in.keyon", format!("{PROJECT}{clashing}"));
    assert!(folder.fail("build in.keyon -o out --loop split").contains("two parts of the build would get this file"));
}

#[test]
fn godot_s_settings_have_the_loop_and_keep_what_godot_has_added() {
    let folder = Folder::with(PROJECT);
    folder.succeed("build in.keyon -o out --for godot");
    let file = "out/songs/main.wav.import";
    let end = loop_points(&folder.bytes("out/songs/main.wav")).unwrap().end;
    let settings = folder.text(file);
    assert!(settings.contains(&format!("edit/loop_end={}\n", end - 1)), "{settings}");

    let by_godot = settings.replace("[params]", "uid=\"uid://abc\"\n\n[params]");
    folder.write(file, by_godot.replace("compress/mode=0", "compress/mode=2").replace('\n', "\r\n"));
    folder.succeed("build in.keyon -o out --for godot");
    assert_eq!(folder.text(file), by_godot);
    folder.assert_bad_usage("build in.keyon -o out --for godot --loop only");
}

#[test]
fn a_clean_build_removes_only_the_audio_that_its_last_manifest_listed() {
    let folder = Folder::with(PROJECT);
    folder.succeed("build in.keyon -o out --for godot --sections");
    folder.write("out/sounds/mine.wav", "not Keyon's");
    folder.write("keep.wav", "outside");
    let hostile = format!(r#""songs/../../keep.wav", "../in.keyon", {:?}, "names.h", "#, folder.path("keep.wav"));
    folder.write(
        "out/manifest.json",
        folder.text("out/manifest.json").replace(r#""songs/main.wav""#, &format!(r#"{hostile}"songs/main.wav""#)),
    );

    folder.write("in.keyon", PROJECT.replace("sounds.beep", "sounds.boop"));
    folder.succeed("build in.keyon -o out --clean");
    for gone in ["sounds/beep.wav", "sounds/beep.wav.import", "sections/main-calm.wav"] {
        assert!(!folder.path(&format!("out/{gone}")).exists(), "{gone}");
    }
    for kept in ["out/sounds/boop.wav", "out/sounds/mine.wav", "out/songs/main.wav.import", "out/names.h", "keep.wav"] {
        assert!(folder.path(kept).exists(), "{kept}");
    }
}
