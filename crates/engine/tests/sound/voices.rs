//! A note's generator, envelopes and vibrato.

use keyon_bank::{Envelope, Filter, FilterEnvelope, Generator, Table, Vibrato, Voice};
use keyon_tools::testing::assert_near;

use crate::builder::{play_note, play_released_note, sine};
use crate::keys::{A5, C4, C6, C7};

#[test]
fn the_envelope_is_made_of_straight_segments() {
    let envelope =
        Envelope { attack_seconds: 0.2, decay_seconds: 0.2, sustain: 0.5, release_seconds: 0.4, ..Envelope::default() };
    let heard = play_released_note(Voice { envelope, ..sine() }, C7);

    for (seconds, level) in [(0.095, 0.5), (0.305, 0.75), (0.7, 0.5), (1.205, 0.25), (1.41, 0.0)] {
        assert_near(heard.at(seconds).level(), level, 0.01);
    }
}

#[test]
fn the_filter_envelope_opens_the_cutoff() {
    let mut voice = sine();
    voice.filter = Some(Filter { cutoff_hz: 440.0, ..Filter::default() });
    voice.filter_envelope = FilterEnvelope { depth_semitones: 24.0, decay_seconds: 1.0, ..FilterEnvelope::default() };

    let heard = play_note(voice, A5);
    assert_near(heard.at(0.5).level_db(), -3.0, 0.3);
    assert_near(heard.at(1.5).level_db(), -12.3, 0.2);
}

#[test]
fn vibrato_waits_for_its_delay() {
    let vibrato = Vibrato { depth_cents: 50.0, rate_hz: 2.0, delay_seconds: 0.5 };
    let heard = play_note(Voice { vibrato, ..sine() }, C6);

    for (seconds, key) in [(0.125, 84.0), (1.125, 84.5), (1.375, 83.5)] {
        assert_near(heard.at(seconds).key(), key, 0.02);
    }
}

/// The share of a note's power that lies in its 500 strongest bins, of 24,000.
fn tonal_share(generator: Generator) -> f64 {
    let heard = play_note(Voice::new(generator), C4).part(0.0, 1.0);
    let mut powers: Vec<_> = heard.bins().iter().map(|bin| bin.power).collect();
    powers.sort_by(|a, b| b.total_cmp(a));
    powers[..500].iter().sum::<f64>() / powers.iter().sum::<f64>()
}

#[test]
fn metallic_noise_repeats_and_white_noise_does_not() {
    assert!(tonal_share(Generator::Table(Table::Metallic)) > 0.8);
    assert!(tonal_share(Generator::Noise) < 0.5);
}
