//! Small banks that use most of what the engine can do.

use keyon_bank::vgs::Operation;
use keyon_bank::*;
use keyon_engine::Bank;
use keyon_engine::authoring::{IntoBank, VgsNote};

pub const FROG: &[u8] = include_bytes!("../frog.kob");

/// A looping instrument with a layer of each kind. Each `variant` has its own waves, so nothing of another is kept.
pub fn instrument(variant: i8) -> Instrument {
    let filtered = |generator| Voice { filter: Some(Filter::default()), ..Voice::new(generator) };

    let mut drawn = filtered(Generator::Table(Table::Drawn([variant, 100, -100, 0].into())));
    drawn.macros[MacroTarget::Volume as usize] = Some(Macro::new(vec![15.0, 8.0]));

    let frames = vec![variant.into(); 500].into();
    let sample =
        Sample { loop_frames: Some(0..400), loop_style: LoopStyle::BackAndForth, ..Sample::new(frames, 8000, 60) };
    let mut sampled = filtered(Generator::Sample(sample.into()));
    sampled.timing = Timing { start_seconds: 0.02, length_seconds: 0.02, ..Timing::default() };

    let mut noise = filtered(Generator::Noise);
    noise.curves[CurveTarget::Pitch as usize] = Some(Curve::through([[0.0, 900.0], [0.1, 100.0]]));

    let mut square = filtered(Generator::Table(Table::Square));
    square.flanger.mix = 0.5;
    square.crush.bits = 4.0;
    square.placement.reverb_send = 0.5;

    let mut fm = Voice::new(Generator::Fm);
    fm.fm.feedback = 0.5;
    fm.unison.mix = 1.0;
    fm.lfo.brightness_db = variant.clamp(-9, 9).into();

    let mut paired = filtered(Generator::Table(Table::Triangle));
    paired.sync.sweep_semitones = 12.0;
    paired.ring.mix = 0.5;

    let playback = Playback { loop_end_seconds: 0.1, ..Playback::default() };
    Instrument { layers: vec![drawn, sampled, noise, square, fm, paired, Voice::new(Generator::ChipNoise)], playback }
}

/// The Frog Song as `main`, with the section `loop` and the layers `lead` and `echo`, and the looping sound `zap`.
pub fn bank(variant: i8) -> Bank {
    let mut data = decode(FROG).unwrap();
    data.instruments[0] = instrument(variant);
    data.equalizer.bass_db = f32::from(variant % 9);
    data.sounds.push(Sound::new("zap", instrument(-variant)));

    let song = &mut data.songs[0];
    let strip = Strip { echo_send: 0.5, reverb_send: 0.5, ..Strip::default() };
    let follow = Follow { leader: 0, delay_ticks: 1000, volume: 0.5, detune_cents: 5.0 };
    song.layers = vec!["echo".into(), "lead".into()];
    song.channels[0].layer = Some(1);
    song.channels.push(ChannelSetup { strip, follow: Some(follow), layer: Some(0), owner: None });
    let label = song.records.iter().position(|&record| record == Record::Label).unwrap();
    song.sections.push(Section { name: "loop".into(), label: label as u32 });

    data.into_bank().unwrap()
}

pub fn vgs_note() -> VgsNote {
    VgsNote {
        master_volume: 4,
        volume: 60,
        attack_samples: 9,
        release_samples: 900,
        pitch_down_samples: 50,
        key_on: vgs::key_on_value(1, 48),
    }
}

/// A bank whose song `main` holds one note on the console for ever.
pub fn vgs_bank() -> Bank {
    let note = vgs_note();
    let on_channel = |operation, value| Record::Vgs { channel: 0, operation, value };
    let records = vec![
        on_channel(Operation::Master, note.master_volume),
        on_channel(Operation::Volume, note.volume),
        on_channel(Operation::Attack, note.attack_samples),
        on_channel(Operation::Release, note.release_samples),
        on_channel(Operation::PitchDown, note.pitch_down_samples),
        on_channel(Operation::KeyOn, note.key_on),
        Record::Label,
        Record::Wait { ticks: 1000 },
        Record::Jump { target: 6 },
    ];
    let channels = vec![ChannelSetup::default()];
    let song = Song { name: "main".into(), module: Module::Vgs, channels, records, ..Song::default() };
    BankData { songs: vec![song], ..BankData::default() }.into_bank().unwrap()
}
