//! The program as a build script would call it.

mod audio_files;
mod build;
mod c_library;
mod spatial;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const FROG: &str = include_str!("../../tests/data/frog.keyon");

struct Folder(TempDir);

impl Folder {
    fn with(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("in.keyon"), text).unwrap();
        folder
    }

    /// The exit status, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keyon"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, error)
    }

    fn export(&self, input: &str, output: &str, options: &str) -> Vec<u8> {
        let (status, _, error) = self.run(format!("export {input} -o {output} {options}").trim());
        assert_eq!(status, 0, "{error}");
        fs::read(self.0.path().join(output)).unwrap()
    }

    fn mono(&self, options: &str) -> (Vec<f32>, Option<std::ops::Range<usize>>) {
        let wav = self.export("in.keyon", "out.wav", &format!("--mono --bits 32 {options}"));
        let samples = hound::WavReader::new(&wav[..]).unwrap().samples().map(Result::unwrap).collect();
        let word = |offset: usize| u32::from_le_bytes(wav[offset..offset + 4].try_into().unwrap()) as usize;
        (samples, wav.windows(4).rposition(|tag| tag == b"smpl").map(|chunk| word(chunk + 52)..word(chunk + 56) + 1))
    }
}

#[test]
fn a_bank_exports_and_dumps_as_its_project_does() {
    let folder = Folder::with(FROG);
    folder.export("in.keyon", "out.kob", "");
    assert!(folder.export("in.keyon", "a.wav", "") == folder.export("out.kob", "b.WAV", ""));
    let (status, records, _) = folder.run("dump out.kob");
    assert_eq!((status, &records), (0, &folder.run("dump in.keyon --song MAIN").1));
    assert!(records.contains("0.500000 KEY-ON 0 74\n") && records.contains("0.750000 KEY-OFF 1\n"));
    assert_eq!(folder.run("check out.kob").0, 0);
}

#[test]
fn rate_depth_channels_and_length_are_as_asked() {
    let folder = Folder::with(FROG);
    for (options, expected) in
        [("", (48_000, 16, 2, 72_000)), ("--rate 22050 --bits 24 --mono", (22_050, 24, 1, 33_075))]
    {
        let wav = folder.export("in.keyon", "out.wav", &format!("--seconds 1.5 {options}"));
        let reader = hound::WavReader::new(&wav[..]).unwrap();
        let spec = reader.spec();
        assert_eq!((spec.sample_rate, spec.bits_per_sample, spec.channels, reader.duration()), expected);
    }
}

#[test]
fn a_song_with_no_loop_ends_with_its_tail_and_has_no_loop_points() {
    let (samples, looped) = Folder::with(&FROG.replace("loop = 0", "").replace("30 off", "")).mono("");
    assert!((384_400..=384_480).contains(&samples.len()), "{}", samples.len());
    assert_eq!(looped, None);
}

#[test]
fn playing_by_the_loop_points_equals_playing_on() {
    let follower = "[[songs.main.channels]]\nname = 'late'\nfollow = { channel = 'bass', delay = 20 }";
    let echoing = FROG.replace("name = \"bass\"", "name = \"bass\"\nmix = { echo = 0.5, reverb = 0.3 }");
    for text in [echoing, FROG.replace("rows = 32", "rows = 4") + follower] {
        let folder = Folder::with(&text);
        let ((file, looped), (continuous, _)) = (folder.mono(""), folder.mono("--seconds 30"));
        let played = file.iter().chain(file[looped.unwrap()].iter().cycle());
        assert!(played.zip(continuous).all(|(a, b)| (a - b).abs() < 1e-4));
    }
}

#[test]
fn a_note_held_across_the_loop_is_crossfaded() {
    let drone = "format = 1\n[instruments.i]\nwave = 'sine'\n[songs.main]\nloop = 1\n\
                 [[songs.main.channels]]\nname = 'a'\norder = ['a', '.']\npatterns.a = '0 C-4 i'";
    let (file, looped) = Folder::with(drone).mono("");
    let played = [&file[..], &file[looped.unwrap()]].concat();
    assert!(played[100..].windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.005));
}

#[test]
fn a_bad_file_gets_its_name_line_and_cause_and_leaves_nothing_behind() {
    for (mistake, message) in [("4 H-5", "in.keyon:23: `H-5` is not a note"), ("4 D-5 . . F00", "in.keyon:23: F00")] {
        let folder = Folder::with(&FROG.replacen("4 D-5", mistake, 1));
        for command in ["check in.keyon", "dump in.keyon", "export in.keyon -o out.wav"] {
            let (status, out, error) = folder.run(command);
            assert!(status == 1 && out.is_empty() && error.starts_with(message), "{error}");
        }
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn rows_that_are_never_played_get_a_warning() {
    let (status, _, error) = Folder::with(&FROG.replace("rows = 32", "rows = 30")).run("check in.keyon");
    assert!(status == 0 && error.contains("warning: row 30 is never played"), "{error}");
}

#[test]
fn bad_usage_exits_with_2_and_a_failed_write_with_1() {
    let folder = Folder::with(FROG);
    for (options, status) in [
        ("x.mp3", 2),
        ("x.kob --mono", 2),
        ("x.wav --rate 7", 2),
        ("x.wav --at 1,2", 2),
        ("x.wav --at 1,nan,0", 2),
        ("x.wav --at 1,0,0 --orbit 1", 2),
        ("x.pcm --orbit 1", 2),
        ("x.wav --seconds 0", 2),
        ("no/x.wav", 1),
        ("x.wav --song boss", 1),
    ] {
        assert_eq!(folder.run(&format!("export in.keyon -o {options}")).0, status, "{options}");
    }
}

const SOUNDS: &str = r#"format = 1
[sounds.late]
variation = { pitch = 100 }
[[sounds.late.layers]]
wave = "noise"
start = 0.5
reverb = 0.3
[sounds.hum]
loop = [0.1, 0.4]
[[sounds.hum.layers]]
wave = "sine"
length = 0.4
pitch = 205
"#;

#[test]
fn a_sound_starts_at_once_and_ends_at_zero_and_only_a_loop_has_loop_points() {
    let folder = Folder::with(SOUNDS);
    let (late, no_loop) = folder.mono("");
    assert!(late[..3].iter().any(|&sample| sample != 0.0) && late.last() == Some(&0.0) && no_loop.is_none());
    assert!(late[late.len() - 2] != 0.0 && late.len() > 24_000);
    // One pass is 61.5 cycles, so a crossfade there would cancel the tone.
    let (hum, looped) = folder.mono("--sound hum");
    assert_eq!(looped.map(|frames| (frames.len(), frames.end)), Some((28_800, hum.len())));
    assert!(hum[480..].chunks(240).all(|cycle| cycle.iter().any(|sample| sample.abs() > 0.12)));

    folder.export("in.keyon", "all.kob", "");
    assert!(folder.export("all.kob", "a.wav", "--sound HUM") == folder.export("in.keyon", "b.wav", "--sound hum"));
    assert!(
        folder.run("dump all.kob").1.starts_with("0.000000 KEY-ON 0 60\n0.000000 WAIT 13231\n0.600045 KEY-OFF 0\n")
    );
    assert!(folder.run("dump all.kob --song hum").2.contains("use --sound"));
}

#[test]
fn variants_differ_from_each_other_and_repeat_with_their_seed() {
    let folder = Folder::with(SOUNDS);
    let take = |options: &str| {
        assert_eq!(folder.run(&format!("export in.keyon -o v.wav --variants 2{options}")).0, 0);
        ["v-1.wav", "v-2.wav"].map(|name| fs::read(folder.0.path().join(name)).unwrap())
    };
    let first = take("");
    assert!(first[0] != first[1] && first != take(" --seed 1") && first == take(" --seed 0"));
    let (status, _, error) = folder.run("export in.keyon -o v.wav --variants 2 --sound hum");
    assert!(status == 1 && error.contains("no variation"), "{error}");
    assert_eq!(folder.run("export in.keyon -o v.kob --variants 2").0, 2);
}

#[test]
fn an_sfxr_sound_exports_directly_as_its_imported_project_does() {
    let folder = Folder::with("");
    fs::write(folder.0.path().join("zap.json"), include_bytes!("../data/zap.json")).unwrap();
    assert_eq!(folder.run("import zap.json -o zap.keyon").0, 0);
    assert!(folder.export("zap.json", "a.wav", "") == folder.export("zap.keyon", "b.wav", "--sound zap"));
    assert_eq!((folder.run("import zap.keyon -o zap.keyon").0, folder.run("import zap.json -o zap.wav").0), (1, 2));
}

#[test]
fn mml_goes_through_every_format_and_keeps_its_samples_and_notes() {
    let folder = Folder::with("");
    fs::write(folder.0.path().join("TUNE.MML"), include_bytes!("../data/vgs/06-loop-intro.mml")).unwrap();
    let exact = "--rate 22050 --mono --seconds 4";
    let heard = folder.export("TUNE.MML", "a.wav", exact);
    for (name, options) in [("classic.bgm", ""), ("v.bgm", "--container v"), ("bank.kob", "")] {
        folder.export("TUNE.MML", name, options);
        assert!(folder.export(name, "b.wav", exact) == heard, "{name}");
    }
    assert!(folder.export("bank.kob", "tune.pcm", "--seconds 4")[8..] == heard[44..]);
    assert_eq!(folder.run("import classic.bgm -o tune.keyon").0, 0);
    folder.export("tune.keyon", "tune.mid", "");
    let notes = |file: &str| folder.run(&format!("dump {file}")).1.matches("KEY-ON").count();
    assert_eq!(["TUNE.MML", "tune.keyon", "tune.mid"].map(notes), [13; 3]);
    assert_eq!(folder.run("export TUNE.MML -o a.pcm --rate 22050").0, 2);
}

#[test]
fn a_recording_becomes_an_effect_at_the_consoles_rate_and_comes_back() {
    let folder = Folder::with(FROG);
    let plain = folder.export("in.keyon", "plain.wav", "--rate 22050 --mono --seconds 1");
    let effect = folder.export("plain.wav", "a.PCM", "");
    assert!(effect[..8] == *b"EFF\0\0\0\xAC\x44" && effect[8..] == plain[44..]);
    assert!(folder.export("a.PCM", "back.wav", "--rate 22050 --mono") == plain);

    folder.export("in.keyon", "rich.wav", "--rate 96000 --bits 24 --seconds 1");
    let converted = folder.export("rich.wav", "b.pcm", "");
    let level =
        |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&pair| f64::from(i16::from_le_bytes(pair)).powi(2)).sum::<f64>();
    assert!(converted.len() == effect.len() && (level(&converted[8..]) / level(&effect[8..]) - 1.0).abs() < 0.02);
    let (status, _, error) = folder.run("export in.keyon -o frog.bgm");
    assert!(status == 1 && error.starts_with("in.keyon:") && error.contains("VGS"), "{error}");
}

#[test]
fn a_path_may_have_spaces_other_scripts_and_a_capital_extension() {
    let folder = Folder::with(FROG);
    let [input, output] = ["蛙の 歌.KEYON", "лягушка 1.KOB"].map(|name| folder.0.path().join(name));
    fs::write(&input, FROG).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyon"));
    assert!(command.arg("export").arg(input).arg("-o").arg(&output).output().unwrap().status.success());
    assert_eq!(fs::read(output).unwrap(), folder.export("in.keyon", "out.kob", ""));
}
