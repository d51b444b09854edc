//! The audio thread's calls run under an allocator that counts every use.

use assert_no_alloc::{AllocDisabler, assert_no_alloc, reset_violation_count, violation_count};
use keyon_bank::*;
use keyon_engine::authoring::{Authoring, Excerpt, IntoBank, KeyPress, Remap, Studio};
use keyon_engine::{Bank, Renderer};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

/// Each `variant` has its own waves and records, so nothing of the last bank is kept.
fn instrument(variant: i8) -> Instrument {
    let sample =
        Sample { frames: vec![variant.into(); 500].into(), rate_hz: 8000, root_key: 60, loop_frames: Some(0..400) };
    let waves = [
        Generator::Table(Table::Drawn([variant, 100, -100, 0].into())),
        Generator::Sample(sample.into()),
        Generator::Noise,
        Generator::Table(Table::Square),
    ];
    let mut layers = waves.map(|wave| Voice { filter: Some(Filter::default()), ..Voice::new(wave) });
    layers[0].macros[MacroTarget::Volume as usize] = Some(Macro::new(vec![15.0, 8.0]));
    layers[1].timing = Timing { start_seconds: 0.02, length_seconds: 0.02, ..Timing::default() };
    layers[2].curves[CurveTarget::Pitch as usize] = Some(Curve::through([[0.0, 900.0], [0.1, 100.0]]));
    (layers[3].flanger.mix, layers[3].crush.bits, layers[3].placement.reverb_send) = (0.5, 4.0, 0.5);
    Instrument { layers: layers.into(), playback: Playback { loop_end_seconds: 0.1, ..Playback::default() } }
}

fn bank(variant: i8) -> Bank {
    let mut data = decode(include_bytes!("frog.kob")).unwrap();
    data.instruments[0] = instrument(variant);
    data.equalizer.bass_db = f32::from(variant % 9);
    let strip = Strip { echo_send: 0.5, reverb_send: 0.5, ..Strip::default() };
    let follow = Some(Follow { leader: 0, delay_ticks: 1000, volume: 0.5, detune_cents: 5.0 });
    data.songs[0].channels.push(ChannelSetup { strip, follow, layer: Some(0) });
    data.songs[0].layers.push("echo".into());
    let label = data.songs[0].records.iter().position(|&record| record == Record::Label).unwrap() as u32;
    data.songs[0].sections.push(Section { name: "loop".into(), label });
    data.sounds.push(Sound { name: "zap".into(), instrument: instrument(-variant), variation: Variation::default() });
    data.into_bank().unwrap()
}

fn render(renderer: &mut Renderer) -> f32 {
    let mut buffer = [0.0; 2 * 6000];
    assert_no_alloc(|| renderer.render(&mut buffer));
    assert_eq!(violation_count(), 0);
    buffer.into_iter().fold(0.0, f32::max)
}

#[test]
fn rendering_commands_and_bank_swaps_allocate_and_free_nothing() {
    assert_no_alloc(|| drop(std::hint::black_box(Box::new(0))));
    assert_eq!(violation_count(), 2, "the allocator notices both");
    reset_violation_count();

    let (mut studio, mut renderer) = Studio::open(&bank(0), 48_000).unwrap();
    let press = KeyPress {
        key: 60,
        volume: 99,
        strip: Strip::default(),
        song_gain_db: 0.0,
        echo: Echo::default(),
        reverb: Reverb::default(),
        bpm: 120.0,
    };
    studio.handle.play_song("main").unwrap();
    for step in 1..120 {
        let slot = step as u8 / 10;
        match step % 10 {
            0 => studio.handle.replace_bank(&bank(step)),
            1 => studio.swap(&bank(step), Remap { channels: Some(vec![Some(0), None, Some(2)]), ..Remap::default() }),
            2 => studio.press_key(slot, &instrument(step), press),
            3 => studio.revoice_key(slot, &instrument(step)),
            4 => studio.release_key(slot),
            5 => studio.handle.set_muted(u32::from(slot % 2)),
            6 => studio.set_metronome(Some(&instrument(step))),
            7 if slot.is_multiple_of(2) => studio.handle.silence(),
            7 => studio.handle.stop_song(),
            8 => studio.play_from(
                900_000,
                slot.is_multiple_of(3).then_some(Excerpt { ticks: 899_000..910_000, repeats: true }),
            ),
            _ => studio.handle.replace_bank(&bank(-step)),
        }
        .unwrap();
        if studio.handle.is_song_playing() {
            let handle = &mut studio.handle;
            handle
                .set_layer("echo", f32::from(step % 2), 0.1)
                .and(handle.enter_section("loop", keyon_engine::Boundary::Beat))
                .unwrap();
            match step % 7 {
                0 => handle.crossfade_to("main", 0.2),
                1 => handle.pause_song(),
                2 => handle.resume_song(),
                3 => handle.seek_song(1.0),
                _ => handle.set_tempo_scale(1.0 + f32::from(step % 3)),
            }
            .unwrap();
        }
        // More than the voice limit allows.
        let ids = [(); 5].map(|()| studio.handle.play_sound("zap").unwrap());
        studio.handle.release_sound(ids[0]).and(studio.handle.stop_sound(ids[1])).unwrap();
        render(&mut renderer);
    }
    studio.play_from(0, None).unwrap();
    studio.handle.replace_bank(&bank(127)).unwrap();
    drop(studio);
    // Past the loop, with the handle gone.
    assert!((0..80).map(|_| render(&mut renderer)).fold(0.0, f32::max) > 0.05);
}

#[test]
fn a_vgs_song_and_vgs_keys_allocate_and_free_nothing_at_any_rate() {
    use vgs::Operation::*;
    let note =
        [(Master, 4), (Volume, 60), (Attack, 9), (Release, 900), (PitchDown, 50), (KeyOn, vgs::key_on_value(1, 48))];
    let mut records: Vec<_> = note.map(|(operation, value)| Record::Vgs { channel: 0, operation, value }).into();
    records.extend([Record::Label, Record::Wait { ticks: 1000 }, Record::Jump { target: 6 }]);
    let song = Song {
        name: "main".into(),
        module: Module::Vgs,
        channels: vec![ChannelSetup::default()],
        records,
        ..Song::default()
    };
    let console = BankData { songs: vec![song], ..BankData::default() }.into_bank().unwrap();
    for rate_hz in [8_000, 22_050, 44_101, 192_000] {
        let (mut studio, mut renderer) = Studio::open(&console, rate_hz).unwrap();
        studio.handle.play_song("main").unwrap();
        assert!(render(&mut renderer) > 0.3);
        for next in [&bank(1), &console, &console] {
            studio.press_vgs_key(1, note).and(studio.handle.replace_bank(next)).unwrap();
            render(&mut renderer);
            studio.release_key(1).unwrap();
        }
        studio.handle.stop_song().unwrap();
        assert!((0..600).any(|_| render(&mut renderer) == 0.0 && studio.handle.is_silent()));
    }
}

#[test]
fn a_game_that_outgrows_its_bank_sounds_as_if_it_had_opened_the_larger_one() {
    let [grown, opened] = [Bank::from_bytes(include_bytes!("frog.kob")).unwrap(), bank(1)].map(|first| {
        let (mut handle, mut renderer) = keyon_engine::open(&first, 48_000).unwrap();
        handle.replace_bank(&bank(0)).and(handle.play_song("main")).and(handle.play_sound("zap")).unwrap();
        // The first gives the equalizer time to settle.
        [(); 9].map(|()| render(&mut renderer))
    });
    assert!(grown.iter().zip(opened).skip(1).all(|(grown, opened)| (grown - opened).abs() < 1e-4 && opened > 0.05));
}
