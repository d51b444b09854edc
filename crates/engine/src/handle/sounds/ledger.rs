//! What the handle knows of the renderer's sounds.

use std::sync::Arc;

use keyon_bank::{Rules, VariantOffset, Variation};

use crate::bank::Bank;
use crate::error::Error;
use crate::handle::groups::GroupLedger;
use crate::names::is_same_name;
use crate::play::{PlayId, PlayOptions, SoundMode};
use crate::players::sounds::{Conduct, DEFAULT_VOICE_LIMIT, SoundDesign};
use crate::renderer::store::Store;

#[cfg(feature = "spatial")]
use crate::spatial::scene::Source;

pub(in crate::handle) struct SoundLedger {
    /// The sounds of all banks, by slot.
    pub loaded: Vec<LoadedSound>,
    /// The plays that may not be over yet, in the order of their ids.
    pub plays: Vec<StartedPlay>,
    /// No more than this many of those are held loops.
    pub loop_count: usize,
    pub last_play_id: u64,
    pub mode: SoundMode,
    pub voice_limit: usize,
    /// The rules that the game has given to sounds, by their names.
    own_rules: Vec<(String, Rules)>,
}

pub(in crate::handle) struct LoadedSound {
    pub design: SoundDesign,
    pub variation: Variation,
    /// How often the game has played it, which is the number of its next variant.
    pub play_count: u32,
    pub last_start_frame: Option<u64>,
}

pub(in crate::handle) struct StartedPlay {
    pub id: PlayId,
    pub offset: VariantOffset,
    pub held_loop: Option<HeldLoop>,
}

/// A loop that the game has not ended, with all that is needed to start it again.
#[derive(Clone)]
pub(in crate::handle) struct HeldLoop {
    pub name: String,
    pub group: u8,
    pub options: PlayOptions,
    #[cfg(feature = "spatial")]
    pub source: Option<Source>,
    #[cfg(feature = "spatial")]
    pub velocity: [f32; 3],
}

impl HeldLoop {
    pub fn new(name: &str, group: u8, options: PlayOptions) -> Self {
        Self {
            name: name.to_owned(),
            group,
            options,
            #[cfg(feature = "spatial")]
            source: None,
            #[cfg(feature = "spatial")]
            velocity: [0.0; 3],
        }
    }
}

impl LoadedSound {
    fn name(&self) -> &str {
        &self.design.song.score.song.name
    }
}

impl Default for SoundLedger {
    fn default() -> Self {
        Self {
            loaded: Vec::new(),
            plays: Vec::new(),
            loop_count: 0,
            last_play_id: 0,
            mode: SoundMode::default(),
            voice_limit: DEFAULT_VOICE_LIMIT,
            own_rules: Vec::new(),
        }
    }
}

impl SoundLedger {
    /// Loads the sounds of the banks. One whose bank has not changed goes on with its variants and its cooldown.
    pub fn load(&mut self, banks: &[&Bank], groups: &GroupLedger, store: &mut Store) {
        let before = std::mem::take(&mut self.loaded);
        for (slot, scored) in banks.iter().flat_map(|bank| &bank.sounds).enumerate() {
            let sound = &scored.sound;
            let own_rules = self.own_rules.iter().find(|(name, _)| is_same_name(name, &sound.name));
            let conduct = Conduct {
                slot,
                group: groups.find(&sound.group).unwrap_or_default(),
                rules: own_rules.map_or(sound.rules, |(_, rules)| *rules),
                loops: sound.instrument.playback.loops(),
            };
            let same = before.iter().find(|old| Arc::ptr_eq(&old.design.song.score, &scored.score));
            self.loaded.push(LoadedSound {
                design: SoundDesign { song: store.load_sound(scored), conduct },
                variation: sound.variation,
                play_count: same.map_or(0, |old| old.play_count),
                last_start_frame: same.and_then(|old| old.last_start_frame),
            });
        }
    }

    pub fn slot_of(&self, name: &str) -> Result<usize, Error> {
        self.loaded
            .iter()
            .rposition(|sound| is_same_name(sound.name(), name))
            .ok_or_else(|| Error::NoSuchSound(name.to_owned()))
    }

    pub fn replace_rules(&mut self, slot: usize, rules: Rules) {
        let sound = &mut self.loaded[slot];
        sound.design.conduct.rules = rules;
        self.own_rules.retain(|(name, _)| !is_same_name(name, sound.name()));
        self.own_rules.push((sound.name().to_owned(), rules));
    }

    pub fn find_play(&mut self, id: PlayId) -> Option<&mut StartedPlay> {
        let index = self.plays.binary_search_by_key(&id.0, |play| play.id.0).ok()?;
        Some(&mut self.plays[index])
    }

    pub fn hold(&mut self, id: PlayId, held: HeldLoop) {
        if let Some(play) = self.find_play(id) {
            play.held_loop = Some(held);
            self.loop_count += 1;
        }
    }

    /// Notes that a play, if it is a loop, has been ended.
    pub fn let_go(&mut self, id: PlayId) {
        if let Some(play) = self.find_play(id) {
            play.held_loop = None;
        }
    }

    pub fn let_go_of(&mut self, is_ended: impl Fn(&HeldLoop) -> bool) {
        for play in &mut self.plays {
            play.held_loop.take_if(|held| is_ended(held));
        }
    }
}
