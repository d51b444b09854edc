//! The step sequences that move a note's volume, pitch and tone.

use std::f64::consts::SQRT_2;

use keyon_bank::{Filter, Generator, Macro, MacroTarget, Table, Voice};
use keyon_tools::testing::assert_near;

use crate::builder::{play_note, play_released_note, sine, voice_of};
use crate::keys::{A2, A5, C6, C7};

fn steps_at(rate_hz: f32, steps: &[f32]) -> Macro {
    Macro { rate_hz, ..Macro::new(steps.to_vec()) }
}

fn with_macro(mut voice: Voice, target: MacroTarget, sequence: Macro) -> Voice {
    voice.macros[target as usize] = Some(sequence);
    voice
}

#[test]
fn a_macro_keeps_its_rate_and_its_loop_and_release_points() {
    let mut volumes = steps_at(10.0, &[15.0, 12.0, 9.0, 6.0, 3.0, 0.0]);
    volumes.loop_start = Some(2);
    volumes.release_start = Some(4);
    let mut voice = with_macro(sine(), MacroTarget::Volume, volumes);
    voice.envelope.release_seconds = 60.0;

    let heard = play_released_note(voice, C7);
    let volume_of_step = |step| (15.0 * heard.at(0.1 * f64::from(step) + 0.05).level()).round();
    let heard_volumes: Vec<_> = (0..12).map(volume_of_step).collect();
    assert_eq!(heard_volumes, [15.0, 12.0, 9.0, 6.0, 9.0, 6.0, 9.0, 6.0, 9.0, 6.0, 3.0, 0.0]);
}

#[test]
fn a_macro_steps_at_60_hz_by_default_to_within_2_ms() {
    let on_and_off = Macro { loop_start: Some(0), ..Macro::new(vec![15.0, 0.0]) };
    let heard = play_note(with_macro(sine(), MacroTarget::Volume, on_and_off), C7);

    let onsets = heard.part(0.0, 1.9).onsets();
    assert_eq!(onsets.len(), 57);
    for (cycle, onset) in onsets.into_iter().enumerate() {
        assert_near(onset, cycle as f64 / 30.0, 0.002);
    }
}

/// The keys, to a tenth, of the first two steps of a macro at 10 Hz on a C-6.
fn first_two_keys(target: MacroTarget, sequence: Macro) -> [f64; 2] {
    let heard = play_note(with_macro(sine(), target, sequence), C6);
    [0.05, 0.15].map(|seconds| (10.0 * heard.at(seconds).key()).round() / 10.0)
}

#[test]
fn an_arpeggio_macro_moves_the_note_by_semitones() {
    assert_eq!(first_two_keys(MacroTarget::Arpeggio, steps_at(10.0, &[0.0, 7.0])), [84.0, 91.0]);
}

#[test]
fn a_fixed_arpeggio_macro_plays_its_own_keys() {
    let keys = Macro { fixed: true, ..steps_at(10.0, &[81.0, 98.0]) };
    assert_eq!(first_two_keys(MacroTarget::Arpeggio, keys), [81.0, 98.0]);
}

#[test]
fn a_pitch_macro_moves_the_note_by_cents() {
    assert_eq!(first_two_keys(MacroTarget::Pitch, steps_at(10.0, &[-50.0, 120.0])), [83.5, 85.2]);
}

#[test]
fn a_duty_macro_changes_the_width_of_a_square() {
    let voice = with_macro(voice_of(Table::Square), MacroTarget::Duty, steps_at(1.0, &[12.5, 50.0]));

    let heard = play_note(voice, A2);
    assert_near(heard.part(0.0, 1.0).duty(), 0.125, 0.01);
    assert_near(heard.part(1.0, 2.0).duty(), 0.5, 0.01);
}

#[test]
fn a_wave_macro_picks_another_generator() {
    let mut voice = with_macro(sine(), MacroTarget::Wave, steps_at(1.0, &[0.0, 1.0]));
    voice.generators.push(Generator::Table(Table::Square));

    let heard = play_note(voice, A2);
    let sine_rms = heard.part(0.1, 0.9).rms();
    let square_rms = heard.part(1.1, 1.9).rms();
    assert_near(square_rms / sine_rms, SQRT_2, 0.02);
}

#[test]
fn a_cutoff_macro_moves_the_filter_by_semitones() {
    let mut voice = with_macro(sine(), MacroTarget::Cutoff, steps_at(1.0, &[0.0, 12.0]));
    voice.filter = Some(Filter { cutoff_hz: 440.0, ..Filter::default() });

    let heard = play_note(voice, A5);
    assert_near(heard.at(0.5).level_db(), -12.3, 0.2);
    assert_near(heard.at(1.5).level_db(), -3.0, 0.2);
}
