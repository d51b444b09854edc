//! Moves a playing sequencer to a new version of its song.

use std::sync::Arc;

use keyon_bank::Tick;
use keyon_bank::{Action, Setting, Song};

use super::Sequencer;
use super::loaded::LoadedSong;
use super::remap::Remap;
use super::sections::Transition;
use super::seek_point::SeekPoint;
use crate::synth::Synth;
use crate::synth::block::Route;
use crate::synth::channel::ChannelState;

impl Sequencer {
    /// Goes on in a new version of the song. Sounding notes go on, unless that version does not hold them there.
    pub fn swap(&mut self, loaded: Arc<LoadedSong>, remap: &Remap, synth: &mut Synth) {
        let old = std::mem::replace(&mut self.loaded, Arc::clone(&loaded));
        let old_song = &old.score.song;
        let new_song = &loaded.score.song;
        self.transition = self.transition.and_then(|transition| carry_transition(transition, old_song, new_song));

        let new_channel = |old_channel| carry_channel(old_channel, old_song, new_song, remap);
        synth.remap(&new_channel);
        self.followers.remap(&new_channel);
        for (channel, setup) in (0..).zip(&new_song.channels) {
            synth.set_route(channel, Route::new(channel, setup, new_song.gain_db));
        }
        if self.next_record.is_none() {
            return;
        }

        let old_point = old.score.point_after(self.played_tick);
        let tick = remap.tick(self.played_tick).min(loaded.score.end_tick() - Tick::ONE);
        let point = loaded.score.point_after(tick);
        self.shift(tick - self.played_tick);
        self.played_tick = tick;
        self.go_to(&point);
        self.restore(&point, tick, synth);
        synth.restore_native(&old_point.synth, &point.synth);

        for (channel, setup) in (0..).zip(&new_song.channels) {
            let written = point.channel_state(channel, setup);
            match (0..old_song.channels.len() as u8).find(|&old_channel| new_channel(old_channel) == Some(channel)) {
                Some(old_channel) => {
                    let before = &old_point.synth.channels[usize::from(old_channel)];
                    self.carry_note(channel, before, written, synth);
                }
                None => self.set_up_new_channel(channel, written, &point, synth),
            }
        }
    }

    fn set_up_new_channel(&self, channel: u8, written: &ChannelState, point: &SeekPoint, synth: &mut Synth) {
        for setting in Setting::ALL {
            let value = written.value(setting, point.seconds);
            synth.apply(channel, Action::Set { setting, value }, &self.loaded.assets);
        }
    }

    /// Gives a sounding note its new instrument, or releases it if the edit has taken it away.
    fn carry_note(&mut self, channel: u8, before: &ChannelState, written: &ChannelState, synth: &mut Synth) {
        let Some(sounding_key) = synth.held_key(channel) else { return };
        if let Some(note) = written.held_note()
            && note.key == sounding_key
        {
            synth.revoice(channel, note.instrument, &self.loaded.assets);
        } else if self.has_own_records(channel) && before.held_key() != written.held_key() {
            // The versions are compared, as a note that is held across the loop is in the first pass of neither.
            self.send(channel, Action::KeyOff, self.played_tick, synth);
        }
    }
}

/// The same transition in the new song, if that has a section of the same name.
fn carry_transition(transition: Transition, old: &Song, new: &Song) -> Option<Transition> {
    let name = &old.sections[transition.section].name;
    let section = new.sections.iter().position(|section| section.name == *name)?;
    Some(Transition { section, ..transition })
}

/// The new number of a channel. It only goes on if it still follows the same leader, or still none.
fn carry_channel(old_channel: u8, old: &Song, new: &Song, remap: &Remap) -> Option<u8> {
    let channel = remap.channel(old_channel)?;
    let old_follow = old.channels.get(usize::from(old_channel))?.follow;
    let new_follow = new.channels.get(usize::from(channel))?.follow;
    let has_same_leader = match (old_follow, new_follow) {
        (None, None) => true,
        (Some(old_follow), Some(new_follow)) => remap.channel(old_follow.leader) == Some(new_follow.leader),
        _ => false,
    };
    has_same_leader.then_some(channel)
}
