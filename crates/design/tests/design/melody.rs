//! The notes of a hum.

use keyon_design::{Clip, HeardNote, LONGEST_MELODY_SECONDS, hear_melody};
use keyon_tools::testing::{MELODY, RATE, Singer, assert_near, frame_at, white_noise};

fn hear(samples: &[f32]) -> Vec<HeardNote> {
    hear_melody(&Clip::new(samples, RATE, LONGEST_MELODY_SECONDS).unwrap())
}

#[test]
fn sixteen_notes_with_vibrato_scoops_and_noise_are_those_notes() {
    let usual = Singer::default();
    let singers = [
        ("usual", usual),
        ("bass", Singer { semitones_up: -12.0, harmonics: &[0.5, 1.0, 0.7, 0.3, 0.2, 0.1], ..usual }),
        ("whistle", Singer { semitones_up: 24.0, harmonics: &[1.0, 0.02], ..usual }),
        ("flat", Singer { semitones_up: -0.35, ..usual }),
        ("quick", Singer { half_beat_seconds: 0.16, ..usual }),
        ("slow", Singer { half_beat_seconds: 0.5, vibrato_semitones: 0.7, ..usual }),
        ("deep scoops", Singer { scoop_semitones: 3.0, ..usual }),
        ("no scoops", Singer { scoop_semitones: 0.0, dip_level: 0.0, ..usual }),
        ("smooth", Singer { dip_level: 0.4, ..usual }),
        ("legato", Singer { dip_level: 1.0, scoop_semitones: 2.0, ..usual }),
        ("noisy", Singer { noise_db: -18.0, ..usual }),
    ];
    let mut misheard = Vec::new();
    for (name, singer) in singers {
        let notes = hear(&singer.hum(&MELODY).0);
        let keys: Vec<u8> =
            notes.iter().map(|note| (f64::from(note.key) - singer.semitones_up.round()).round() as u8).collect();
        if keys != MELODY.map(|(key, _)| key) {
            misheard.push(format!("{name}: {keys:?}"));
            continue;
        }

        let mut start_seconds = 0.0;
        for (note, (_, half_beats)) in notes.iter().zip(MELODY) {
            assert_near(note.seconds.start, start_seconds, 0.06);
            start_seconds += singer.half_beat_seconds * f64::from(half_beats);
        }
    }
    assert!(misheard.is_empty(), "{misheard:#?}");
}

#[test]
fn noise_has_no_notes() {
    assert!(hear(&white_noise(0.1).take(frame_at(1.0)).collect::<Vec<_>>()).is_empty());
}
