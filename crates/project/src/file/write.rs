//! From a project to the file's keys.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use indexmap::IndexMap;
use keyon_bank as bank;
use keyon_bank::{Field, Filter, GAIN, MacroTarget, Sample, Tone};

use super::schema::*;
use super::sounds::SoundFile;
use super::values::{Group, Number, Whole};
use super::{FORMAT_VERSION, pattern_text};
use crate::{
    BuildSettings, Channel, Follow, Instrument, Key, MidiPatch, Name, PositionSettings, Project, Song, macro_text,
};

/// A multiple of 3 bytes, so that each line is Base64 by itself.
const SAMPLE_FRAMES_A_LINE: usize = 45;

pub fn number(value: f32, field: Field) -> Option<Number> {
    (value != field.default).then(|| value.into())
}

fn count(value: usize, field: Field) -> Option<Whole<usize>> {
    (value != field.default as usize).then_some(Whole(value))
}

fn each<T, F>(things: &IndexMap<Name, T>, write: impl Fn(&T) -> F) -> IndexMap<Name, F> {
    things.iter().map(|(name, thing)| (name.clone(), write(thing))).collect()
}

pub fn project(project: &Project) -> ProjectFile {
    let (build, usual) = (&project.build, BuildSettings::default());
    ProjectFile {
        build: BuildFile {
            folder: Some(build.folder.clone()).filter(|folder| *folder != usual.folder),
            formats: Some(build.formats.clone()).filter(|formats| *formats != usual.formats),
            rate: count(build.rate_hz, BuildSettings::RATE),
        },
        format: Whole(FORMAT_VERSION),
        title: project.title.clone(),
        equalizer: Group(project.equalizer),
        waves: each(&project.waves, |steps| WaveFile { steps: steps.iter().copied().map(Whole).collect() }),
        instruments: each(&project.instruments, |it| instrument(it)),
        songs: each(&project.songs, |it| song(it)),
        sound_bus: Group(project.sound_bus),
        sounds: each(&project.sounds, |it| SoundFile::of(it)),
        samples: each(&project.samples, |it| sample(it)),
    }
}

fn sample(sample: &Sample) -> SampleFile {
    let line = |frames: &[i16]| {
        BASE64_STANDARD.encode(frames.iter().flat_map(|frame| frame.to_le_bytes()).collect::<Vec<_>>()) + "\n"
    };
    SampleFile {
        rate: Whole(sample.rate_hz),
        root: Key::from_midi(sample.root_key.into()).map(|key| key.to_string()).unwrap_or_default(),
        r#loop: sample.loop_frames.as_ref().map(|frames| [Whole(frames.start), Whole(frames.end)]),
        data: sample.frames.chunks(SAMPLE_FRAMES_A_LINE).map(line).collect(),
    }
}

pub fn filter<Cutoff>(filter: Filter, cutoff: Cutoff) -> FilterFile<Cutoff> {
    FilterFile {
        mode: filter.mode,
        cutoff,
        resonance: number(filter.resonance, Filter::RESONANCE),
        poles: filter.one_pole.then_some(Whole(1)),
    }
}

fn instrument(instrument: &Instrument) -> InstrumentFile {
    let macros = MacroTarget::ALL.iter().zip(&instrument.voice.macros);
    InstrumentFile {
        wave: instrument.sound.is_none().then(|| instrument.voice.generators[0].clone()),
        sound: instrument.sound.clone(),
        more_waves: instrument.voice.generators[1..].to_vec(),
        duty: number(instrument.voice.tone.duty_percent, Tone::DUTY),
        gain: number(instrument.voice.tone.gain_db, Tone::GAIN),
        transpose: number(instrument.voice.tone.transpose_semitones, Tone::TRANSPOSE),
        gate: number(instrument.gate_percent, Instrument::GATE),
        pitch_down: number(instrument.pitch_down_seconds, Instrument::PITCH_DOWN),
        midi_program: if let Some(MidiPatch::Program(program)) = instrument.midi { Some(Whole(program)) } else { None },
        midi_drum: if let Some(MidiPatch::Drum(key)) = instrument.midi { Some(Whole(key)) } else { None },
        envelope: Group(instrument.voice.envelope),
        filter: instrument.voice.filter.map(|it| filter(it, it.cutoff_hz.into())),
        filter_envelope: Group(instrument.voice.filter_envelope),
        vibrato: Group(instrument.voice.vibrato),
        macros: macros
            .filter_map(|(target, steps)| Some((target.field().key.into(), macro_text::format(steps.as_ref()?))))
            .collect(),
    }
}

fn position(position: &PositionSettings) -> PositionFile {
    PositionFile {
        rows: position.rows.map(Whole),
        bpm: position.bpm.map(Number::from),
        section: position.section.as_ref().map(|section| section.name.clone()),
        repeat: position.section.as_ref().is_some_and(|section| section.repeats),
        cues: position.cues.iter().map(|(row, name)| (row.to_string(), name.clone())).collect(),
    }
}

fn song(song: &Song) -> SongFile {
    let own_positions =
        song.positions.iter().enumerate().filter(|(_, position)| **position != PositionSettings::default());
    SongFile {
        title: song.title.clone(),
        module: song.module,
        master: count(song.master, Song::MASTER),
        // Rows cannot be read without these three, so they are written even at their defaults.
        bpm: Some(song.bpm.into()),
        rows_per_beat: Some(Whole(song.rows_per_beat)),
        rows: Some(Whole(song.rows)),
        beats_per_bar: count(song.beats_per_bar, Song::BEATS_PER_BAR),
        r#loop: song.loop_position.map(Whole),
        swing: number(song.swing_percent, Song::SWING),
        groove: song.groove.iter().copied().map(Whole).collect(),
        gain: number(song.gain_db, GAIN),
        echo: Group(song.echo),
        reverb: Group(song.reverb),
        positions: own_positions.map(|(index, own)| (index.to_string(), position(own))).collect(),
        channels: song.channels.iter().map(|it| channel(it)).collect(),
    }
}

fn channel(channel: &Channel) -> ChannelFile {
    let mut styles =
        each(&channel.patterns, |it| StyleFile { color: it.color, rows_per_beat: it.rows_per_beat.map(Whole) });
    styles.retain(|_, style| style.color.is_some() || style.rows_per_beat.is_some());
    let order = channel.order.iter().map(|entry| entry.as_ref().map_or(EMPTY_ENTRY.into(), ToString::to_string));
    let needs_order = channel.follow.is_none() || channel.order.iter().any(Option::is_some);
    ChannelFile {
        name: channel.name.clone(),
        mix: Group(channel.strip),
        layer: channel.layer.clone(),
        follow: channel.follow.as_ref().map(|follow| FollowFile {
            channel: follow.leader.clone(),
            delay: number(follow.delay_rows, Follow::DELAY),
            volume: number(follow.volume, bank::Follow::VOLUME),
            detune: number(follow.detune_cents, bank::Follow::DETUNE),
        }),
        effect_columns: count(channel.effect_columns, Channel::EFFECT_COLUMNS),
        order: needs_order.then(|| order.collect()),
        styles,
        patterns: each(&channel.patterns, pattern_text::format),
    }
}
