//! Plays the current sound: on request, and whenever it changes.

use std::time::Duration;

use keyon_bank::{Instrument, Playback, SoundBus};
use keyon_engine::PlayId;

use crate::ui::App;

/// Under a drag, a sound gets this long before the next version cuts it off.
const RETRIGGER_SECONDS: f64 = 0.3;

/// Times are on egui's clock.
#[derive(Clone, Copy)]
struct Playing {
    id: PlayId,
    playback: Playback,
    started: f64,
    /// None while a loop is held.
    released: Option<f64>,
    /// The release is still to be sent.
    is_looping: bool,
}

#[derive(Default)]
pub struct Audition {
    heard: Option<(Instrument, SoundBus)>,
    playing: Option<Playing>,
    variants_played: u32,
}

impl Audition {
    pub fn is_held(&self) -> bool {
        self.playing.is_some_and(|playing| playing.released.is_none())
    }

    pub fn forget_playing(&mut self) {
        self.playing = None;
    }
}

impl App {
    /// The place on the timeline that is being played.
    pub(super) fn playhead_seconds(&self) -> Option<f32> {
        let (playing, now) = (self.sounds.audition.playing.filter(|_| self.live.is_sounding()), self.now());
        let Playing { playback, started, released, .. } = playing?;
        let (age, start, end) = ((now - started) as f32, playback.loop_start_seconds, playback.loop_end_seconds);
        Some(match released {
            Some(released) if released <= now => end + (now - released) as f32,
            _ if age > start => start + (age - start) % (end - start),
            _ => age,
        })
    }

    fn now(&self) -> f64 {
        self.ctx.input(|input| input.time)
    }

    fn current_version(&self) -> Option<(Instrument, SoundBus)> {
        let project = self.editor.project();
        self.editor.sound().map(|sound| (sound.instrument(project), project.sound_bus))
    }

    /// Keeps what is there now from being played as a change.
    pub fn settle_audition(&mut self) {
        self.release_audition();
        self.sounds.audition.heard = self.current_version();
    }

    /// Each press is the next variant, as in a game. A loop goes on until the next press.
    pub fn play_or_release_sound(&mut self) {
        if self.sounds.audition.is_held() {
            return self.release_audition();
        }
        if self.can_play() {
            self.sounds.audition.variants_played += 1;
            self.start_audition(self.sounds.audition.variants_played, true);
        }
    }

    /// As designed, and a loop just once round.
    pub fn play_sound_once(&mut self) {
        self.start_audition(0, false);
    }

    fn start_audition(&mut self, variant: u32, holds_loop: bool) {
        let (started, version) = (self.now(), self.current_version());
        if let Some(earlier) = self.sounds.audition.playing.take() {
            self.live.stop_sound(earlier.id);
        }
        self.sounds.audition.heard = version;
        let Some(sound) = self.editor.sound() else { return };
        let ((cents, gain_db), playback) = (sound.variation.of_variant(variant), sound.playback);
        let is_looping = playback.loops();
        let released = (!is_looping || !holds_loop).then_some(started + f64::from(playback.loop_end_seconds));
        let id = self.live.play_sound(sound, self.editor.project(), cents, gain_db);
        self.sounds.audition.playing = id.map(|id| Playing { id, playback, started, released, is_looping });
    }

    fn release_audition(&mut self) {
        let now = self.now();
        if let Some(playing) = self.sounds.audition.playing.as_mut().filter(|playing| playing.is_looping) {
            (playing.released, playing.is_looping) = (Some(now), false);
            self.live.release_sound(playing.id);
        }
    }

    pub(super) fn play_changes(&mut self) {
        let (now, playing) = (self.now(), self.sounds.audition.playing);
        // A little early, as a frame late the next pass would have begun.
        if playing.is_some_and(|it| it.released.is_some_and(|released| released - 0.02 <= now)) {
            self.release_audition();
        }
        if self.sounds.audition.heard == self.current_version() {
            return;
        }
        let is_too_soon = playing.is_some_and(|playing| now < playing.started + RETRIGGER_SECONDS);
        if !self.settings.play_changes && !self.sounds.audition.is_held() {
            self.settle_audition();
        } else if is_too_soon && self.ctx.input(|input| input.pointer.any_down()) {
            self.ctx.request_repaint_after(Duration::from_secs_f64(RETRIGGER_SECONDS / 4.0));
        } else {
            self.start_audition(0, self.sounds.audition.is_held());
        }
    }
}
