//! Sounds the keys that are played by hand.

use keyon_bank::{FULL_VOLUME, Sound, VariantOffset};
use keyon_engine::authoring::{KeyPress, VgsNote};
use keyon_project::{Key, Project};

use super::Live;
use crate::audio::key_slots::{KeySlots, KeySource};
use crate::edit::Editor;
use crate::link::message::EngineMessage;
use crate::link::number::PlayNumber;

const CENTS_PER_SEMITONE: f32 = 100.0;

/// A key that goes down.
#[derive(Clone, Copy)]
pub(crate) struct Keystroke {
    pub source: KeySource,
    pub key: Key,
    pub volume: u8,
}

/// The keys that are down.
#[derive(Default)]
pub(super) struct HeldKeys {
    /// The keys that play instruments.
    pub slots: KeySlots,
    /// The keys that hold looping sounds.
    sounds: Vec<HeldSound>,
}

struct HeldSound {
    source: KeySource,
    play: PlayNumber,
}

impl Live {
    /// Plays an instrument through the cursor's channel. `library` is the editor's project, or one of presets.
    pub(crate) fn press(&mut self, stroke: Keystroke, editor: &Editor, library: &Project, instrument_index: usize) {
        self.release(stroke.source);
        let sounding = library.sounding(instrument_index, stroke.key);
        let is_in_project = std::ptr::eq(library, editor.project());
        let slot = self.keys.slots.press(stroke.source, sounding.filter(|_| is_in_project).map(|(index, _)| index));

        let Some((index, key)) = sounding else { return };
        let instrument = &library.instruments[index];
        let stroke = Keystroke { key, ..stroke };

        if editor.is_for_console()
            && let Ok(voice) = instrument.console_voice()
        {
            let Ok(key_on) = voice.key_on(stroke.key) else { return };
            let note = VgsNote {
                master_volume: 1,
                volume: stroke.volume.into(),
                attack_samples: voice.attack,
                release_samples: voice.release,
                pitch_down_samples: voice.pitch_down,
                key_on,
            };
            self.engine.send(EngineMessage::PressVgsKey { slot, note });
        } else {
            let press = press_in_current_channel(stroke, editor);
            self.engine.send(EngineMessage::PressKey { slot, instrument: instrument.resolve(library), press });
        }
    }

    /// Plays the editor's current sound at a key. Only one that loops ends when the key comes up.
    pub(crate) fn press_sound(&mut self, stroke: Keystroke, editor: &Editor) {
        self.release(stroke.source);
        let Some(sound) = &editor.heard_sound() else { return };

        let semitones = f32::from(stroke.key.midi()) - f32::from(Sound::KEY);
        let gain = f32::from(stroke.volume.max(1)) / f32::from(FULL_VOLUME);
        let offset = VariantOffset { cents: CENTS_PER_SEMITONE * semitones, gain_db: 20.0 * gain.log10() };
        let Some(play) = self.play_sound(sound, editor.project(), offset) else { return };

        if sound.playback.loops() {
            self.keys.sounds.push(HeldSound { source: stroke.source, play });
        }
    }

    pub(crate) fn release(&mut self, source: KeySource) {
        if let Some(index) = self.keys.sounds.iter().position(|held| held.source == source) {
            let held = self.keys.sounds.remove(index);
            self.release_sound(held.play);
        }
        if let Some(slot) = self.keys.slots.release(source) {
            self.engine.send(EngineMessage::ReleaseKey { slot });
        }
    }

    pub(crate) fn is_held(&self, source: KeySource) -> bool {
        self.keys.slots.held.iter().any(|key| key.source == source)
    }

    /// Lets go of every key that is down.
    pub fn release_all(&mut self) {
        while let Some(held) = self.keys.slots.held.first() {
            self.release(held.source);
        }
        while let Some(held) = self.keys.sounds.first() {
            self.release(held.source);
        }
    }

    /// Lets the keys that are down follow an edit of their instruments.
    pub(super) fn revoice_held_keys(&mut self, project: &Project) {
        for key in &self.keys.slots.held {
            let Some(index) = key.instrument else { continue };
            let Some((_, instrument)) = project.instruments.get_index(index) else { continue };
            self.engine.send(EngineMessage::RevoiceKey { slot: key.slot, instrument: instrument.resolve(project) });
        }
    }
}

fn press_in_current_channel(stroke: Keystroke, editor: &Editor) -> KeyPress {
    let song = editor.song();
    KeyPress {
        key: stroke.key.midi(),
        volume: stroke.volume,
        strip: editor.channel().strip,
        song_gain_db: song.gain_db,
        echo: song.echo,
        reverb: song.reverb,
        bpm: song.bpm,
    }
}
