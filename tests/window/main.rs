//! The real window and a real sound server, under `scripts/virtual-desktop`.

#![cfg(all(target_os = "linux", feature = "editor"))]

mod desktop;

use std::fs;

use desktop::Desktop;

const BLANK: &str = r#"format = 1

[instruments.lead]
wave = "saw"
envelope = { decay = 0.2, sustain = 0.5 }

[songs.main]

[[songs.main.channels]]
name = "melody"
order = ["."]
"#;

fn float_samples(path: std::path::PathBuf) -> Vec<f32> {
    hound::WavReader::open(path).unwrap().samples().map(Result::unwrap).collect()
}

/// From the first frame that is not silent to the last.
fn sounding(samples: &[f32]) -> &[f32] {
    let (frames, is_sound) = (samples.as_chunks::<2>().0, |frame: &[f32; 2]| *frame != [0.0; 2]);
    let first = frames.iter().position(is_sound).unwrap_or(0);
    frames[first..frames.iter().rposition(is_sound).map_or(0, |last| last + 1)].as_flattened()
}

/// A busy machine can starve the sound server, which then inserts silence. So a take is tried more than once.
fn assert_is_heard(desktop: &Desktop, expected: &[f32], play: impl Fn()) {
    let expected = sounding(expected);
    assert!(expected.len() > 100_000);
    assert!((0..4).any(|_| sounding(&desktop.record(&play, expected.len())).starts_with(expected)));
}

#[test]
fn a_typed_tune_is_saved_and_sounds_on_the_device_as_in_its_export() {
    let desktop = Desktop::start();
    fs::write(desktop.path("tune.keyon"), BLANK).unwrap();
    let editor = desktop.open_editor("tune.keyon");
    desktop.keys("space shift+bracketright z x c v b n q 1 space ctrl+s");
    let rows = "0 C-4 lead\n2 D-4 lead\n4 E-4 lead\n6 F-4 lead\n8 G-4 lead\n10 A-4 lead\n12 C-5 lead\n14 off\n";
    desktop.wait_for("the save", || fs::read_to_string(desktop.path("tune.keyon")).unwrap().contains(rows));

    // From the path, past the formats and rates, to "32-bit float".
    desktop.keys(&format!("ctrl+e {}space", "Tab ".repeat(13)));
    desktop.keys(&format!("{}Return", "Tab ".repeat(15)));
    desktop.wait_for("the export", || desktop.path("tune.wav").exists());
    let exported = float_samples(desktop.path("tune.wav"));
    assert_is_heard(&desktop, &exported, || desktop.keys("F5"));

    desktop.keys("ctrl+q");
    assert!(editor.wait(&desktop).success());
}

#[test]
fn the_play_command_sounds_as_the_export_and_then_ends() {
    let desktop = Desktop::start();
    let short_frog =
        include_str!("../../tests/data/frog.keyon").replace("loop = 0", "").replace("bpm = 120", "bpm = 480");
    fs::write(desktop.path("frog.keyon"), short_frog).unwrap();
    let keyon = |arguments: &str| assert!(desktop.keyon().args(arguments.split(' ')).status().unwrap().success());
    keyon("export frog.keyon -o frog.wav --bits 32");
    assert_is_heard(&desktop, &float_samples(desktop.path("frog.wav")), || keyon("play frog.keyon"));
}

#[test]
fn the_piano_is_in_the_same_place_on_every_layout_and_hex_goes_by_the_printed_letter() {
    // X keycodes, which name places: Z S X / Q 2 Y P, and then 1 and `.
    const PIANO: &str = "52 39 53 61 24 11 29 33 10 49";
    let rows = "0 C-4 lead 2A\n1 C#4 lead\n2 D-4 lead\n3 E-5 lead\n4 C-5 lead\n5 C#5 lead\n6 A-5 lead\n7 E-6 lead\n8 off\n9 cut\n";
    let desktop = Desktop::start();
    for (layout, letter_a, letter_s) in [("us", 38, 39), ("fr", 24, 39), ("de", 38, 39), ("ru", 38, 39)] {
        let file = format!("{layout}.keyon");
        fs::write(desktop.path(&file), BLANK).unwrap();
        desktop.run("setxkbmap", layout);
        let _editor = desktop.open_editor(&file);
        desktop.keys(&format!("space {PIANO} Home Right Right Right 11 {letter_a} ctrl+{letter_s}"));
        desktop.wait_for(layout, || fs::read_to_string(desktop.path(&file)).unwrap() != BLANK);
        let saved = fs::read_to_string(desktop.path(&file)).unwrap();
        assert!(saved.contains(rows), "{layout}: {saved}");
    }
}

#[test]
fn with_no_sound_server_the_editor_still_edits_and_exports() {
    let desktop = Desktop::start();
    fs::write(desktop.path("tune.keyon"), BLANK).unwrap();
    desktop.run("pactl", "exit");
    let _editor = desktop.open_editor("tune.keyon");
    desktop.keys("space z F5 ctrl+e");
    desktop.keys("Return");
    desktop.wait_for("the export", || desktop.path("tune.wav").exists());
    assert!(hound::WavReader::open(desktop.path("tune.wav")).unwrap().duration() > 90_000);
}

#[test]
fn work_that_was_never_saved_outlives_a_kill() {
    let desktop = Desktop::start();
    let editor = desktop.start_editor(&mut desktop.keyon(), "first-light - Keyon");
    ["ctrl+n", "Return", "space z x c"].into_iter().for_each(|keys| desktop.keys(keys));
    let copies = || fs::read_dir(desktop.path("keyon/recovery")).into_iter().flatten().flatten();
    let has_the_notes = |path| fs::read_to_string(path).is_ok_and(|text| text.contains("1 D-4 pulse\n2 E-4"));
    desktop.wait_for("the copy", || copies().any(|copy| has_the_notes(copy.path())));
    drop(editor);

    let _editor = desktop.start_editor(&mut desktop.keyon(), "first-light - Keyon");
    ["Return", "ctrl+s", "Return"].into_iter().for_each(|keys| desktop.keys(keys));
    desktop.wait_for("the save", || has_the_notes(desktop.path("untitled.keyon")) && copies().count() == 0);
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_and_the_work() {
    let desktop = Desktop::start();
    let old = BLANK.to_owned() + &format!("# {}\n", "Notes to self. ".repeat(1_200_000));
    fs::write(desktop.path("tune.keyon"), &old).unwrap();
    let script = "trap '' XFSZ; ulimit -S -f 16000; exec \"$0\" tune.keyon";
    let mut limited = desktop.command("bash");
    let editor = desktop.start_editor(limited.args(["-c", script, env!("CARGO_BIN_EXE_keyon")]), "tune - Keyon");
    desktop.keys("space z ctrl+s");
    desktop.keys("Escape");
    desktop.wait_for("the edit", || desktop.output("xdotool", "getactivewindow getwindowname").starts_with("*tune"));
    assert!(fs::read_to_string(desktop.path("tune.keyon")).unwrap() == old);
    desktop.run("prlimit", &format!("--pid {} --fsize=unlimited", editor.id()));
    desktop.wait_for("the save", || {
        desktop.keys("Escape ctrl+s");
        fs::read_to_string(desktop.path("tune.keyon")).unwrap().contains("0 C-4 lead")
    });
}

#[test]
fn when_the_server_or_a_device_returns_the_song_goes_on_where_it_was_at_the_new_rate() {
    let desktop = Desktop::start();
    // A second of A-4, and then A-5 for good.
    let song = BLANK.replace("saw", "sine").replace("[songs.main]", "[songs.main]\nloop = 1\nrows = 8");
    let song = song.replace(r#"["."]"#, "['a', 'b']\npatterns = { a = '0 A-4 lead', b = '0 A-5' }");
    fs::write(desktop.path("tune.keyon"), song).unwrap();
    let _editor = desktop.open_editor("tune.keyon");
    let first_hz = |samples: &[f32]| {
        let left: Vec<_> = sounding(samples).iter().step_by(2).take(4_800).collect();
        let rises: Vec<_> = (1..left.len()).filter(|&frame| *left[frame - 1] < 0.0 && *left[frame] >= 0.0).collect();
        // The median, as a busy machine leaves gaps.
        let mut periods: Vec<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
        periods.sort_unstable();
        48_000 / periods[periods.len() / 2]
    };
    assert!(first_hz(&desktop.record(|| desktop.keys("F5"), 200_000)) < 460);
    desktop.run("pactl", "exit");
    desktop.keys("Down");
    desktop.keys("Up");
    let _server = desktop.start_mono_sound_server();
    let assert_goes_on_in = |format: &str| {
        desktop.wait_for(format, || desktop.output("pactl", "list short sink-inputs").contains(format));
        let hz = first_hz(&desktop.record(|| {}, 10_000));
        assert!((860..900).contains(&hz), "{hz} Hz");
    };
    assert_goes_on_in("1ch 44100Hz");
    desktop.run("pactl", "unload-module module-null-sink");
    desktop.run("pactl", "load-module module-null-sink sink_name=virtual rate=96000 channels=4 norewinds=1");
    assert_goes_on_in("4ch 96000Hz");
}
