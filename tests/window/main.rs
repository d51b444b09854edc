//! The real window and a real sound server, under `scripts/virtual-desktop`.

#![cfg(all(target_os = "linux", feature = "editor"))]

mod desktop;
mod editor;
mod process;
mod recorder;
mod wait;

use std::fs;
use std::path::{Path, PathBuf};

use desktop::{Desktop, KEYON};
use editor::EditorWindow;
use recorder::{Recorder, StereoFrame};
use wait::wait_until;

const BLANK: &str = r#"format = 1

[instruments.lead]
wave = "saw"
envelope = { decay = 0.2, sustain = 0.5 }

[songs.main]

[[songs.main.channels]]
name = "melody"
order = ["."]
"#;

fn read_float_wav(path: &Path) -> Vec<StereoFrame> {
    let samples: Vec<f32> = hound::WavReader::open(path).unwrap().samples().map(Result::unwrap).collect();
    samples.as_chunks().0.to_vec()
}

/// Lists the copies that the editor keeps of unsaved work.
fn recovery_copies(desktop: &Desktop) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(desktop.path("keyon/recovery")) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

#[test]
fn a_typed_tune_is_saved_and_sounds_on_the_device_as_in_its_export() {
    // From the path to "More options"; from the path again to "32-bit float"; and from there to the button.
    const TABS_TO_MORE: [&str; 8] = ["Tab"; 8];
    const TABS_TO_FLOAT: [&str; 14] = ["Tab"; 14];
    const TABS_TO_EXPORT: [&str; 15] = ["Tab"; 15];

    let desktop = Desktop::start();
    desktop.write("tune.keyon", BLANK);
    let editor = EditorWindow::open(&desktop, "tune");

    editor.press("space shift+bracketright z x c v b n q 1 space ctrl+s");
    let rows = "0 C-4 lead\n2 D-4 lead\n4 E-4 lead\n6 F-4 lead\n8 G-4 lead\n10 A-4 lead\n12 C-5 lead\n14 off\n";
    wait_until("the tune is saved", || desktop.read("tune.keyon").contains(rows));

    // The typed notes must leave the scopes and the speakers.
    let recorder = Recorder::start(&desktop);
    recorder.wait_for_silence();

    editor.open_dialog("ctrl+e");
    editor.work_dialog(&TABS_TO_MORE);
    editor.work_dialog(&["space"]);
    editor.work_dialog(&TABS_TO_FLOAT);
    editor.work_dialog(&["space"]);
    editor.work_dialog(&TABS_TO_EXPORT);
    editor.close_dialog("Return");
    wait_until("the export is written", || desktop.path("tune.wav").exists());

    editor.press("F5");
    recorder.assert_hears(&read_float_wav(&desktop.path("tune.wav")));
    assert!(editor.quit().success());
}

#[test]
fn the_play_command_sounds_as_the_export_and_then_ends() {
    let desktop = Desktop::start();
    let short_frog = include_str!("../data/frog.keyon").replace("loop = 0", "").replace("bpm = 120", "bpm = 480");
    desktop.write("frog.keyon", &short_frog);
    desktop.run(KEYON, "export frog.keyon -o frog.wav --bits 32");

    let recorder = Recorder::start(&desktop);
    desktop.run(KEYON, "play frog.keyon");
    recorder.assert_hears(&read_float_wav(&desktop.path("frog.wav")));
}

#[test]
fn the_piano_is_in_the_same_place_on_every_layout_and_hex_goes_by_the_printed_letter() {
    // These are X keycodes, which name places. On a US board the piano's are Z S X / Q 2 Y P, and then 1 and `.
    const PIANO: &str = "52 39 53 61 24 11 29 33 10 49";
    const DIGIT_2: u8 = 11;
    const LETTER_S: u8 = 39;
    const ROWS: &str = "0 C-4 lead 2A\n1 C#4 lead\n2 D-4 lead\n3 E-5 lead\n4 C-5 lead\n5 C#5 lead\n\
        6 A-5 lead\n7 E-6 lead\n8 off\n9 cut\n";

    let desktop = Desktop::start();
    for (layout, letter_a) in [("us", 38), ("fr", 24), ("de", 38), ("ru", 38)] {
        let file = format!("{layout}.keyon");
        desktop.write(&file, BLANK);
        desktop.run("setxkbmap", layout);
        let editor = EditorWindow::open(&desktop, layout);

        editor.press(&format!("space {PIANO} Home Right Right Right {DIGIT_2} {letter_a} ctrl+{LETTER_S}"));
        wait_until(&format!("{file} is saved"), || desktop.read(&file) != BLANK);
        let saved = desktop.read(&file);
        assert!(saved.contains(ROWS), "{layout}: {saved}");

        // The next editor would offer to recover a copy that this one had no time to remove.
        drop(editor);
        for copy in recovery_copies(&desktop) {
            fs::remove_file(copy).unwrap();
        }
    }
}

#[test]
fn with_no_sound_server_the_editor_still_edits_and_exports() {
    let desktop = Desktop::start();
    desktop.write("tune.keyon", BLANK);
    desktop.stop_sound_server();
    let editor = EditorWindow::open(&desktop, "tune");

    editor.open_dialog("space z F5 ctrl+e");
    editor.close_dialog("Return");
    wait_until("the export is written", || desktop.path("tune.wav").exists());
    assert!(hound::WavReader::open(desktop.path("tune.wav")).unwrap().duration() > 90_000);
}

#[test]
fn work_that_was_never_saved_outlives_a_kill() {
    let has_the_notes = |path: &Path| fs::read_to_string(path).is_ok_and(|text| text.contains("1 D-4 melody\n2 E-4"));
    let desktop = Desktop::start();

    let editor = EditorWindow::start(&desktop, &mut desktop.command_without_chooser(KEYON), "first-light");
    editor.wait_for_dialog();
    editor.close_dialog("Escape");
    editor.open_dialog("ctrl+n");
    editor.close_dialog("Return");
    editor.press("space z x c");
    wait_until("a copy has the notes", || recovery_copies(&desktop).iter().any(|copy| has_the_notes(copy)));
    drop(editor);

    let editor = EditorWindow::start(&desktop, &mut desktop.command_without_chooser(KEYON), "first-light");
    editor.wait_for_dialog();
    editor.close_dialog("Return");
    editor.open_dialog("ctrl+s");
    editor.close_dialog("Return");
    wait_until("the notes are saved", || has_the_notes(&desktop.path("untitled.keyon")));
    wait_until("the copy is removed", || recovery_copies(&desktop).is_empty());
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_and_the_work() {
    // The file has 18 MB, and the editor may write only 16 MB to one.
    let old_text = format!("{BLANK}# {}\n", "Notes to self. ".repeat(1_200_000));
    let limited_start = "trap '' XFSZ; ulimit -S -f 16000; exec \"$0\" tune.keyon";
    let desktop = Desktop::start();
    desktop.write("tune.keyon", &old_text);
    let editor = EditorWindow::start(&desktop, desktop.command("bash").args(["-c", limited_start, KEYON]), "tune");

    editor.open_dialog("space z ctrl+s");
    editor.close_dialog("Escape");
    editor.wait_for_title("*tune");
    assert!(desktop.read("tune.keyon") == old_text);

    desktop.run("prlimit", &format!("--pid {} --fsize=unlimited", editor.process_id()));
    editor.press("ctrl+s");
    wait_until("the note is saved", || desktop.read("tune.keyon").contains("0 C-4 lead"));
}

#[test]
fn when_the_server_or_a_device_returns_the_song_goes_on_where_it_was_at_the_new_rate() {
    let is_a5 = |hz: usize| (860..900).contains(&hz);
    // The song has a second of A-4, and then A-5 for good.
    let song = BLANK
        .replace("saw", "sine")
        .replace("[songs.main]", "[songs.main]\nloop = 1\nrows = 8")
        .replace(r#"["."]"#, "['a', 'b']\npatterns = { a = '0 A-4 lead', b = '0 A-5' }");
    let desktop = Desktop::start();
    desktop.write("tune.keyon", &song);
    let editor = EditorWindow::open(&desktop, "tune");

    let recorder = Recorder::start(&desktop);
    editor.press("F5");
    assert!(recorder.next_pitch_hz() < 460);
    // The editor goes on from the row that it showed last, which may be some way behind the sound.
    let mut tenths_of_a5 = 0;
    wait_until("A-5 has played for two seconds", || {
        tenths_of_a5 += usize::from(is_a5(recorder.next_pitch_hz()));
        tenths_of_a5 == 20
    });
    drop(recorder);

    let assert_goes_on_in = |format: &str| {
        desktop.wait_for_stream(format);
        let hz = Recorder::start(&desktop).next_pitch_hz();
        assert!(is_a5(hz), "{hz} Hz in {format}");
    };
    desktop.stop_sound_server();
    editor.press("Down Up");
    let _server = desktop.start_mono_sound_server();
    assert_goes_on_in("1ch 44100Hz");

    desktop.run("pactl", "unload-module module-null-sink");
    desktop.run("pactl", "load-module module-null-sink sink_name=virtual rate=96000 channels=4 norewinds=1");
    assert_goes_on_in("4ch 96000Hz");
}

#[test]
fn the_window_stays_alive_under_the_system_s_chooser_and_saves_where_that_says() {
    let desktop = Desktop::start();
    desktop.write("tune.keyon", BLANK);
    desktop.write("zenity", "#!/bin/sh\nuntil [ -e answer ]; do /bin/sleep 0.1; done\necho \"$PWD/chosen.keyon\"");
    desktop.run("chmod", "+x zenity");

    let editor = EditorWindow::open(&desktop, "tune");
    editor.open_dialog("ctrl+shift+s");
    desktop.write("answer", "");
    editor.wait_for_title("chosen");
    assert_eq!(desktop.read("chosen.keyon"), BLANK);
}

#[test]
fn the_window_has_its_last_size_and_says_nothing_on_the_terminal_without_devices() {
    let desktop = Desktop::start();
    desktop.write("tune.keyon", BLANK);
    desktop.stop_sound_server();
    let log = fs::File::create(desktop.path("log")).unwrap();

    let editor = EditorWindow::start(&desktop, desktop.command(KEYON).arg("tune.keyon").stderr(log), "tune");
    editor.open_dialog("ctrl+comma");
    editor.close_dialog("Escape");
    desktop.run("xdotool", "getactivewindow windowsize 900 600");
    wait_until("the size is stored", || desktop.read("keyon/settings.toml").contains("900"));
    assert!(editor.quit().success());
    assert!(!desktop.read("log").contains("ALSA"), "{}", desktop.read("log"));

    let _editor = EditorWindow::open(&desktop, "tune");
    assert!(desktop.output_text("xdotool", "getactivewindow getwindowgeometry").contains("900x600"));
}
