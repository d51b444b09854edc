//! Builds small banks, and plays them through a bank file as a game does.

use keyon_bank::{
    Action, BankData, ChannelSetup, Curve, CurveTarget, Generator, Instrument, Playback, Record, Section, Setting,
    Song, Sound, TICKS_PER_BEAT, Table, Voice, encode,
};
use keyon_engine::{Bank, Handle, Renderer};
use keyon_tools::testing::{RATE, Signal, listen};

/// The name of a song from [`SongBuilder`].
pub const SONG: &str = "main";
/// The name of a sound from [`sound_of`].
pub const SOUND: &str = "sound";

pub fn voice_of(table: Table) -> Voice {
    Voice::new(Generator::Table(table))
}

pub fn sine() -> Voice {
    voice_of(Table::Sine)
}

/// A sound's layer that plays a wave at a steady frequency, and releases itself after `length_seconds`.
pub fn layer_of(table: Table, hz: f32, length_seconds: f32) -> Voice {
    let mut layer = voice_of(table);
    layer.timing.length_seconds = length_seconds;
    layer.curves[CurveTarget::Pitch as usize] = Some(Curve::level(hz));
    layer
}

/// A sound's layer that plays a sine at the sound's own key, C-4, and releases itself after `length_seconds`.
pub fn sine_layer(length_seconds: f32) -> Voice {
    let mut layer = sine();
    layer.timing.length_seconds = length_seconds;
    layer
}

/// Gives a layer a curve through points of `[seconds, value]`.
pub fn set_curve(layer: &mut Voice, target: CurveTarget, points: &[[f32; 2]]) {
    layer.curves[target as usize] = Some(Curve::through(points.iter().copied()));
}

pub fn sound_of(layers: Vec<Voice>) -> Sound {
    let instrument = Instrument { layers, playback: Playback::default() };
    Sound::new(SOUND, instrument)
}

/// A sine at a steady frequency for `seconds`.
pub fn beep(name: &str, hz: f32, seconds: f32) -> Sound {
    Sound::new(name, Instrument::of_one(layer_of(Table::Sine, hz, seconds)))
}

/// A sine at a steady frequency that is held until it is released.
pub fn hum(name: &str, hz: f32) -> Sound {
    let mut sound = beep(name, hz, 0.5);
    sound.instrument.playback.loop_end_seconds = 0.5;
    sound
}

pub fn sounds_bank(sounds: impl Into<Vec<Sound>>) -> BankData {
    BankData { sounds: sounds.into(), ..BankData::default() }
}

/// Writes a song of one channel, record by record. The channel plays the bank's first instrument.
pub struct SongBuilder {
    song: Song,
    /// The index of the latest label.
    label: u32,
}

impl SongBuilder {
    /// Starts a song in 4/4 at 120 BPM, where a beat takes half a second.
    pub fn new() -> Self {
        Self::at_bpm(120)
    }

    pub fn at_bpm(bpm: u32) -> Self {
        let song = Song { name: SONG.to_owned(), channels: vec![ChannelSetup::default()], ..Song::default() };
        Self { song, label: 0 }
            .record(Record::Clock { milli_bpm: 1000 * bpm })
            .record(Record::Bar { beats: 4 })
            .set(Setting::Instrument, 0)
    }

    fn record(mut self, record: Record) -> Self {
        self.song.records.push(record);
        self
    }

    pub fn action(self, action: Action) -> Self {
        self.record(Record::Channel { channel: 0, action })
    }

    pub fn key_on(self, key: u8) -> Self {
        self.action(Action::KeyOn { key })
    }

    pub fn key_off(self) -> Self {
        self.action(Action::KeyOff)
    }

    pub fn cut(self) -> Self {
        self.action(Action::Cut)
    }

    pub fn set(self, setting: Setting, value: i16) -> Self {
        self.action(Action::Set { setting, value })
    }

    pub fn wait_beats(self, beats: f64) -> Self {
        self.record(Record::Wait { ticks: (beats * f64::from(TICKS_PER_BEAT)).round() as u32 })
    }

    pub fn cue(mut self, name: &str) -> Self {
        let index = self.song.cues.len() as u16;
        self.song.cues.push(name.to_owned());
        self.record(Record::Cue { name: index })
    }

    /// Starts a section, to which [`Self::repeat`] goes back.
    pub fn section(mut self, name: &str) -> Self {
        self.label = self.song.records.len() as u32;
        self.song.sections.push(Section { name: name.to_owned(), label: self.label });
        self.record(Record::Label)
    }

    /// Jumps back to the start of the latest section.
    pub fn repeat(self) -> Self {
        let target = self.label;
        self.record(Record::Jump { target })
    }

    /// Gives the song, which ends here unless its last section repeats.
    pub fn build(mut self) -> Song {
        if !matches!(self.song.records.last(), Some(Record::Jump { .. })) {
            self.song.records.push(Record::End);
        }
        self.song
    }
}

/// A song that holds one note for 2 s.
pub fn held_note(key: u8) -> Song {
    SongBuilder::new().key_on(key).wait_beats(4.0).build()
}

/// A bank of one song, whose instrument is `voice`.
pub fn song_bank(voice: Voice, song: Song) -> BankData {
    BankData { instruments: vec![Instrument::of_one(voice)], songs: vec![song], ..BankData::default() }
}

pub fn sound_bank(sound: Sound) -> BankData {
    BankData { sounds: vec![sound], ..BankData::default() }
}

/// Writes a bank file and reads it again.
pub fn load(bank: &BankData) -> Bank {
    Bank::from_bytes(&encode(bank).unwrap()).unwrap()
}

pub fn open(bank: &BankData) -> (Handle, Renderer) {
    keyon_engine::open(&load(bank), RATE).unwrap()
}

/// Opens a bank and starts its [`SONG`].
pub fn start_song(bank: &BankData) -> (Handle, Renderer) {
    let (mut handle, renderer) = open(bank);
    handle.play_song(SONG).unwrap();
    (handle, renderer)
}

/// Renders the start of a bank's [`SONG`].
pub fn play_song(bank: &BankData, seconds: f64) -> Signal {
    let (_handle, mut renderer) = start_song(bank);
    listen(&mut renderer, seconds)
}

/// Renders the 2 s for which a note is held.
pub fn play_note(voice: Voice, key: u8) -> Signal {
    play_song(&song_bank(voice, held_note(key)), 2.0)
}

/// Renders 2 s of a note that is released after the first.
pub fn play_released_note(voice: Voice, key: u8) -> Signal {
    let song = SongBuilder::new().key_on(key).wait_beats(2.0).key_off().wait_beats(2.0).build();
    play_song(&song_bank(voice, song), 2.0)
}

/// Renders the start of a bank's [`SOUND`].
pub fn play_sound(bank: &BankData, seconds: f64) -> Signal {
    let (mut handle, mut renderer) = open(bank);
    handle.play_sound(SOUND).unwrap();
    listen(&mut renderer, seconds)
}

/// Renders 1.5 s of a sound that has this one layer.
pub fn play_layer(layer: Voice) -> Signal {
    play_sound(&sound_bank(sound_of(vec![layer])), 1.5)
}
