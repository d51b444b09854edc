//! Keeps the engine playing the project as it is edited.

use std::time::Duration;

use keyon_bank as bank;
use keyon_bank::{Envelope, Generator, TICKS_PER_BEAT, Table, Tick, Voice};
use keyon_engine::authoring::{Authoring, KeyPress, Remap, Studio};
use keyon_engine::{Error, Handle, PlayId};

use super::keys::{KeySource, Keys};
use super::playable::{Extent, Playable};
use super::remap;
use super::scope::Scope;
use crate::edit::Editor;
use keyon_project::compile::{CellAddress, CompileError};
use keyon_project::{Key, Project, Song, Sound};

#[derive(Default)]
pub struct Live {
    /// None while there is no device.
    studio: Option<Studio>,
    pub playable: Option<Playable>,
    /// Why the current version does not compile.
    pub faults: Vec<CompileError>,
    pub scope: Scope,
    /// The editor's version and song that were last compiled.
    compiled: Option<(u64, usize)>,
    /// The engine lacks the playable version, as it is new or its queue was full.
    unsent: Option<Remap>,
    extent: Extent,
    keys: Keys,
    /// Looping sounds that a key holds.
    held_sounds: Vec<(KeySource, PlayId)>,
    silenced_mask: u32,
    has_metronome: bool,
    /// The engine has the Stage's bank in place of the current song's.
    is_staged: bool,
}

fn metronome_click() -> bank::Instrument {
    let envelope = Envelope { decay_seconds: 0.04, sustain: 0.0, ..Envelope::default() };
    bank::Instrument::of_one(Voice { envelope, ..Voice::new(Generator::Table(Table::Triangle)) })
}

impl Live {
    pub fn connect(&mut self, studio: Option<Studio>) {
        (self.studio, self.keys, self.unsent) = (studio, Keys::default(), Some(Remap::default()));
        (self.silenced_mask, self.has_metronome, self.held_sounds) = (0, false, Vec::new());
        self.scope = Scope { frames_taken: self.scope.frames_taken, ..Scope::default() };
    }

    pub fn is_connected(&self) -> bool {
        self.studio.is_some()
    }

    /// What a game would hold.
    pub fn handle(&mut self) -> Option<&mut Handle> {
        self.studio.as_mut().map(|studio| &mut studio.handle)
    }

    /// Either way all stops, and nothing that was set on the Stage stays.
    pub fn set_staged(&mut self, is_staged: bool) {
        if std::mem::replace(&mut self.is_staged, is_staged) != is_staged {
            self.silence();
            self.send(|studio| studio.handle.reset_controls());
            self.unsent = Some(Remap::default());
        }
    }

    /// Stereo, as it is.
    pub fn play_frames(&mut self, frames: &[[f32; 2]], rate_hz: u32) {
        /// Undoes the headroom that a voice leaves.
        const FULL_SCALE_DB: f32 = 12.04;
        let side = |side: usize| {
            let frames = frames.iter().map(|frame| (frame[side] * 32_768.0) as i16).collect();
            let sample = bank::Sample { frames, rate_hz, root_key: bank::Sound::KEY, loop_frames: None };
            let mut layer = Voice::new(Generator::Sample(sample.into()));
            (layer.tone.gain_db, layer.placement.pan) = (FULL_SCALE_DB, 2.0 * side as f32 - 1.0);
            layer
        };
        let mut instrument = bank::Instrument { layers: vec![side(0), side(1)], playback: Default::default() };
        instrument
            .layers
            .iter_mut()
            .for_each(|layer| layer.timing.length_seconds = frames.len() as f32 / rate_hz as f32);
        let sound = bank::Sound { name: String::new(), instrument, variation: Default::default() };
        self.silence();
        self.send(|studio| studio.handle.try_sound(sound, Default::default(), 0.0, 0.0).map(drop));
    }

    /// For when another project is opened.
    pub fn forget(&mut self) {
        self.silence();
        (self.playable, self.compiled) = (None, None);
    }

    /// A full queue means that the device has stalled, and then there is nobody to hear what is lost.
    fn send(&mut self, request: impl FnOnce(&mut Studio) -> Result<(), Error>) -> bool {
        self.studio.as_mut().is_some_and(|studio| request(studio).is_ok())
    }

    /// Brings the engine up to date with the editor, and collects what it has played.
    pub fn sync(&mut self, editor: &Editor, wants_metronome: bool) {
        let wanted = (editor.version(), editor.cursor.song);
        if self.compiled.replace(wanted) != Some(wanted) {
            self.recompile(editor.project(), editor.cursor.song);
        }
        if let (Some(remap), Some(playable), Some(studio)) = (&self.unsent, &self.playable, &mut self.studio)
            && !self.is_staged
            && studio.swap(&playable.bank, Remap { excerpt: playable.excerpt(&self.extent), ..remap.clone() }).is_ok()
        {
            self.unsent = None;
        }
        let mask = if self.is_staged { 0 } else { editor.silenced_mask() };
        if mask != self.silenced_mask && self.send(|studio| studio.handle.set_muted(mask)) {
            self.silenced_mask = mask;
        }
        let click = || wants_metronome.then(metronome_click);
        if wants_metronome != self.has_metronome && self.send(|studio| studio.set_metronome(click().as_ref())) {
            self.has_metronome = wants_metronome;
        }
        if let Some(studio) = &mut self.studio {
            self.scope.take(studio.scope_frames());
            while !self.is_staged && studio.handle.next_event().is_some() {}
        }
    }

    fn recompile(&mut self, project: &Project, song_index: usize) {
        for key in self.keys.held.clone() {
            if let Some((_, instrument)) = key.instrument.and_then(|index| project.instruments.get_index(index)) {
                self.send(|studio| studio.revoice_key(key.slot, &instrument.resolve(project)));
            }
        }
        if self.playable.take_if(|playable| playable.song_index != song_index).is_some() && !self.is_staged {
            self.stop();
        }
        let playable = match Playable::new(project, song_index) {
            Ok(playable) => playable,
            Err(faults) => return self.faults = faults,
        };
        self.faults.clear();
        self.unsent =
            Some(self.playable.as_ref().map_or_else(Remap::default, |old| remap::between(&old.song, &playable.song)));
        if let (Extent::Loop(looped), Some(old)) = (&mut self.extent, &self.playable) {
            let places = remap::positions(&old.song, &playable.song);
            let place = |position: usize| places[position.min(places.len() - 1)];
            let start = place(looped.start).unwrap_or_else(|next| next);
            *looped = start..place(looped.end - 1).map_or_else(|next| next, |last| last + 1).max(start + 1);
        }
        self.playable = Some(playable);
    }

    pub fn play(&mut self, from: CellAddress, extent: Extent) {
        if let Some(playable) = &self.playable {
            let (tick, excerpt) = (playable.row_ticks(from).start, playable.excerpt(&extent));
            self.send(|studio| studio.play_from(tick, excerpt));
            self.extent = extent;
        }
    }

    pub fn stop(&mut self) {
        self.send(|studio| studio.handle.stop_song());
    }

    pub fn silence(&mut self) {
        self.keys = Keys::default();
        self.send(|studio| studio.handle.silence());
    }

    /// What is playing, if anything.
    pub fn extent(&self) -> Option<&Extent> {
        self.studio.as_ref().is_some_and(|studio| studio.handle.is_song_playing()).then_some(&self.extent)
    }

    pub fn is_sounding(&self) -> bool {
        self.studio.as_ref().is_some_and(|studio| !studio.handle.is_silent() || !self.keys.held.is_empty())
    }

    /// The tick that is being heard, which the rendered one leads by `latency`.
    pub fn heard_tick(&self, latency: Duration) -> Option<Tick> {
        let (tick, playable) = (self.studio.as_ref()?.tick()?, self.playable.as_ref().filter(|_| !self.is_staged)?);
        let moment = playable.moment(tick);
        let lag = (latency.as_secs_f32() * playable.song.bpm / 60.0 * TICKS_PER_BEAT as f32) as Tick;
        // A position may have been reached by a jump, so what came before it is not known.
        Some((tick - lag.min(moment.tick_in_position)).max(0))
    }

    /// Plays an instrument of `source` through the cursor's channel.
    pub fn press(
        &mut self,
        finger: KeySource,
        key: Key,
        volume: u8,
        editor: &Editor,
        source: &Project,
        instrument: usize,
    ) {
        self.release(finger);
        let Some((_, played)) = source.instruments.get_index(instrument) else { return };
        let slot = self.keys.press(finger, std::ptr::eq(source, editor.project()).then_some(instrument));
        if let Some(voice) = played.console_voice().ok().filter(|_| editor.is_for_console()) {
            let Ok(key_on) = voice.key_on(key) else { return };
            use bank::vgs::Operation::*;
            let note = [
                (Master, 1),
                (Volume, volume.into()),
                (Attack, voice.attack),
                (Release, voice.release),
                (PitchDown, voice.pitch_down),
                (KeyOn, key_on),
            ];
            self.send(|studio| studio.press_vgs_key(slot, note));
            return;
        }
        let Song { gain_db, echo, reverb, bpm, .. } = **editor.song();
        let press = KeyPress {
            key: key.midi(),
            volume,
            strip: editor.channel().strip,
            song_gain_db: gain_db,
            echo,
            reverb,
            bpm,
        };
        self.send(|studio| studio.press_key(slot, &played.resolve(source), press));
    }

    pub fn play_sound(&mut self, sound: &Sound, project: &Project, cents: f32, gain_db: f32) -> Option<PlayId> {
        self.studio.as_mut()?.handle.try_sound(sound.resolve("", project), project.sound_bus, cents, gain_db).ok()
    }

    pub fn release_sound(&mut self, id: PlayId) {
        self.send(|studio| studio.handle.release_sound(id));
    }

    pub fn stop_sound(&mut self, id: PlayId) {
        self.send(|studio| studio.handle.stop_sound(id));
    }

    /// Plays the editor's current sound at a key. Only one that loops ends when the key comes up.
    pub fn press_sound(&mut self, finger: KeySource, key: Key, volume: u8, editor: &Editor) {
        self.release(finger);
        let Some(sound) = editor.sound() else { return };
        let cents = 100.0 * (f32::from(key.midi()) - f32::from(bank::Sound::KEY));
        let gain_db = 20.0 * (f32::from(volume.max(1)) / f32::from(bank::FULL_VOLUME)).log10();
        let id = self.play_sound(sound, editor.project(), cents, gain_db);
        self.held_sounds.extend(id.filter(|_| sound.playback.loops()).map(|id| (finger, id)));
    }

    pub fn release(&mut self, finger: KeySource) {
        if let Some(index) = self.held_sounds.iter().position(|held| held.0 == finger) {
            let (_, id) = self.held_sounds.remove(index);
            self.release_sound(id);
        }
        if let Some(slot) = self.keys.release(finger) {
            self.send(|studio| studio.release_key(slot));
        }
    }

    pub fn release_all(&mut self) {
        self.keys.held.clone().into_iter().for_each(|key| self.release(key.finger));
        self.held_sounds.clone().into_iter().for_each(|(finger, _)| self.release(finger));
    }
}
