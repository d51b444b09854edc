//! Exports of sounds and of their variants.

use super::Folder;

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
fn a_sound_starts_at_once_and_ends_at_zero_with_no_loop_points() {
    let (samples, loop_points) = Folder::with(SOUNDS).mono("");
    assert!(samples[..3].iter().any(|&sample| sample != 0.0));
    assert!(samples.len() > 24_000);
    assert_ne!(samples[samples.len() - 2], 0.0);
    assert_eq!(samples.last(), Some(&0.0));
    assert_eq!(loop_points, None);
}

#[test]
fn a_looping_tone_is_repeated_until_it_meets_itself_in_phase() {
    // One pass is 61.5 cycles, so a crossfade there would cancel the tone.
    let (samples, loop_points) = Folder::with(SOUNDS).mono("--sound hum");
    let loop_points = loop_points.unwrap();
    assert_eq!(loop_points.len(), 28_800);
    assert_eq!(loop_points.end, samples.len());
    for cycle in samples[480..].chunks(240) {
        assert!(cycle.iter().any(|sample| sample.abs() > 0.12));
    }
}

#[test]
fn a_sound_in_a_bank_is_found_by_its_name() {
    let folder = Folder::with(SOUNDS);
    folder.export("in.keyon", "all.kob", "");
    assert!(folder.export("all.kob", "a.wav", "--sound HUM") == folder.export("in.keyon", "b.wav", "--sound hum"));

    let records = folder.succeed("dump all.kob").stdout;
    assert!(records.starts_with("0.000000 KEY-ON 0 60\n0.000000 WAIT 13231\n0.600045 KEY-OFF 0\n"), "{records}");
    assert!(folder.fail("dump all.kob --song hum").contains("use --sound"));
}

#[test]
fn variants_differ_from_each_other_and_repeat_with_their_seed() {
    let folder = Folder::with(SOUNDS);
    let export_two = |options: &str| {
        folder.succeed(&format!("export in.keyon -o v.wav --variants 2 {options}"));
        [folder.bytes("v-1.wav"), folder.bytes("v-2.wav")]
    };
    let variants = export_two("");
    assert!(variants[0] != variants[1]);
    assert!(variants != export_two("--seed 1"));
    assert!(variants == export_two("--seed 0"));

    let message = folder.fail("export in.keyon -o v.wav --variants 2 --sound hum");
    assert!(message.contains("no variation"), "{message}");
    folder.assert_bad_usage("export in.keyon -o v.kob --variants 2");
}
