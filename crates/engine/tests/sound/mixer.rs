//! Gains, the echo, the reverb and the equalizer.

use keyon_bank::units::key_hz;
use keyon_bank::{BankData, Echo, Equalizer, Filter, Generator, Macro, MacroTarget, Reverb, Song, Table, Voice};
use keyon_engine::authoring::equalizer_response_db;
use keyon_tools::testing::{RATE, Signal, assert_near, db};

use crate::builder::{SongBuilder, held_note, play_song, sine, song_bank, voice_of};
use crate::keys::{A4, A5, A8, C1, C3, C5};

/// A song of one bar, which starts with a note that is cut after a quarter of a beat.
fn short_note(bpm: u32) -> Song {
    SongBuilder::at_bpm(bpm).key_on(C5).wait_beats(0.25).cut().wait_beats(3.75).build()
}

#[test]
fn the_echo_keeps_time_with_the_tempo_and_falls_by_its_feedback() {
    for bpm in [120, 93] {
        let mut song = short_note(bpm);
        song.echo = Echo { delay_beats: 0.75, feedback: 0.5, ..Echo::default() };
        song.channels[0].strip.echo_send = 1.0;
        let heard = play_song(&song_bank(sine(), song), 1.6);

        let delay_seconds = 0.75 * 60.0 / f64::from(bpm);
        for (repeat, &onset) in heard.onsets()[..4].iter().enumerate() {
            assert_near(onset, repeat as f64 * delay_seconds, 1e-4);
        }

        let first_repeat = heard.at(delay_seconds + 0.05);
        let second_repeat = heard.at(2.0 * delay_seconds + 0.05);
        assert_near(second_repeat.level() / first_repeat.level(), 0.5, 0.02);
    }
}

#[test]
fn the_reverb_falls_by_60_db_in_its_decay_time() {
    for decay_seconds in [0.8, 3.0] {
        let mut song = short_note(120);
        song.reverb = Reverb { decay_seconds: decay_seconds as f32, damping: 0.0 };
        song.channels[0].strip.reverb_send = 1.0;
        let heard = play_song(&song_bank(Voice::new(Generator::Noise), song), 2.5);

        let gap_seconds = decay_seconds / 2.0;
        let early = heard.part(0.3, 0.5);
        let late = heard.part(0.3 + gap_seconds, 0.5 + gap_seconds);
        let measured_seconds = gap_seconds * 60.0 / db(early.rms() / late.rms());
        println!("{decay_seconds} s measures {measured_seconds:.2} s");
        assert_near(measured_seconds, decay_seconds, 0.1 * decay_seconds);
    }
}

/// Checks the gain that a sine at `key` gets, both as it is heard and as the editor draws it.
#[track_caller]
fn assert_equalizer_gain(equalizer: Equalizer, key: u8, gain_db: f64) {
    let bank = BankData { equalizer, ..song_bank(sine(), held_note(key)) };
    let measured_db = play_song(&bank, 1.0).part(0.5, 1.0).level_db();
    println!("{gain_db} dB measures {measured_db:.2} dB");
    assert_near(measured_db, gain_db, 0.15);

    let drawn_db = equalizer_response_db(equalizer, key_hz(key.into()) as f32, RATE);
    assert_near(drawn_db, measured_db, 0.05);
}

#[test]
fn each_band_of_the_equalizer_has_its_gain_as_drawn() {
    let flat = Equalizer::default();
    assert_equalizer_gain(Equalizer { bass_db: 9.0, ..flat }, C1, 9.0);
    assert_equalizer_gain(Equalizer { middle_db: -12.0, middle_hz: 880.0, ..flat }, A5, -12.0);
    assert_equalizer_gain(Equalizer { treble_db: 6.0, treble_hz: 1000.0, ..flat }, A8, 6.0);
}

/// Plays a note whose instrument, channel and song each have this gain.
fn play_with_gains(gain_db: f32) -> Signal {
    let mut voice = sine();
    voice.tone.gain_db = gain_db;

    let mut song = held_note(A4);
    song.gain_db = gain_db;
    song.channels[0].strip.gain_db = gain_db;
    play_song(&song_bank(voice, song), 0.5)
}

#[test]
fn the_gains_of_instrument_channel_and_song_add_up_and_the_mix_saturates() {
    assert_near(play_with_gains(-4.0).level_db(), -12.0, 0.01);
    assert_eq!(play_with_gains(18.0).peak(), 1.0);
}

#[test]
fn full_resonance_and_feedback_stay_bounded_under_a_sweep_and_end() {
    let sweep = Macro { loop_start: Some(0), rate_hz: 1000.0, ..Macro::new(vec![-96.0, 96.0, 0.0, 40.0]) };
    let mut voice = voice_of(Table::Saw);
    voice.filter = Some(Filter { cutoff_hz: 800.0, resonance: 1.0, ..Filter::default() });
    voice.macros[MacroTarget::Cutoff as usize] = Some(sweep);

    let mut song = held_note(C3);
    song.echo = Echo { delay_beats: 0.05, feedback: 0.95, ..Echo::default() };
    song.reverb.decay_seconds = 1.0;
    song.channels[0].strip.echo_send = 1.0;
    song.channels[0].strip.reverb_send = 1.0;

    let heard = play_song(&song_bank(voice, song), 20.0);
    assert!(heard.samples().iter().all(|sample| sample.abs() <= 1.0));
    assert!(heard.part(1.0, 2.0).level() > 0.1);
    assert_eq!(heard.part(19.0, 20.0).level(), 0.0);
}
