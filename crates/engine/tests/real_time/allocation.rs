//! The audio thread neither allocates nor frees, whatever it is asked.

use assert_no_alloc::{assert_no_alloc, reset_violation_count, violation_count};
use keyon_bank::Tick;
use keyon_bank::{Echo, Reverb, Strip};
use keyon_engine::authoring::{Authoring, Excerpt, KeyPress, Remap, Studio};
use keyon_engine::{Bank, Boundary, Error, Handle, PlayOptions, SoundRules};

use super::banks::{FROG, bank, instrument, vgs_bank, vgs_note};
use super::{RATE_HZ, peak, render};

#[test]
fn the_allocator_notices_both_an_allocation_and_a_free() {
    assert_no_alloc(|| drop(std::hint::black_box(Box::new(0))));
    assert_eq!(violation_count(), 2);
    reset_violation_count();
}

/// Makes one of the editor's calls, which take turns.
fn call_as_editor(studio: &mut Studio, step: i8) -> Result<(), Error> {
    let slot = step as u8 / 10;
    let press = KeyPress {
        key: 60,
        volume: 99,
        strip: Strip::default(),
        song_gain_db: 0.0,
        echo: Echo::default(),
        reverb: Reverb::default(),
        bpm: 120.0,
    };
    let excerpt = Excerpt { ticks: Tick(899_000)..Tick(910_000), repeats: true };
    match step % 10 {
        0 => studio.handle.replace_bank(&bank(step)),
        1 => studio.swap(&bank(step), Remap { channels: Some(vec![Some(0), None, Some(2)]), ..Remap::default() }),
        2 => studio.press_key(slot, &instrument(step), press),
        3 => studio.revoice_key(slot, &instrument(step)),
        4 => studio.release_key(slot),
        5 => studio.handle.set_muted(u64::from(slot % 2)),
        6 => studio.set_metronome(Some(&instrument(step))),
        7 if slot.is_multiple_of(2) => studio.handle.silence(),
        7 => studio.handle.stop_song(),
        8 => studio.play_from(Tick(900_000), slot.is_multiple_of(3).then_some(excerpt)),
        _ => studio.handle.replace_bank(&bank(-step)),
    }
}

/// Makes some of a game's calls about its playing song, which take turns.
fn steer_song(handle: &mut Handle, step: i8) -> Result<(), Error> {
    handle.set_layer("echo", f32::from(step % 2), 0.1)?;
    handle.enter_section("loop", Boundary::Beat)?;
    match step % 7 {
        0 => handle.crossfade_to("main", 0.2),
        1 => handle.pause_song(),
        2 => handle.resume_song(),
        3 => handle.seek_song(1.0),
        _ => handle.set_tempo_scale(1.0 + f32::from(step % 3)),
    }
}

#[test]
fn rendering_requests_and_bank_swaps_allocate_and_free_nothing() {
    let (mut studio, mut renderer) = Studio::open(&bank(0), RATE_HZ).unwrap();
    studio.handle.play_song("main").unwrap();
    for step in 1..120 {
        call_as_editor(&mut studio, step).unwrap();
        let handle = &mut studio.handle;
        if handle.is_song_playing() {
            steer_song(handle, step).unwrap();
        }
        // These add up to more than the voice limit allows.
        let plays: Vec<_> = (0..5).map(|_| handle.play_sound("zap").unwrap()).collect();
        handle.release_sound(plays[0]).unwrap();
        handle.stop_sound(plays[1]).unwrap();
        render(&mut renderer);
    }

    // Past the loop, with the handle gone.
    studio.play_from(Tick::ZERO, None).unwrap();
    studio.handle.replace_bank(&bank(127)).unwrap();
    studio.handle.set_music_volume(1.0).unwrap();
    drop(studio);
    let peaks: Vec<f32> = (0..80).map(|_| peak(&render(&mut renderer))).collect();
    assert!(peak(&peaks) > 0.05);
}

#[test]
fn a_vgs_song_and_vgs_keys_allocate_and_free_nothing_at_any_rate() {
    let console = vgs_bank();
    for rate_hz in [8_000, 22_050, 44_101, 192_000] {
        let (mut studio, mut renderer) = Studio::open(&console, rate_hz).unwrap();
        studio.handle.play_song("main").unwrap();
        assert!(peak(&render(&mut renderer)) > 0.3);

        for next in [&bank(1), &console, &console] {
            studio.press_vgs_key(1, vgs_note()).unwrap();
            studio.handle.replace_bank(next).unwrap();
            render(&mut renderer);
            studio.release_key(1).unwrap();
        }

        studio.handle.stop_song().unwrap();
        let falls_silent = (0..600).any(|_| peak(&render(&mut renderer)) == 0.0 && studio.handle.is_silent());
        assert!(falls_silent);
    }
}

/// The peak of each buffer of a game that opens `first`, and then plays another bank.
fn peaks_after_opening(first: &Bank) -> Vec<f32> {
    let (mut handle, mut renderer) = keyon_engine::open(first, RATE_HZ).unwrap();
    handle.replace_bank(&bank(0)).unwrap();
    handle.play_song("main").unwrap();
    handle.play_sound("zap").unwrap();
    // This gives the equalizer time to settle.
    render(&mut renderer);
    (0..8).map(|_| peak(&render(&mut renderer))).collect()
}

#[test]
fn a_game_that_outgrows_its_bank_sounds_as_if_it_had_opened_the_larger_one() {
    let grown = peaks_after_opening(&Bank::from_bytes(FROG).unwrap());
    let opened = peaks_after_opening(&bank(1));
    for (grown, opened) in grown.into_iter().zip(opened) {
        assert!(opened > 0.05);
        assert!((grown - opened).abs() < 1e-4);
    }
}

#[test]
fn groups_stingers_more_banks_and_events_that_nobody_takes_allocate_and_free_nothing() {
    let (mut handle, mut renderer) = keyon_engine::open(&bank(0), RATE_HZ).unwrap();
    handle.set_beat_events(true);
    handle.set_limiter(true);
    handle.set_voice_limit(2).unwrap();
    handle.set_tempo_scale(4.0).unwrap();
    handle.set_sound_rules("zap", SoundRules::default().instances(4).duck(6.0)).unwrap();
    handle.play_song("main").unwrap();

    let mut loudest = 0.0;
    for step in 1..120 {
        handle.play_sound_with("zap", PlayOptions::default().on_next(Boundary::Beat)).unwrap();
        match step % 8 {
            0 => handle.add_bank("more", &bank(step)),
            1 => handle.pause_group("default"),
            2 => handle.resume_group("default"),
            3 => handle.play_stinger("main", Boundary::Bar),
            4 => handle.set_music_low_pass(100.0 * f32::from(step), 0.1),
            5 => handle.set_group_volume("default", 0.5, 0.1),
            6 => handle.restore_music(&handle.save_music(), 0.1),
            _ => handle.replace_bank(&bank(-step)),
        }
        .unwrap();
        for _ in 0..8 {
            loudest = peak(&render(&mut renderer)).max(loudest);
        }
    }
    assert!(loudest > 0.05);
    assert_eq!(std::iter::from_fn(|| handle.next_event()).count(), 256);
}
