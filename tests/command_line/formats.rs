//! Music that goes from one format to another.

use super::{FROG, Folder, keyon};

const WAV_HEADER_BYTES: usize = 44;
const EFFECT_HEADER_BYTES: usize = 8;

#[test]
fn a_bank_exports_and_dumps_as_its_project_does() {
    let folder = Folder::with(FROG);
    folder.export("in.keyon", "out.kob", "");
    assert!(folder.export("in.keyon", "a.wav", "") == folder.export("out.kob", "b.WAV", ""));

    let records = folder.succeed("dump out.kob").stdout;
    assert_eq!(records, folder.succeed("dump in.keyon --song MAIN").stdout);
    assert!(records.contains("0.500000 KEY-ON 0 74\n"));
    assert!(records.contains("0.750000 KEY-OFF 1\n"));
    folder.succeed("check out.kob");
}

#[test]
fn an_sfxr_sound_exports_directly_as_its_imported_project_does() {
    let folder = Folder::with("");
    folder.write("zap.json", include_bytes!("../data/zap.json"));
    folder.succeed("import zap.json -o zap.keyon");
    assert!(folder.export("zap.json", "a.wav", "") == folder.export("zap.keyon", "b.wav", "--sound zap"));

    folder.fail("import zap.keyon -o zap.keyon");
    folder.assert_bad_usage("import zap.json -o zap.wav");
}

#[test]
fn mml_goes_through_every_format_and_keeps_its_samples_and_notes() {
    let folder = Folder::with("");
    folder.write("TUNE.MML", include_bytes!("../data/vgs/06-loop-intro.mml"));
    let as_console = "--rate 22050 --mono --seconds 4";
    let wav = folder.export("TUNE.MML", "a.wav", as_console);

    for (name, options) in [("classic.bgm", ""), ("v.bgm", "--container v"), ("bank.kob", "")] {
        folder.export("TUNE.MML", name, options);
        assert!(folder.export(name, "b.wav", as_console) == wav, "{name}");
    }
    let effect = folder.export("bank.kob", "tune.pcm", "--seconds 4");
    assert!(effect[EFFECT_HEADER_BYTES..] == wav[WAV_HEADER_BYTES..]);

    folder.succeed("import classic.bgm -o tune.keyon");
    folder.export("tune.keyon", "tune.mid", "");
    for name in ["TUNE.MML", "tune.keyon", "tune.mid"] {
        let records = folder.succeed(&format!("dump {name}")).stdout;
        assert_eq!(records.matches("KEY-ON").count(), 13, "{name}");
    }
    folder.assert_bad_usage("export TUNE.MML -o a.pcm --rate 22050");
}

/// The sum of the squares of an effect's samples.
fn energy(effect: &[u8]) -> f64 {
    let (samples, _) = effect[EFFECT_HEADER_BYTES..].as_chunks();
    samples.iter().map(|&bytes| f64::from(i16::from_le_bytes(bytes)).powi(2)).sum()
}

#[test]
fn a_recording_becomes_an_effect_at_the_consoles_rate_and_comes_back() {
    let folder = Folder::with(FROG);
    let wav = folder.export("in.keyon", "plain.wav", "--rate 22050 --mono --seconds 1");
    let effect = folder.export("plain.wav", "a.PCM", "");
    assert_eq!(effect[..EFFECT_HEADER_BYTES], *b"EFF\0\0\0\xAC\x44");
    assert!(effect[EFFECT_HEADER_BYTES..] == wav[WAV_HEADER_BYTES..]);
    assert!(folder.export("a.PCM", "back.wav", "--rate 22050 --mono") == wav);

    folder.export("in.keyon", "rich.wav", "--rate 96000 --bits 24 --seconds 1");
    let resampled = folder.export("rich.wav", "b.pcm", "");
    assert_eq!(resampled.len(), effect.len());
    assert!((energy(&resampled) / energy(&effect) - 1.0).abs() < 0.02);
}

#[test]
fn a_song_that_the_console_cannot_play_is_refused() {
    let message = Folder::with(FROG).fail("export in.keyon -o frog.bgm");
    assert!(message.starts_with("in.keyon:"), "{message}");
    assert!(message.contains("VGS"), "{message}");
}

#[test]
fn a_path_may_have_spaces_other_scripts_and_a_capital_extension() {
    let input = "蛙の 歌.KEYON";
    let output = "лягушка 1.KOB";
    let folder = Folder::with(FROG);
    folder.write(input, FROG);

    let finished = keyon().arg("export").arg(folder.path(input)).arg("-o").arg(folder.path(output)).output().unwrap();

    assert!(finished.status.success());
    assert_eq!(folder.bytes(output), folder.export("in.keyon", "out.kob", ""));
}
