//! One pass through a song as a format 1 MIDI file, with a track for each channel.

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Action, DEFAULT_TICKS_PER_SECOND, FULL_VOLUME, Module, Pass, Record, Setting, Song, TICKS_PER_BEAT};
use midly::num::u28;
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::error::MidiError;
use super::{DRUM_CHANNEL, LOOP_CONTROLLER, LOOP_END, LOOP_START};
use keyon_project::MidiPatch;

/// The second is for songs that the first cannot hold exactly.
const TICKS_PER_QUARTER: [u32; 2] = [960, 30_720];
const MELODIC_CHANNELS: usize = 15;
/// For the console's triangle, saw, square and noise: ocarina, saw lead, square lead and seashore.
const TONE_PROGRAMS: [usize; 4] = [80, 82, 81, 123];

/// Times count the song's ticks along the pass.
#[derive(Clone, Copy)]
struct Note {
    start: u64,
    end: u64,
    key: u8,
    /// 1 is full.
    level: f32,
    voice: Option<MidiPatch>,
}

#[derive(Clone)]
struct Lane {
    notes: Vec<Note>,
    volume: f32,
    voice: Option<MidiPatch>,
}

impl Lane {
    fn end_note(&mut self, tick: u64) {
        self.notes.last_mut().into_iter().for_each(|note| note.end = note.end.min(tick));
    }

    fn start_note(&mut self, tick: u64, key: u8, scale: f32) {
        self.end_note(tick);
        self.notes.push(Note { start: tick, end: u64::MAX, key, level: self.volume * scale, voice: self.voice });
    }
}

type Timed<'a> = Vec<(u64, TrackEventKind<'a>)>;

struct Performance {
    lanes: Vec<Lane>,
    conductor: Timed<'static>,
    loop_start: Option<u64>,
    end: u64,
}

fn perform(song: &Song, voices: &[Option<MidiPatch>]) -> Result<Performance, MidiError> {
    let mut lanes = vec![Lane { notes: Vec::new(), volume: FULL_VOLUME.into(), voice: None }; song.channels.len()];
    let (pass, mut conductor, mut loop_start, mut tick, mut master) = (Pass::new(song), Timed::new(), None, 0, 0.0);
    let mut meter = None;
    for (step, &(index, seconds)) in pass.steps.iter().enumerate() {
        loop_start = loop_start.or((Some(step) == pass.loop_step).then_some(tick));
        match song.records[index] {
            Record::Wait { ticks } => tick += u64::from(ticks),
            Record::Clock { milli_bpm } => {
                let micros = midly::num::u24::try_from((6e10 / f64::from(milli_bpm)).round() as u32);
                let micros = micros.ok_or(MidiError::TempoTooSlow { seconds })?;
                conductor.push((tick, TrackEventKind::Meta(MetaMessage::Tempo(micros))));
            }
            Record::Bar { beats } if meter.replace(beats) != Some(beats) => {
                conductor.push((tick, TrackEventKind::Meta(MetaMessage::TimeSignature(beats, 2, 24, 8))));
            }
            Record::Channel { channel, action } => {
                let lane = &mut lanes[usize::from(channel)];
                match (action, lane.notes.last().map(|last| last.key)) {
                    (Action::KeyOn { key }, _) | (Action::Retrigger, Some(key)) => {
                        lane.start_note(tick, key, 1.0 / f32::from(FULL_VOLUME))
                    }
                    (Action::KeyOff | Action::Cut, _) => lane.end_note(tick),
                    (Action::Set { setting: Setting::Volume, value }, _) => lane.volume = value.into(),
                    (Action::Set { setting: Setting::Instrument, value }, _) => {
                        lane.voice = voices.get(value as usize).copied().flatten()
                    }
                    _ => {}
                }
            }
            Record::Vgs { channel, operation, value } => {
                let (lane, [tone, key]) = (&mut lanes[usize::from(channel)], vgs::tone_and_key(value));
                match operation {
                    Operation::KeyOn => {
                        lane.voice = Some(MidiPatch::Program(TONE_PROGRAMS[usize::from(tone.min(vgs::TONES - 1))]));
                        lane.start_note(tick, key % vgs::KEYS + vgs::LOWEST_MIDI_KEY, master / f32::from(FULL_VOLUME));
                    }
                    Operation::KeyOff => lane.end_note(tick),
                    Operation::Volume => lane.volume = f32::from(value as u8),
                    Operation::Master => master = f32::from(value as u16),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    lanes.iter_mut().for_each(|lane| lane.end_note(tick));
    for (index, follow) in
        song.channels.iter().enumerate().filter_map(|(index, channel)| Some((index, channel.follow?)))
    {
        let (delay, leader) = (u64::from(follow.delay_ticks), &lanes[usize::from(follow.leader)].notes);
        let late = leader.iter().map(|it| Note {
            start: it.start + delay,
            end: it.end + delay,
            level: it.level * follow.volume,
            ..*it
        });
        // In a loop, what falls past the end belongs to the next pass.
        let last_tick = if loop_start.is_some() { tick } else { u64::MAX };
        lanes[index].notes =
            late.filter(|it| it.start < last_tick).map(|it| Note { end: it.end.min(last_tick), ..it }).collect();
    }
    Ok(Performance { lanes, conductor, loop_start, end: tick })
}

/// The nth channel of a song gets the nth that is not the drums'; past the last, it goes on on the next port.
fn note_events(index: usize, notes: &[Note], loudest: f32) -> Timed<'static> {
    let own_channel = (index % MELODIC_CHANNELS) as u8;
    let own_channel = own_channel + u8::from(own_channel >= DRUM_CHANNEL);
    let port = (index >= MELODIC_CHANNELS).then(|| MetaMessage::MidiPort(((index / MELODIC_CHANNELS) as u8).into()));
    let (mut events, mut program): (Timed, _) =
        (port.map(|port| (0, TrackEventKind::Meta(port))).into_iter().collect(), None);
    for note in notes {
        let (channel, key) = if let Some(MidiPatch::Drum(key)) = note.voice {
            (DRUM_CHANNEL, key as u8)
        } else {
            (own_channel, note.key)
        };
        let mut push = |tick, message| events.push((tick, TrackEventKind::Midi { channel: channel.into(), message }));
        let wanted = if let Some(MidiPatch::Program(number)) = note.voice {
            number
        } else {
            MidiPatch::PROGRAM.default as usize
        };
        if channel != DRUM_CHANNEL && program.replace(wanted) != Some(wanted) {
            push(note.start, MidiMessage::ProgramChange { program: (wanted as u8 - 1).into() });
        }
        let velocity = (127.0 * note.level / loudest).round().clamp(1.0, 127.0) as u8;
        push(note.start, MidiMessage::NoteOn { key: key.into(), vel: velocity.into() });
        push(note.end, MidiMessage::NoteOff { key: key.into(), vel: 64.into() });
    }
    events
}

/// `voices` goes by the bank's instruments. `names` has the title, and then those of the channels.
pub fn export(song: &Song, voices: &[Option<MidiPatch>], names: &[String]) -> Result<Vec<u8>, MidiError> {
    let Performance { lanes, mut conductor, loop_start, end } = perform(song, voices)?;
    // A song with no tempo counts samples, which at MIDI's usual 120 BPM are ticks.
    let has_tempo = song.records.iter().any(|record| matches!(record, Record::Clock { .. }));
    let notes = || lanes.iter().flat_map(|lane| &lane.notes);
    let loudest = if song.module == Module::Vgs { notes().map(|note| note.level).fold(1.0, f32::max) } else { 1.0 };
    let mut tracks: Vec<_> =
        lanes.iter().enumerate().map(|(index, lane)| note_events(index, &lane.notes, loudest)).collect();
    if let Some(start) = loop_start {
        let marker = |text: &'static str| TrackEventKind::Meta(MetaMessage::Marker(text.as_bytes()));
        let message = MidiMessage::Controller { controller: LOOP_CONTROLLER.into(), value: 0.into() };
        conductor.extend([
            (start, marker(LOOP_START)),
            (start, TrackEventKind::Midi { channel: 0.into(), message }),
            (end, marker(LOOP_END)),
        ]);
        conductor.sort_by_key(|event| event.0);
    }
    tracks.insert(0, conductor);

    let is_exact = |per_quarter: &u32| {
        tracks.iter().flatten().all(|event| event.0.is_multiple_of((TICKS_PER_BEAT / per_quarter).into()))
    };
    let per_quarter = TICKS_PER_QUARTER.into_iter().find(is_exact).unwrap_or(TICKS_PER_QUARTER[1]);
    let (per_quarter, unit) = if has_tempo {
        (per_quarter, u64::from(TICKS_PER_BEAT / per_quarter))
    } else {
        (DEFAULT_TICKS_PER_SECOND / 2, 1)
    };
    let mut smf = Smf::new(Header::new(Format::Parallel, Timing::Metrical((per_quarter as u16).into())));
    for (index, events) in tracks.into_iter().enumerate() {
        let name = names.get(index).map(|name| (0, TrackEventKind::Meta(MetaMessage::TrackName(name.as_bytes()))));
        let last = (events.last().map_or(end, |last| last.0.max(end)), TrackEventKind::Meta(MetaMessage::EndOfTrack));
        let mut now = 0;
        let timed = name.into_iter().chain(events).chain([last]).map(|(tick, kind)| {
            let tick = (tick + unit / 2) / unit;
            let delta = u32::try_from(tick - std::mem::replace(&mut now, tick)).ok().and_then(u28::try_from);
            delta.map(|delta| TrackEvent { delta, kind }).ok_or(MidiError::PauseTooLong)
        });
        smf.tracks.push(timed.collect::<Result<_, _>>()?);
    }
    let mut file = Vec::new();
    smf.write(&mut file).map(|()| file).map_err(MidiError::Encoding)
}
