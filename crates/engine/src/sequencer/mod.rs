//! Runs a song's records on a sound module. It knows nothing of rows or patterns.

pub mod channel;
mod followers;
pub mod score;
pub mod sections;
mod swap;

use std::sync::Arc;

use crate::command::Excerpt;
use crate::dsp::SampleRate;
use crate::mixer::Route;
use crate::synth::vgs::{self, VgsModule};
use crate::synth::wave::WaveModule;
use crate::synth::wave::loaded::LoadedSong;
use followers::Followers;
use keyon_bank::{Action, Record, Setting, TICKS_PER_BEAT, Tick};
use keyon_bank::{Clock, Tempo};
use keyon_bank::{Module, Song};
use score::{Meter, Place, Score};
use sections::Transition;

const BEAT: Tick = TICKS_PER_BEAT as Tick;

/// What the driver has just reached.
#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    Beat {
        starts_bar: bool,
    },
    /// An index into the song's cues.
    Cue(usize),
    Section(usize),
    End,
}

/// Is told of each landmark, with its song and its tick.
pub trait Watcher: FnMut(Landmark, &Arc<Score>, Tick) {}

impl<F: FnMut(Landmark, &Arc<Score>, Tick)> Watcher for F {}

pub struct Driver {
    rate: SampleRate,
    /// The module's channel that is channel 0 of the records.
    first_channel: u8,
    loaded: Arc<LoadedSong>,
    clock: Clock,
    /// The next record, unless the song has ended.
    index: Option<usize>,
    index_tick: Tick,
    /// Everything up to here has been played.
    played_tick: Tick,
    meter: Meter,
    next_beat_tick: Tick,
    followers: Followers,
    excerpt: Option<Excerpt>,
    transition: Option<Transition>,
    /// Where it was last started or sent to.
    arrival_tick: Tick,
    tempo_scale: f32,
    /// It is plain state, with no voices to share among drivers.
    pub vgs: VgsModule,
}

/// What happens next. At equal ticks they happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    ExcerptEnd,
    Transition,
    Record,
    Follower,
    Beat,
}

impl Driver {
    /// It has a module to itself. It starts stopped; `silence` only fills the place of a song.
    pub fn for_songs(rate: SampleRate, silence: Arc<LoadedSong>) -> Self {
        Self { followers: Followers::with_room(), ..Self::for_sounds(rate, silence, 0) }
    }

    /// It has one channel of a module that it shares.
    pub fn for_sounds(rate: SampleRate, silence: Arc<LoadedSong>, channel: u8) -> Self {
        Self {
            rate,
            first_channel: channel,
            loaded: silence,
            clock: Clock::new(rate.0, Tempo::default(), 0),
            index: None,
            index_tick: 0,
            played_tick: 0,
            meter: Meter { bar_tick: 0, beats_per_bar: 1 },
            next_beat_tick: 0,
            followers: Followers::default(),
            excerpt: None,
            transition: None,
            arrival_tick: 0,
            tempo_scale: 1.0,
            vgs: VgsModule::default(),
        }
    }

    pub fn song(&self) -> &Song {
        &self.loaded.score.song
    }

    pub fn is_playing(&self) -> bool {
        self.next_event().is_some()
    }

    pub fn played_tick(&self) -> Tick {
        self.played_tick
    }

    pub fn seconds_per_beat(&self) -> f64 {
        self.clock.tempo().seconds(BEAT) / f64::from(self.tempo_scale)
    }

    pub fn set_tempo_scale(&mut self, scale: f32) {
        self.tempo_scale = scale;
        self.clock.set_scale(scale);
    }

    pub fn set_excerpt(&mut self, excerpt: Option<Excerpt>) {
        self.excerpt = excerpt;
    }

    /// Restores the settings of a full play-through and restarts the notes that it would hold.
    pub fn play(&mut self, loaded: Arc<LoadedSong>, tick: Tick, module: &mut WaveModule) {
        self.stop();
        let place = loaded.score.place_at(tick);
        self.loaded = loaded;
        let rate = if self.song().module == Module::Vgs { SampleRate(vgs::RATE_HZ) } else { self.rate };
        (self.clock, self.vgs) = (Clock::new(rate.0, place.tempo, tick), place.vgs.without_tails());
        self.clock.set_scale(self.tempo_scale);
        (self.played_tick, self.arrival_tick) = (tick - 1, tick);
        self.go_to(&place);
        for (channel, setup) in (0..).zip(&self.song().channels) {
            let source = setup.follow.map_or(channel, |follow| follow.leader);
            let state = place.channels[usize::from(source)].shifted(-place.seconds);
            module.set_route(self.first_channel + channel, Route::new(setup, self.song().gain_db));
            module.resume(self.first_channel + channel, state, &self.loaded.instruments);
        }
    }

    pub fn stop(&mut self) {
        (self.index, self.vgs) = (None, VgsModule::default());
        self.transition = None;
        self.followers.clear();
    }

    /// Releases every note, as if the records ended here.
    pub fn release(&mut self, module: &mut WaveModule) {
        self.end(self.played_tick, module);
    }

    /// Runs all that belongs to the next frame.
    pub fn run_due(&mut self, module: &mut WaveModule, watcher: &mut impl Watcher) {
        while let Some((tick, event)) = self.next_event().filter(|&(tick, _)| self.clock.frames_until(tick) == 0) {
            match event {
                Event::ExcerptEnd => self.leave_excerpt(tick, module),
                Event::Transition => self.make_transition(tick, module),
                Event::Record => self.run_record(module, watcher),
                Event::Follower => {
                    if let Some(delayed) = self.followers.pop() {
                        module.apply(delayed.channel, delayed.action, &self.loaded.instruments);
                    }
                }
                Event::Beat => {
                    let beats = (tick - self.meter.bar_tick) / BEAT;
                    let starts_bar = beats % Tick::from(self.meter.beats_per_bar) == 0;
                    watcher(Landmark::Beat { starts_bar }, &self.loaded.score, tick);
                    self.next_beat_tick += BEAT;
                }
            }
        }
    }

    /// How long the module may run before [`Self::run_due`] is needed again.
    pub fn frames_free(&self) -> u64 {
        self.next_event().map_or(u64::MAX, |(tick, _)| self.clock.frames_until(tick))
    }

    pub fn advance(&mut self, frames: u64) {
        if self.is_playing() {
            self.clock.advance(frames);
            self.played_tick = self.clock.tick_of_frame(1);
        }
    }

    fn next_event(&self) -> Option<(Tick, Event)> {
        let running = |tick, event| self.index.map(|_| (tick, event));
        let events = [
            self.excerpt.as_ref().and_then(|excerpt| running(excerpt.ticks.end, Event::ExcerptEnd)),
            self.transition_tick().map(|tick| (tick, Event::Transition)),
            running(self.index_tick, Event::Record),
            self.followers.next_tick().map(|tick| (tick, Event::Follower)),
            running(self.next_beat_tick, Event::Beat),
        ];
        events.into_iter().flatten().min()
    }

    fn run_record(&mut self, module: &mut WaveModule, watcher: &mut impl Watcher) {
        let Some(index) = self.index else { return };
        let tick = self.index_tick;
        self.index = Some(index + 1);
        match self.song().records[index] {
            Record::Wait { ticks } => self.index_tick += Tick::from(ticks),
            Record::Clock { milli_bpm } => self.clock.set_tempo(Tempo::from_milli_bpm(milli_bpm), tick),
            Record::Bar { beats } => {
                (self.meter, self.next_beat_tick) = (Meter { bar_tick: tick, beats_per_bar: beats }, tick);
            }
            Record::Channel { channel, action } => self.send(channel, action, tick, module),
            Record::Vgs { channel, operation, value } => self.vgs.apply(channel, operation, value),
            Record::Cue { name } => watcher(Landmark::Cue(name.into()), &self.loaded.score, tick),
            Record::Label => {
                if let Some(section) = self.song().section_at(index) {
                    watcher(Landmark::Section(section), &self.loaded.score, tick);
                }
                let place = *self.loaded.score.label(index);
                self.restore(&place, tick, module);
                if self.loaded.score.loop_index == Some(index) {
                    self.clock.restart_at(tick);
                }
            }
            Record::Jump { target } => {
                let place = *self.loaded.score.label(target as usize);
                if self.excerpt.as_ref().is_some_and(|excerpt| !excerpt.ticks.contains(&place.tick)) {
                    return self.leave_excerpt(tick, module);
                }
                self.shift(place.tick - tick);
                self.go_to(&place);
            }
            Record::End if self.excerpt.is_some() => self.leave_excerpt(tick, module),
            Record::End => {
                watcher(Landmark::End, &self.loaded.score, tick);
                self.end(tick, module);
            }
        }
    }

    fn end(&mut self, tick: Tick, module: &mut WaveModule) {
        // The console cuts its releases off.
        (self.index, self.vgs) = (None, VgsModule::default());
        self.release_notes(tick, module);
    }

    fn release_notes(&mut self, tick: Tick, module: &mut WaveModule) {
        for channel in 0..self.song().channels.len() as u8 {
            if self.has_own_records(channel) {
                self.send(channel, Action::KeyOff, tick, module);
            }
        }
    }

    fn leave_excerpt(&mut self, from_tick: Tick, module: &mut WaveModule) {
        let Some(start) = self.excerpt.as_ref().filter(|excerpt| excerpt.repeats).map(|excerpt| excerpt.ticks.start)
        else {
            return self.end(from_tick, module);
        };
        let place = self.loaded.score.place_at(start);
        self.shift(start - from_tick);
        self.restore(&place, start, module);
        self.vgs.follow_edit(&place.vgs, &place.vgs);
        self.clock.restart_at(start);
        self.go_to(&place);
    }

    fn has_own_records(&self, channel: u8) -> bool {
        self.song().channels[usize::from(channel)].follow.is_none()
    }

    fn send(&mut self, channel: u8, action: Action, tick: Tick, module: &mut WaveModule) {
        module.apply(self.first_channel + channel, action, &self.loaded.instruments);
        self.followers.repeat(&self.loaded.score.song.channels, channel, action, tick);
    }

    fn shift(&mut self, ticks: Tick) {
        self.clock.shift(ticks);
        self.followers.shift(ticks);
        self.played_tick = self.clock.tick_of_frame(1);
    }

    fn go_to(&mut self, place: &Place) {
        (self.index, self.index_tick, self.meter) = (Some(place.index), place.tick, place.meter);
        let beats_played = (self.played_tick - self.meter.bar_tick).div_euclid(BEAT) + 1;
        self.next_beat_tick = self.meter.bar_tick + beats_played * BEAT;
    }

    /// Takes the tempo and the settings of `place`. Sounding notes go on.
    fn restore(&mut self, place: &Place, tick: Tick, module: &mut WaveModule) {
        self.clock.set_tempo(place.tempo, tick);
        for channel in 0..self.song().channels.len() as u8 {
            for setting in Setting::ALL {
                let value = place.channels[usize::from(channel)].value(setting, place.seconds);
                if self.has_own_records(channel) && value != module.value(self.first_channel + channel, setting) {
                    self.send(channel, Action::Set { setting, value }, tick, module);
                }
            }
        }
    }
}
