//! Plays the current sound: on request, and whenever it changes.

use std::time::Duration;

use keyon_bank::{Instrument, Playback, SoundBus};

use crate::link::number::PlayNumber;
use crate::{Request, Session};

/// Under a drag, a sound gets this long before the next version cuts it off.
const RETRIGGER_SECONDS: f64 = 0.3;
/// A loop that plays once is released this early, as a frame late its next pass would have begun.
const RELEASE_LEAD_SECONDS: f64 = 0.02;
/// The variant that is the sound as designed.
const AS_DESIGNED: u32 = 0;

/// What the Sounds workspace has played.
#[derive(Default)]
pub struct Audition {
    /// The version that was last played. Any other is a change.
    heard: Option<SoundVersion>,
    playing: Option<AuditionPlay>,
    variants_played: u32,
}

/// All that decides how the current sound is heard.
#[derive(PartialEq)]
struct SoundVersion {
    instrument: Instrument,
    bus: SoundBus,
}

/// One play of the sound. Its times are on the window's clock.
#[derive(Clone, Copy)]
struct AuditionPlay {
    number: PlayNumber,
    playback: Playback,
    started_seconds: f64,
    /// When it is released, which may be still to come. A loop that is held has no such time.
    released_seconds: Option<f64>,
    /// Whether the engine has yet to be told of the release.
    needs_release: bool,
}

/// How long a looping sound goes on.
#[derive(Clone, Copy, PartialEq)]
enum LoopLength {
    OnePass,
    UntilReleased,
}

impl Audition {
    /// Whether a loop plays until the user releases it.
    pub fn is_held(&self) -> bool {
        self.playing.is_some_and(|playing| playing.released_seconds.is_none())
    }

    pub(crate) fn forget_playing(&mut self) {
        self.playing = None;
    }
}

impl Session {
    /// The time in the current sound that is being played.
    pub fn playhead_seconds(&self) -> Option<f32> {
        if !self.live.is_sounding() {
            return None;
        }
        let playing = self.audition.playing?;
        let now = self.window.now_seconds;
        let loop_start = playing.playback.loop_start_seconds;
        let loop_end = playing.playback.loop_end_seconds;

        if let Some(released) = playing.released_seconds
            && released <= now
        {
            return Some(loop_end + (now - released) as f32);
        }
        let age = (now - playing.started_seconds) as f32;
        if age > loop_start { Some(loop_start + (age - loop_start) % (loop_end - loop_start)) } else { Some(age) }
    }

    /// Plays the sound as designed, and a loop just once round.
    pub fn play_sound_once(&mut self) {
        self.start_audition(AS_DESIGNED, LoopLength::OnePass);
    }

    /// Plays the recording if that is chosen, and else the next variant, as a game would. A loop goes on until the next call.
    pub(crate) fn play_or_release_sound(&mut self) {
        if self.audition.is_held() {
            self.release_audition();
        } else if self.is_reference_chosen() {
            self.play_reference();
        } else if self.can_play() {
            self.audition.variants_played += 1;
            self.start_audition(self.audition.variants_played, LoopLength::UntilReleased);
        }
    }

    /// Keeps the sound as it is now from being played as a change.
    pub(crate) fn accept_sound_as_heard(&mut self) {
        self.release_audition();
        self.audition.heard = self.sound_version();
    }

    /// Releases a loop whose pass is over, and plays the sound if it has changed.
    pub(crate) fn play_changed_sound(&mut self) {
        let now = self.window.now_seconds;
        let playing = self.audition.playing;
        let released_seconds = playing.and_then(|playing| playing.released_seconds);
        if released_seconds.is_some_and(|released| released - RELEASE_LEAD_SECONDS <= now) {
            self.release_audition();
        }
        if self.audition.heard == self.sound_version() {
            return;
        }

        let is_held = self.audition.is_held();
        let is_too_soon = playing.is_some_and(|playing| now < playing.started_seconds + RETRIGGER_SECONDS);
        if !self.options.play_changes && !is_held {
            self.accept_sound_as_heard();
        } else if is_too_soon && self.window.is_pointer_down {
            self.request(Request::FrameAfter(Duration::from_secs_f64(RETRIGGER_SECONDS / 4.0)));
        } else if is_held {
            self.start_audition(AS_DESIGNED, LoopLength::UntilReleased);
        } else {
            self.play_sound_once();
        }
    }

    fn sound_version(&self) -> Option<SoundVersion> {
        let project = self.editor.project();
        let sound = self.editor.heard_sound()?;
        Some(SoundVersion { instrument: sound.instrument(project), bus: project.sound_bus })
    }

    fn start_audition(&mut self, variant: u32, loop_length: LoopLength) {
        if let Some(earlier) = self.audition.playing.take() {
            self.live.stop_sound(earlier.number);
        }
        self.audition.heard = self.sound_version();

        let Some(sound) = &self.editor.heard_sound() else { return };
        let offset = sound.variation.offset(variant);
        let Some(number) = self.live.play_sound(sound, self.editor.project(), offset) else { return };

        let playback = sound.playback;
        let started_seconds = self.window.now_seconds;
        let is_held = playback.loops() && loop_length == LoopLength::UntilReleased;
        let released_seconds = (!is_held).then_some(started_seconds + f64::from(playback.loop_end_seconds));
        self.audition.playing =
            Some(AuditionPlay { number, playback, started_seconds, released_seconds, needs_release: playback.loops() });
    }

    fn release_audition(&mut self) {
        if let Some(playing) = &mut self.audition.playing
            && playing.needs_release
        {
            playing.released_seconds = Some(self.window.now_seconds);
            playing.needs_release = false;
            self.live.release_sound(playing.number);
        }
    }
}
