//! Turns a MIDI file's ticks into the song's beats and seconds.

use super::event::{ChannelMessage, EventKind};
use super::parse::MidiSequence;
use crate::format::midi::protocol::MICROSECONDS_PER_MINUTE;
use crate::format::remark::RemarkCounts;
use crate::format::score::tempo_map::{TempoChange, TempoMap};
use keyon_project::Song;

const DEFAULT_BPM: f64 = 120.0;
const SIXTEENTHS_PER_BEAT: f64 = 4.0;

/// The time of every tick. A passage that is faster than a song can be gets fewer beats, and keeps its seconds.
pub struct MidiClock {
    pub tempos: TempoMap,
    /// The passages of one tempo each, in order. The first starts at tick 0.
    passages: Vec<Passage>,
}

struct Passage {
    start_tick: u64,
    start_beat: f64,
    beats_per_tick: f64,
}

/// A tempo as the file states it.
struct StatedTempo {
    tick: u64,
    bpm: f64,
}

impl MidiClock {
    pub fn new(sequence: &MidiSequence, remarks: &mut RemarkCounts) -> Self {
        let is_note =
            |kind: EventKind| matches!(kind, EventKind::Channel { message: ChannelMessage::NoteOn { .. }, .. });
        let first_note_tick = sequence.events.iter().find(|event| is_note(event.kind)).map_or(0, |event| event.tick);
        let last_tick = sequence.events.last().map_or(0, |event| event.tick);
        let stated = stated_tempos(sequence, last_tick);

        let mut clock = Self { tempos: TempoMap::default(), passages: Vec::new() };
        let mut beat = 0.0;
        let mut seconds = 0.0;
        for (index, tempo) in stated.iter().enumerate() {
            let end_tick = stated.get(index + 1).map_or(last_tick, |next| next.tick);
            let stated_beats = (end_tick - tempo.tick) as f64 / sequence.ticks_per_beat;

            let scale = if tempo.bpm <= Song::BPM.max.into() {
                1.0
            } else if end_tick <= first_note_tick {
                remarks.count("very fast set-up bars before the first note were left out");
                0.0
            } else {
                remarks.count("passages faster than 999 BPM were given fewer beats, in the same time");
                scale_to_fit(tempo.bpm, stated_beats)
            };
            let beats_per_tick = scale / sequence.ticks_per_beat;
            clock.passages.push(Passage { start_tick: tempo.tick, start_beat: beat, beats_per_tick });
            if scale > 0.0 {
                clock.tempos.push(TempoChange { seconds, beat, bpm: scale * tempo.bpm });
                beat += scale * stated_beats;
                seconds += 60.0 * stated_beats / tempo.bpm;
            }
        }
        clock
    }

    pub fn beat_at(&self, tick: u64) -> f64 {
        let passage = &self.passages[self.passages.partition_point(|passage| passage.start_tick <= tick) - 1];
        passage.start_beat + (tick - passage.start_tick) as f64 * passage.beats_per_tick
    }

    pub fn seconds_at(&self, tick: u64) -> f64 {
        self.tempos.seconds_at(self.beat_at(tick))
    }
}

/// The tempos that last for any time, from tick 0 on.
fn stated_tempos(sequence: &MidiSequence, last_tick: u64) -> Vec<StatedTempo> {
    let mut tempos = vec![StatedTempo { tick: 0, bpm: DEFAULT_BPM }];
    for event in &sequence.events {
        if let EventKind::Tempo { microseconds_per_beat: microseconds @ 1.. } = event.kind
            && !sequence.uses_timecode
            && (event.tick < last_tick || event.tick == 0)
        {
            tempos.pop_if(|last| last.tick == event.tick);
            tempos.push(StatedTempo { tick: event.tick, bpm: MICROSECONDS_PER_MINUTE / f64::from(microseconds) });
        }
    }
    tempos
}

/// The factor for a fast passage's beats and tempo. It gives whole sixteenths, so that what follows stays on rows.
fn scale_to_fit(bpm: f64, beats: f64) -> f64 {
    let halvings = (bpm / f64::from(Song::BPM.max)).log2().ceil();
    let scale = 0.5_f64.powf(halvings);
    let sixteenths = (scale * beats * SIXTEENTHS_PER_BEAT).floor();
    if sixteenths == 0.0 { scale } else { sixteenths / SIXTEENTHS_PER_BEAT / beats }
}
