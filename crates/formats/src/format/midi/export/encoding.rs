//! Chooses a MIDI file's resolution, and writes its tracks as bytes.

use keyon_bank::{DEFAULT_TICKS_PER_SECOND, Record, Song, TICKS_PER_BEAT};
use midly::num::u28;
use midly::{Format, Header, MetaMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::track::MidiTrack;
use crate::format::midi::error::MidiError;

const USUAL_TICKS_PER_QUARTER: u32 = 960;
/// The resolution for songs that the usual one cannot hold exactly.
const FINE_TICKS_PER_QUARTER: u32 = 30_720;

/// How the song's ticks become the file's.
#[derive(Clone, Copy)]
pub struct Resolution {
    ticks_per_quarter: u32,
    song_ticks_per_tick: u64,
}

impl Resolution {
    pub fn for_song(song: &Song, tracks: &[MidiTrack]) -> Self {
        let has_tempo = song.records.iter().any(|record| matches!(record, Record::Clock { .. }));
        if !has_tempo {
            // Such a song counts samples, and a quarter is half a second at MIDI's default 120 BPM.
            return Self { ticks_per_quarter: DEFAULT_TICKS_PER_SECOND / 2, song_ticks_per_tick: 1 };
        }

        let usual = Self::with_tempo(USUAL_TICKS_PER_QUARTER);
        let mut events = tracks.iter().flat_map(|track| &track.events);
        let is_exact = events.all(|event| event.tick.is_multiple_of(usual.song_ticks_per_tick));
        if is_exact { usual } else { Self::with_tempo(FINE_TICKS_PER_QUARTER) }
    }

    fn with_tempo(ticks_per_quarter: u32) -> Self {
        Self { ticks_per_quarter, song_ticks_per_tick: (TICKS_PER_BEAT / ticks_per_quarter).into() }
    }

    fn nearest_tick(self, song_tick: u64) -> u64 {
        (song_tick + self.song_ticks_per_tick / 2) / self.song_ticks_per_tick
    }
}

/// Writes the file. Each track has its name from `names`, and lasts at least until the song's `end_tick`.
pub fn encode(
    tracks: &[MidiTrack],
    names: &[String],
    end_tick: u64,
    resolution: Resolution,
) -> Result<Vec<u8>, MidiError> {
    let timing = Timing::Metrical((resolution.ticks_per_quarter as u16).into());
    let mut smf = Smf::new(Header::new(Format::Parallel, timing));
    for (index, track) in tracks.iter().enumerate() {
        let mut writer = DeltaTimeWriter { resolution, tick: 0, events: Vec::new() };
        if let Some(name) = names.get(index) {
            writer.push(0, TrackEventKind::Meta(MetaMessage::TrackName(name.as_bytes())))?;
        }
        for event in &track.events {
            writer.push(event.tick, event.kind)?;
        }
        let last_tick = track.events.last().map_or(0, |event| event.tick);
        writer.push(last_tick.max(end_tick), TrackEventKind::Meta(MetaMessage::EndOfTrack))?;
        smf.tracks.push(writer.events);
    }

    let mut file = Vec::new();
    smf.write(&mut file).map_err(MidiError::Encoding)?;
    Ok(file)
}

/// Collects a track's events, each with its time since the one before.
struct DeltaTimeWriter<'a> {
    resolution: Resolution,
    /// The time of the last event, in the file's ticks.
    tick: u64,
    events: Vec<TrackEvent<'a>>,
}

impl<'a> DeltaTimeWriter<'a> {
    fn push(&mut self, song_tick: u64, kind: TrackEventKind<'a>) -> Result<(), MidiError> {
        let tick = self.resolution.nearest_tick(song_tick);
        let delta = u32::try_from(tick - self.tick).ok().and_then(u28::try_from).ok_or(MidiError::PauseTooLong)?;
        self.events.push(TrackEvent { delta, kind });
        self.tick = tick;
        Ok(())
    }
}
