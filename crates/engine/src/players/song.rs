//! One song: its sequencer, the bus that it plays through, and its fades.

use std::sync::Arc;

use keyon_bank::Tick;
use keyon_bank::limits::CHANNELS;

use crate::dsp::SampleRate;
use crate::dsp::fade::Fade;
use crate::dsp::ramp::Ramp;
use crate::mixer::bus::{Bus, BusEffects, BusMemory};
use crate::mixer::capacity::BusCapacity;
use crate::sequencer::Sequencer;
use crate::sequencer::loaded::LoadedSong;
use crate::sequencer::remap::Remap;
use crate::sequencer::watcher::Watcher;
use crate::synth::block::{SILENCE, Stereo};
use crate::synth::rack::LayerLevels;

/// How long a pause takes to set in, which is also the shortest fade-out.
const PAUSE_SECONDS: f32 = 0.005;

/// The sum of the songs for one block, in two parts, as only the mixed modules pass the equalizer.
pub struct MusicBuffers {
    pub mixed: Stereo,
    pub direct: Stereo,
}

impl MusicBuffers {
    pub const SILENCE: Self = Self { mixed: SILENCE, direct: SILENCE };
}

/// Plays one song at a time.
pub struct SongPlayer {
    pub sequencer: Sequencer,
    pub bus: Bus,
    rate: SampleRate,
    layer_levels: LayerLevels,
    /// Whether any of the song has been rendered since it was started or sought.
    has_begun: bool,
    /// Whether it has made no sound since it was taken for this song, so that a change needs no ramp against a click.
    is_unheard: bool,
    /// The song's power, so that two in a crossfade keep their loudness. The song stops when this falls to 0.
    fade: Ramp,
    /// The gain of the pause. Everything stands still while it is 0, tails too.
    pause: Ramp,
}

impl SongPlayer {
    pub fn new(rate: SampleRate, silence: Arc<LoadedSong>, capacity: BusCapacity, has_scopes: bool) -> Self {
        Self {
            sequencer: Sequencer::for_songs(rate, silence),
            bus: Bus::new(rate, CHANNELS, BusMemory::new(rate, capacity.song_channels(), capacity), has_scopes),
            rate,
            layer_levels: [1.0; CHANNELS],
            has_begun: false,
            is_unheard: true,
            fade: Ramp::at(0.0),
            pause: Ramp::at(1.0),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.is_frozen() || self.bus.is_silent()
    }

    /// Whether it is paused or has faded out, so that its time stands still.
    pub fn is_frozen(&self) -> bool {
        rests_at_zero(&self.pause) || rests_at_zero(&self.fade)
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn is_paused(&self) -> bool {
        self.pause.target() == 0.0
    }

    /// The tick from which a new start would go on just as this does.
    pub fn next_tick(&self) -> Tick {
        if self.has_begun { self.sequencer.next_tick() } else { self.sequencer.played_tick() + Tick::ONE }
    }

    /// How much would be lost by taking this player for another song, from 0 to 1.
    pub fn audibility(&self) -> f32 {
        if self.is_silent() && !self.sequencer.is_playing() { 0.0 } else { self.fade.value() * self.pause.value() }
    }

    /// Cuts what was playing and starts a song at a tick. A fade or a pause stays as it is.
    pub fn play(&mut self, song: Arc<LoadedSong>, tick: Tick, levels: LayerLevels) {
        self.bus.reset(Some(&song.assets));
        self.sequencer.play(song, tick, &mut self.bus.rack.synth());
        self.set_layers(levels, 0.0);
        self.has_begun = false;
    }

    /// Ends any pause, and fades in from silence.
    pub fn fade_in(&mut self, seconds: f32) {
        let frames = if seconds > 0.0 { self.rate.frames(seconds) } else { 0 };
        self.is_unheard = true;
        self.pause = Ramp::at(1.0);
        self.fade = Ramp::at(0.0);
        self.fade.head_for(1.0, frames);
    }

    /// Fades out, unless a fade that ends sooner is under way. A paused song stops at once.
    pub fn fade_out(&mut self, seconds: f32) {
        let frames = if self.is_frozen() { 0 } else { self.ramp_frames(seconds) };
        let ends_sooner = self.fade.target() == 0.0 && self.fade.frames_left() <= frames;
        if !ends_sooner {
            self.fade.head_for(0.0, frames);
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        let gain = if is_paused { 0.0 } else { 1.0 };
        if gain != self.pause.target() {
            self.pause.head_for(gain, self.ramp_frames(0.0));
        }
    }

    /// The length of a ramp that is to take `seconds`, and make no click.
    fn ramp_frames(&self, seconds: f32) -> u32 {
        if self.is_unheard && seconds == 0.0 { 0 } else { self.rate.frames(seconds.max(PAUSE_SECONDS)) }
    }

    /// Stops running the song's records, and leaves its notes alone.
    pub fn stop_records(&mut self) {
        self.sequencer.stop(&mut self.bus.rack.synth());
    }

    /// Stops the song and cuts its notes. Echo and reverb die away.
    pub fn stop(&mut self) {
        self.stop_records();
        self.bus.rack.reset(None);
    }

    /// Leaves nothing of the song, not even the fade of its notes.
    pub fn clear(&mut self) {
        self.stop_records();
        self.bus.clear();
    }

    /// Goes on in a new version of the song. If that is for another sound module, its notes start afresh.
    pub fn swap(&mut self, song: Arc<LoadedSong>, remap: &Remap) {
        let changes_module = song.score.song.module != self.sequencer.song().module;
        if changes_module && self.sequencer.is_playing() {
            let last_tick = song.score.end_tick() - Tick::ONE;
            let tick = remap.tick(self.sequencer.played_tick()).min(last_tick).max(Tick::ZERO);
            self.play(song, tick, self.layer_levels);
        } else {
            self.sequencer.swap(song, remap, &mut self.bus.rack.synth());
        }
        self.sequencer.set_excerpt(remap.excerpt.clone());
    }

    /// Mutes the strips whose bits are set.
    #[cfg(feature = "authoring")]
    pub fn set_muted(&mut self, mask: u64) {
        self.bus.rack.set_muted(mask, self.has_begun);
    }

    /// Fades each channel to its level. One that is already heading there goes on as it was.
    pub fn set_layers(&mut self, levels: LayerLevels, seconds: f32) {
        for (channel, (&level, old_level)) in levels.iter().zip(self.layer_levels).enumerate() {
            let is_on_its_way = level == old_level && level == self.bus.rack.layer_level(channel);
            if seconds == 0.0 || !is_on_its_way {
                self.bus.rack.fade_layer(channel, level, seconds);
            }
        }
        self.layer_levels = levels;
    }

    /// Fades the marked channels to a level, unless they will be there sooner.
    pub fn set_layer(&mut self, channels: &[bool; CHANNELS], fade: Fade) {
        let seconds = fade.smooth_seconds(!self.is_unheard);
        for channel in (0..CHANNELS).filter(|&channel| channels[channel]) {
            self.layer_levels[channel] = fade.target;
            self.bus.rack.fade_layer(channel, fade.target, seconds);
        }
    }

    /// Runs the records of the next frame, and returns the frames that may pass until the next call.
    pub fn run_due(&mut self, watcher: &mut dyn Watcher) -> u64 {
        if self.is_frozen() {
            if rests_at_zero(&self.fade) && self.sequencer.is_playing() {
                self.clear();
            }
            return u64::MAX;
        }
        if !self.sequencer.is_playing() {
            self.bus.rack.rest_if_finished();
        }

        let until_faded = frames_until_arrival(&self.pause).min(frames_until_arrival(&self.fade));
        if self.bus.rack.is_direct() {
            // The module runs the records itself, while it renders.
            return until_faded;
        }
        self.sequencer.run_due(&mut self.bus.rack.synth(), watcher);
        self.sequencer.frames_until_due().min(until_faded)
    }

    /// Adds its next frames to `music`.
    pub fn render(&mut self, music: &mut MusicBuffers, frames: usize, watcher: &mut dyn Watcher) {
        if self.is_frozen() {
            // The scopes show silence.
            self.bus.block.clear(frames);
        } else if self.fade.frames_left() > 0 || self.pause.frames_left() > 0 {
            self.render_fading(music, frames, watcher);
        } else {
            self.render_at_full_level(music, frames, watcher);
        }
    }

    fn render_fading(&mut self, music: &mut MusicBuffers, frames: usize, watcher: &mut dyn Watcher) {
        let mut own = MusicBuffers::SILENCE;
        self.render_at_full_level(&mut own, frames, watcher);
        for frame in 0..frames {
            let gain = libm::sqrtf(self.fade.advance().max(0.0)) * self.pause.advance();
            for side in 0..2 {
                music.mixed[side][frame] += gain * own.mixed[side][frame];
                music.direct[side][frame] += gain * own.direct[side][frame];
            }
        }
    }

    fn render_at_full_level(&mut self, music: &mut MusicBuffers, frames: usize, watcher: &mut dyn Watcher) {
        self.has_begun = true;
        self.is_unheard = false;
        let Self { sequencer, bus, .. } = self;

        let song = sequencer.song();
        let seconds_per_beat = sequencer.seconds_per_beat();
        bus.set_effects(BusEffects { echo: song.echo, reverb: song.reverb, seconds_per_beat });
        bus.render(&mut music.mixed, frames);
        if !bus.rack.is_direct() {
            sequencer.advance(frames as u64);
        }

        bus.rack.render_direct(&mut music.direct, &mut bus.block, frames, &mut |synth, most_samples| {
            sequencer.run_due(synth, watcher);
            let samples = sequencer.frames_until_due().min(most_samples as u64);
            sequencer.advance(samples);
            samples as usize
        });
    }
}

fn rests_at_zero(ramp: &Ramp) -> bool {
    ramp.frames_left() == 0 && ramp.target() == 0.0
}

/// The frames until a moving ramp arrives. One that rests never does.
fn frames_until_arrival(ramp: &Ramp) -> u64 {
    if ramp.frames_left() > 0 { ramp.frames_left().into() } else { u64::MAX }
}
