//! Moves a playing driver to a new version of its song.

use std::sync::Arc;

use super::Driver;
use super::channel::ChannelState;
use super::sections::Transition;
use crate::command::Remap;
use crate::mixer::Route;
use crate::synth::wave::WaveModule;
use crate::synth::wave::loaded::LoadedSong;
use keyon_bank::{Action, Setting};

impl Driver {
    /// Sounding notes go on, unless the new song does not hold them there.
    pub fn swap(&mut self, loaded: Arc<LoadedSong>, remap: &Remap, module: &mut WaveModule) {
        let old = std::mem::replace(&mut self.loaded, loaded);
        let old_setups = &old.score.song.channels;
        let new = Arc::clone(&self.loaded);
        let setups = &new.score.song.channels;
        self.transition = self.transition.and_then(|waiting| {
            let name = &old.score.song.sections[waiting.section].name;
            Some(Transition {
                section: new.score.song.sections.iter().position(|section| section.name == *name)?,
                ..waiting
            })
        });
        // A channel only goes on if it still follows the same leader, or still none.
        let new_channel = |old_channel: u8| {
            let channel = remap.channel(old_channel)?;
            let old_leader = old_setups.get(usize::from(old_channel))?.follow.map(|it| remap.channel(it.leader));
            (setups.get(usize::from(channel))?.follow.map(|it| Some(it.leader)) == old_leader).then_some(channel)
        };
        module.remap(new_channel);
        self.followers.remap(new_channel);
        for (channel, setup) in (0..).zip(setups) {
            module.set_route(channel, Route::new(setup, new.score.song.gain_db));
        }
        if self.index.is_none() {
            return;
        }

        let old_place = old.score.place_after(self.played_tick);
        let tick = remap.tick(self.played_tick).min(new.score.end_tick() - 1);
        let place = new.score.place_after(tick);
        self.shift(tick - self.played_tick);
        self.played_tick = tick;
        self.go_to(&place);
        self.restore(&place, tick, module);
        self.vgs.follow_edit(&old_place.vgs, &place.vgs);

        let held_key = |state: &ChannelState| state.held_note().map(|note| note.key);
        for (channel, setup) in (0..).zip(setups) {
            let old_channel = (0..old_setups.len() as u8).find(|&old| new_channel(old) == Some(channel));
            let written = &place.channels[usize::from(setup.follow.map_or(channel, |follow| follow.leader))];
            let sounding = held_key(module.state(channel));
            match (old_channel, written.held_note()) {
                (None, _) => {
                    for setting in Setting::ALL {
                        let value = written.value(setting, place.seconds);
                        module.apply(channel, Action::Set { setting, value }, &new.instruments);
                    }
                }
                (_, Some(note)) if sounding == Some(note.key) => {
                    if let Some(instrument) = new.instruments.get(usize::from(note.instrument)) {
                        module.revoice(channel, instrument);
                    }
                }
                // A note held across the loop is in neither version's first pass, so compare the two versions.
                (Some(old), _)
                    if setup.follow.is_none()
                        && sounding.is_some()
                        && held_key(&old_place.channels[usize::from(old)]) != held_key(written) =>
                {
                    self.send(channel, Action::KeyOff, tick, module);
                }
                _ => {}
            }
        }
    }
}
