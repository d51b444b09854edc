//! Runs a song's records on a sound module. It knows nothing of rows or patterns.

#[cfg(feature = "authoring")]
pub mod entering;
mod followers;
pub mod loaded;
mod loops;
pub mod outline;
mod records;
pub mod remap;
pub mod score;
pub mod sections;
mod seek_index;
mod seek_point;
mod swap;
pub mod watcher;

use std::sync::Arc;

use keyon_bank::{Action, Clock, Setting, Song, Tempo, Tick};

use crate::dsp::SampleRate;
use crate::synth::Synth;
use crate::synth::block::Route;
use crate::synth::channel::ChannelState;
use followers::Followers;
use loaded::LoadedSong;
use remap::Excerpt;
use sections::Transition;
use seek_point::{BarGrid, SeekPoint};
use watcher::{Landmark, Watcher};

/// Plays the records of one song or sound, each on the very frame of its tick.
///
/// Its owner calls [`Self::run_due`], renders up to [`Self::frames_until_due`] frames, calls [`Self::advance`], and
/// starts over.
pub struct Sequencer {
    /// The module's channel that is channel 0 of the records.
    first_channel: u8,
    /// Whether the module plays nothing else, and so can be told where the song is.
    owns_module: bool,
    loaded: Arc<LoadedSong>,
    clock: Clock,
    tempo_scale: f32,
    /// The index of the next record, unless the song has ended.
    next_record: Option<usize>,
    next_record_tick: Tick,
    next_beat_tick: Tick,
    /// The last tick that has been played.
    played_tick: Tick,
    /// The tick that it was last started at or sent to.
    arrival_tick: Tick,
    bars: BarGrid,
    followers: Followers,
    excerpt: Option<Excerpt>,
    transition: Option<Transition>,
}

/// Something that the sequencer has to do at a tick. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    tick: Tick,
    kind: DueKind,
}

/// What can be due. At equal ticks they happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DueKind {
    ExcerptEnd,
    Transition,
    Record,
    Follower,
    Beat,
}

impl Sequencer {
    /// Makes a stopped sequencer that has a module to itself. `silence` only fills the place of a song.
    pub fn for_songs(rate: SampleRate, silence: Arc<LoadedSong>) -> Self {
        Self { owns_module: true, followers: Followers::with_room(), ..Self::for_sounds(rate, silence, 0) }
    }

    /// Makes a stopped sequencer that has one channel of a module that it shares.
    pub fn for_sounds(rate: SampleRate, silence: Arc<LoadedSong>, channel: u8) -> Self {
        Self {
            first_channel: channel,
            owns_module: false,
            loaded: silence,
            clock: Clock::new(rate.0, Tempo::default(), Tick::ZERO),
            tempo_scale: 1.0,
            next_record: None,
            next_record_tick: Tick::ZERO,
            next_beat_tick: Tick::ZERO,
            played_tick: Tick::ZERO,
            arrival_tick: Tick::ZERO,
            bars: BarGrid::default(),
            followers: Followers::default(),
            excerpt: None,
            transition: None,
        }
    }

    pub fn song(&self) -> &Song {
        &self.loaded.score.song
    }

    /// Whether records are left, or actions that followers have yet to repeat.
    pub fn is_playing(&self) -> bool {
        self.next_record.is_some() || self.followers.next_tick().is_some()
    }

    pub fn played_tick(&self) -> Tick {
        self.played_tick
    }

    /// The tick from which a new start would go on just as this does. It never lies past the next record.
    pub fn next_tick(&self) -> Tick {
        self.clock.next_tick().min(self.next_record_tick - Tick::ONE).max(self.played_tick)
    }

    pub fn loaded(&self) -> &LoadedSong {
        &self.loaded
    }

    pub fn tempo_scale(&self) -> f32 {
        self.tempo_scale
    }

    pub fn seconds_per_beat(&self) -> f64 {
        self.clock.tempo().seconds(Tick::BEAT) / f64::from(self.tempo_scale)
    }

    pub fn set_tempo_scale(&mut self, scale: f32) {
        self.tempo_scale = scale;
        self.clock.set_scale(scale);
    }

    pub fn set_excerpt(&mut self, excerpt: Option<Excerpt>) {
        self.excerpt = excerpt;
    }

    /// Starts a song at a tick, with the settings of a full play-through and the notes that it would hold there.
    pub fn play(&mut self, loaded: Arc<LoadedSong>, tick: Tick, synth: &mut Synth) {
        self.stop(synth);
        let point = loaded.score.point_at(tick);
        self.loaded = loaded;
        self.clock = Clock::new(synth.rate().0, point.tempo, tick);
        self.clock.set_scale(self.tempo_scale);
        self.arrive_at(tick, &point);
        self.report_place(tick, point.seconds, synth);

        synth.resume_native(&point.synth);
        let song = self.song();
        for (channel, setup) in (0..).zip(&song.channels) {
            let state = point.channel_state(channel, setup).shifted(-point.seconds);
            synth.set_route(self.first_channel + channel, Route::new(channel, setup, song.gain_db));
            synth.resume_channel(self.first_channel + channel, state, &self.loaded.assets);
        }
    }

    /// Stops running records. The notes are left to the caller.
    pub fn stop(&mut self, synth: &mut Synth) {
        self.next_record = None;
        self.transition = None;
        self.followers.clear();
        synth.halt();
    }

    /// Releases every note, as if the records ended here.
    pub fn release(&mut self, synth: &mut Synth) {
        self.end(self.played_tick, synth);
    }

    /// Runs all that belongs to the next frame.
    pub fn run_due(&mut self, synth: &mut Synth, watcher: &mut dyn Watcher) {
        while let Some(Due { tick, kind }) = self.next_due()
            && self.clock.frames_until(tick) == 0
        {
            match kind {
                DueKind::ExcerptEnd => self.leave_excerpt(tick, synth),
                DueKind::Transition => self.make_transition(tick, synth),
                DueKind::Record => self.run_record(synth, watcher),
                DueKind::Follower => {
                    if let Some(delayed) = self.followers.pop() {
                        synth.apply(delayed.channel, delayed.action, &self.loaded.assets);
                    }
                }
                DueKind::Beat => {
                    let landmark = if self.bars.starts_bar(tick) { Landmark::Bar } else { Landmark::Beat };
                    watcher.reach(landmark, &self.loaded, tick);
                    self.next_beat_tick += Tick::BEAT;
                    self.report_beat(tick, synth);
                }
            }
        }
    }

    /// How long the module may run before [`Self::run_due`] is needed again.
    pub fn frames_until_due(&self) -> u64 {
        self.next_due().map_or(u64::MAX, |due| self.clock.frames_until(due.tick))
    }

    pub fn advance(&mut self, frames: u64) {
        if self.is_playing() {
            self.clock.advance(frames);
            self.played_tick = self.clock.tick_of_frame(1);
        }
    }

    fn next_due(&self) -> Option<Due> {
        let follower = self.followers.next_tick().map(|tick| Due { tick, kind: DueKind::Follower });
        if self.next_record.is_none() {
            return follower;
        }

        let record = Due { tick: self.next_record_tick, kind: DueKind::Record };
        let mut next = record.min(Due { tick: self.next_beat_tick, kind: DueKind::Beat });
        if let Some(follower) = follower {
            next = next.min(follower);
        }
        if let Some(tick) = self.transition_tick() {
            next = next.min(Due { tick, kind: DueKind::Transition });
        }
        if let Some(excerpt) = &self.excerpt {
            next = next.min(Due { tick: excerpt.ticks.end, kind: DueKind::ExcerptEnd });
        }
        Some(next)
    }

    fn end(&mut self, tick: Tick, synth: &mut Synth) {
        self.next_record = None;
        synth.halt();
        self.release_notes(tick, synth);
    }

    fn release_notes(&mut self, tick: Tick, synth: &mut Synth) {
        for channel in 0..self.song().channels.len() as u8 {
            if self.has_own_records(channel) {
                self.send(channel, Action::KeyOff, tick, synth);
            }
        }
    }

    fn has_own_records(&self, channel: u8) -> bool {
        self.song().channels[usize::from(channel)].follow.is_none()
    }

    /// Runs an action on a channel now, and on its followers later.
    fn send(&mut self, channel: u8, action: Action, tick: Tick, synth: &mut Synth) {
        synth.apply(self.first_channel + channel, action, &self.loaded.assets);
        self.followers.repeat(&self.loaded.score.song.channels, channel, action, tick);
    }

    /// Tells the module the song's time at a place that it has jumped to, so that every pass moves alike.
    fn report_place(&self, tick: Tick, seconds: f64, synth: &mut Synth) {
        if self.owns_module {
            synth.set_song_seconds(seconds);
        }
        self.report_beat(tick, synth);
    }

    fn report_beat(&self, tick: Tick, synth: &mut Synth) {
        if self.owns_module {
            synth.set_song_beats(tick.beats(), self.seconds_per_beat());
        }
    }

    /// Adds to the tick of the present moment, as a jump does.
    fn shift(&mut self, ticks: Tick) {
        self.clock.shift(ticks);
        self.followers.shift(ticks);
        self.played_tick = self.clock.tick_of_frame(1);
    }

    /// Goes on from `point`, with `tick` as the first that has not been played.
    fn arrive_at(&mut self, tick: Tick, point: &SeekPoint) {
        self.played_tick = tick - Tick::ONE;
        self.arrival_tick = tick;
        self.go_to(point);
    }

    /// Makes the record at `point` the next one.
    fn go_to<Channels>(&mut self, point: &SeekPoint<Channels>) {
        self.next_record = Some(point.record);
        self.next_record_tick = point.tick;
        self.bars = point.bars;
        self.next_beat_tick = self.bars.beat_after(self.played_tick);
    }

    /// Takes the tempo and the channels' settings of `point`. Sounding notes go on.
    fn restore(&mut self, point: &SeekPoint<impl AsRef<[ChannelState]>>, tick: Tick, synth: &mut Synth) {
        self.clock.set_tempo(point.tempo, tick);
        for channel in 0..self.song().channels.len() as u8 {
            if !self.has_own_records(channel) {
                continue;
            }
            for setting in Setting::ALL {
                let value = point.synth.channels.as_ref()[usize::from(channel)].value(setting, point.seconds);
                let current = synth.setting(self.first_channel + channel, setting);
                if current.is_some_and(|current| current != value) {
                    self.send(channel, Action::Set { setting, value }, tick, synth);
                }
            }
        }
    }
}
