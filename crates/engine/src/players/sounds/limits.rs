//! Which plays give way when there are too many, and when a loop gets its voice back.

use super::SoundPlayers;
use super::play::ActivePlay;
use crate::play::SoundMode;

/// A loop takes the voice of another only if it is 6 dB louder, so that two do not keep swapping.
const HYSTERESIS: f32 = 2.0;

/// A play's claim to a voice. The priority counts first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Claim {
    priority: f32,
    loudness: f32,
}

impl SoundPlayers {
    /// Drops the plays that the mode or the voice limit forbids. One that has not begun is never heard.
    pub fn enforce_limits(&mut self) {
        if self.mode == SoundMode::Priority {
            let newest_first = self.plays.iter().rev().filter(|play| play.is_running());
            if let Some(&winner) = newest_first.min_by_key(|play| play.conduct.slot) {
                self.drop_plays(&|play| play.is_running() && play.id != winner.id);
            }
        }
        while self.voices_in_use() > self.voice_limit
            && let Some(weakest) = self.weakest(&|play| self.has_voice(play))
        {
            self.steal(weakest);
        }
        self.update_ducking();
    }

    /// Makes room for one more play of a sound, by dropping its oldest until `kept` are left.
    pub(super) fn thin_out(&mut self, name: &str, kept: usize) {
        loop {
            let mut plays = self.plays.iter().filter(|play| self.sequencer(play).song().name == name);
            let Some(oldest) = plays.clone().next().map(|play| play.id) else { return };
            if plays.nth(kept).is_none() {
                return;
            }
            self.drop_plays(&|play| play.id == oldest);
        }
    }

    /// Frees a channel for good.
    pub(super) fn drop_weakest(&mut self) {
        if let Some(weakest) = self.weakest(&|_| true) {
            let id = self.plays[weakest].id;
            self.drop_plays(&|play| play.id == id);
        }
    }

    /// Gives stolen loops the voices that are free, and then the voice of a loop that matters clearly less.
    pub(super) fn bring_loops_back(&mut self) {
        while let Some((strongest, claim)) = self.strongest_stolen() {
            if self.voices_in_use() >= self.voice_limit {
                let Some(rival) = self.weakest(&|play| self.has_voice(play) && play.conduct.loops) else { return };
                if claim <= self.designed_claim(&self.plays[rival], HYSTERESIS) {
                    return;
                }
                self.steal(rival);
            }
            self.plays[strongest].is_stolen = false;
            self.sync(strongest);
        }
    }

    fn voices_in_use(&self) -> usize {
        self.plays.iter().filter(|play| self.has_voice(play)).count()
    }

    /// A paused play needs none, so a pause menu has all the voices.
    fn has_voice(&self, play: &ActivePlay) -> bool {
        !play.is_stolen && !play.is_paused(&self.groups)
    }

    fn steal(&mut self, index: usize) {
        let ActivePlay { id, conduct, .. } = self.plays[index];
        if conduct.loops {
            self.plays[index].is_stolen = true;
            self.sync(index);
        } else {
            self.drop_plays(&|play| play.id == id);
        }
    }

    /// The index of the candidate that has the least claim, and of equals the oldest.
    fn weakest(&self, is_candidate: &dyn Fn(&ActivePlay) -> bool) -> Option<usize> {
        let mut weakest: Option<(usize, Claim)> = None;
        for (index, play) in self.plays.iter().enumerate().filter(|(_, play)| is_candidate(play)) {
            let loudness = play.loudness(&self.groups, &self.bus.rack);
            let claim = Claim { priority: play.conduct.rules.priority, loudness };
            if weakest.is_none_or(|(_, least)| claim < least) {
                weakest = Some((index, claim));
            }
        }
        weakest.map(|(index, _)| index)
    }

    fn strongest_stolen(&self) -> Option<(usize, Claim)> {
        let mut strongest: Option<(usize, Claim)> = None;
        for (index, play) in
            self.plays.iter().enumerate().filter(|(_, play)| play.is_stolen && !play.is_paused(&self.groups))
        {
            let claim = self.designed_claim(play, 1.0);
            if strongest.is_none_or(|(_, most)| claim > most) {
                strongest = Some((index, claim));
            }
        }
        strongest
    }

    fn designed_claim(&self, play: &ActivePlay, advantage: f32) -> Claim {
        let loudness = advantage * play.designed_loudness(&self.groups, &self.bus.rack);
        Claim { priority: play.conduct.rules.priority, loudness }
    }
}
