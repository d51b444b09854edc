//! Turns a song's records into notes and instruments.

use std::collections::HashMap;

use indexmap::IndexMap;
use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Envelope, FULL_VOLUME, Module, Pass, Record, limits};

use super::error::VgsError;
use super::mml::Written;
use super::{VgsSong, beat};
use crate::format::Imported;
use crate::import::score::{Change, LEGATO_SECONDS, Lane, Note, Score, Tally, TempoMap};
use keyon_project::console::{self, TONE_WAVES};
use keyon_project::{Instrument, Key, Name, Project, Song};

/// Songs open with a rest shorter than this, in beats, so that channel 0's settings are not overwritten.
const OPENING_REST_BEATS: f64 = 1.0 / 24.0;
const PERCENT: u32 = 100;
const WHOLE_GATE: u32 = 100 * PERCENT;
const TIGHT_SECONDS: f64 = 0.016;
/// No position can be shorter.
const SHORTEST_INTRO_SECONDS: f64 = 0.016;

/// Times count samples.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct ConsoleVoice {
    tone: u8,
    attack: u32,
    release: u32,
    pitch_down: u32,
}

struct Heard<'a> {
    seconds: f64,
    /// None for a change of settings between notes.
    key: Option<u8>,
    release_seconds: Option<f64>,
    voice: ConsoleVoice,
    volume: u8,
    written: Option<&'a Written>,
    /// In hundredths of a percent.
    gate: u32,
}

#[derive(Default)]
struct Performance<'a> {
    channels: [Vec<Heard<'a>>; vgs::CHANNELS as usize],
    masters: Vec<(f64, u16)>,
    loop_seconds: Option<f64>,
    end_seconds: f64,
}

impl VgsSong {
    /// With MML's written times, or else the records' own.
    fn performance(&self) -> Performance<'_> {
        let (pass, mut played) = (Pass::new(&self.song), Performance::default());
        let mut settings = [(ConsoleVoice::default(), 0); vgs::CHANNELS as usize];
        played.end_seconds = pass.seconds(&self.song).0;
        for (step, &(index, seconds)) in pass.steps.iter().enumerate() {
            let written = self.written.as_ref().map(|written| &written[index]);
            let seconds = written.map_or(seconds, |written| written.seconds);
            played.loop_seconds = played.loop_seconds.or((Some(step) == pass.loop_step).then_some(seconds));
            played.end_seconds = if written.is_some() { seconds } else { played.end_seconds };
            let Record::Vgs { channel, operation, value } = self.song.records[index] else { continue };
            let (heard, (voice, volume)) =
                (&mut played.channels[usize::from(channel)], &mut settings[usize::from(channel)]);
            let mut key = None;
            match operation {
                Operation::KeyOn => {
                    let [tone, played_key] = vgs::tone_and_key(value);
                    (voice.tone, key) = (tone.min(vgs::TONES - 1), Some(played_key % vgs::KEYS));
                }
                Operation::Attack => voice.attack = value,
                Operation::Release => voice.release = value,
                Operation::PitchDown => voice.pitch_down = value,
                Operation::Volume => *volume = value as u8,
                Operation::Master => {
                    played.masters.push((seconds, value as u16));
                    continue;
                }
                Operation::KeyOff => {
                    heard
                        .iter_mut()
                        .rfind(|it| it.key.is_some())
                        .map(|note| note.release_seconds.get_or_insert(seconds));
                    continue;
                }
            }
            // Settings before a channel's first note, or at the time of the next, are part of that note.
            heard.pop_if(|last| last.key.is_none() && last.seconds == seconds);
            if key.is_some() || !heard.is_empty() {
                let gate = written.map_or(WHOLE_GATE, |written| PERCENT * written.gate);
                heard.push(Heard {
                    seconds,
                    key,
                    release_seconds: None,
                    voice: *voice,
                    volume: *volume,
                    written,
                    gate,
                });
            }
        }
        played
    }

    /// The tempos of the channel that has the most notes, where channels disagree.
    fn written_tempos(&self, written: &[Written], opening_seconds: f64) -> TempoMap {
        let channel_of = |record: &Record| if let Record::Vgs { channel, .. } = record { Some(*channel) } else { None };
        let notes = || self.song.records.iter().zip(written).filter(|(record, _)| record.is_key_on());
        let bpms_of =
            |channel: u8| notes().filter(move |(record, _)| channel_of(record) == Some(channel)).map(|(_, it)| it);
        let leader = (0..vgs::CHANNELS).max_by_key(|&channel| bpms_of(channel).count()).unwrap_or(0);
        let changes =
            bpms_of(leader).map(|it| ((it.tempo_since_seconds - opening_seconds).max(0.0), f64::from(it.bpm)));
        let first = notes().next().map(|(_, it)| (0.0, f64::from(it.bpm)));
        // A tempo above a song's highest is halved, which makes its notes count as shorter ones.
        let halvings = |bpm: f64| (bpm / f64::from(Song::BPM.max)).log2().ceil().max(0.0);
        TempoMap::from_seconds(
            first.into_iter().chain(changes).map(|(seconds, bpm)| (seconds, bpm / halvings(bpm).exp2())),
        )
    }

    pub fn import(&self) -> Result<Imported, VgsError> {
        let (mut played, mut tally) = (self.performance(), Tally::default());
        let tempos = match &self.written {
            Some(written) => self.written_tempos(written, played.drop_opening_rests()),
            None => {
                if let Some(start) = played.loop_seconds.as_mut().filter(|start| **start < SHORTEST_INTRO_SECONDS) {
                    played.end_seconds -= std::mem::take(start);
                }
                Score::check_length(played.end_seconds)?;
                let onsets = played
                    .channels
                    .each_ref()
                    .map(|it| it.iter().filter(|it| it.key.is_some()).map(|it| it.seconds).collect());
                let tempos = beat::estimate(&onsets, played.loop_seconds, played.end_seconds);
                played.infer_gates(&tempos);
                tempos
            }
        };
        let mut instruments = played.instruments();
        if instruments.len() > limits::INSTRUMENTS {
            played.channels.iter_mut().flatten().for_each(|heard| heard.gate = WHOLE_GATE);
            instruments = played.instruments();
        }
        let mut project = Project { title: self.title.clone(), ..Project::default() };
        for (&(voice, gate), name) in &instruments {
            project.instruments.insert(name.clone(), instrument(voice, gate, &mut tally).into());
        }
        let lanes =
            played.channels.iter().enumerate().map(|(number, heard)| lane(number, heard, &instruments, &mut tally));
        let mut lanes: Vec<_> = lanes.collect();

        let first_onset = lanes.iter().filter_map(|lane| Some(lane.notes.first()?.seconds)).fold(f64::MAX, f64::min);
        let is_early =
            |seconds: f64| seconds <= first_onset && played.loop_seconds.is_none_or(|start| seconds <= start);
        let master = played.masters.iter().rfind(|(seconds, _)| is_early(*seconds)).map_or(1, |&(_, master)| master);
        for &(seconds, master) in
            played.masters.iter().filter(|(seconds, _)| !is_early(*seconds) || Some(*seconds) == played.loop_seconds)
        {
            tally.count_if(master > 255, "master volumes were lowered to 255");
            lanes[0].changes.push(Change { seconds, master: Some(master.min(255) as u8), ..Change::default() });
        }
        let master = master.max(1).into();
        let song = Song { module: Module::Vgs, title: self.title.clone(), master, ..Song::default() };
        let Performance { loop_seconds, end_seconds, .. } = played;
        Score { tempos, meters: Vec::new(), lanes, loop_seconds, end_seconds }
            .import(&self.song.name, song, project, tally)
            .map_err(VgsError::Score)
    }
}

impl Performance<'_> {
    /// Moves each channel up by its opening rest, and returns the longest.
    fn drop_opening_rests(&mut self) -> f64 {
        let mut longest = 0.0_f64;
        for heard in &mut self.channels {
            let Some(first) = heard.first().and_then(|first| first.written) else { continue };
            let is_tiny = first.opening_seconds * f64::from(first.bpm) / 60.0 < OPENING_REST_BEATS;
            let rest = if is_tiny { first.opening_seconds } else { 0.0 };
            for it in heard {
                (it.seconds, it.release_seconds) =
                    ((it.seconds - rest).max(0.0), it.release_seconds.map(|end| end - rest));
            }
            longest = longest.max(rest);
        }
        let times = self.masters.iter_mut().map(|master| &mut master.0).chain(&mut self.loop_seconds);
        times.chain([&mut self.end_seconds]).for_each(|seconds| *seconds = (*seconds - longest).max(0.0));
        longest
    }

    /// A song file has only key-offs. Each voice gets the gate that explains the most of them.
    fn infer_gates(&mut self, tempos: &TempoMap) {
        const SAMPLE_SECONDS: f64 = 1.0 / vgs::RATE_HZ as f64;
        let (mut notes, mut votes) = (Vec::new(), HashMap::<ConsoleVoice, [u32; 100]>::new());
        for heard in &mut self.channels {
            let mut next_seconds = self.end_seconds;
            for note in heard.iter_mut().rev().filter(|it| it.key.is_some()) {
                let next = std::mem::replace(&mut next_seconds, note.seconds);
                let Some(release) = note.release_seconds else { continue };
                let [held, room] = [release, next].map(|seconds| seconds - note.seconds);
                let gate = (100.0 * held / room).round();
                if (1.0..100.0).contains(&gate) && (room * gate / 100.0 - held).abs() <= SAMPLE_SECONDS {
                    votes.entry(note.voice).or_insert([0; 100])[gate as usize] += 1;
                }
                // A gate goes by beats, which differs where the tempo changes under the note.
                let [start, release, next] = [note.seconds, release, next].map(|seconds| tempos.beat_at(seconds));
                notes.push((note, (release - start) / (next - start), room));
            }
        }
        for (note, share, room) in notes {
            let usual = votes.get(&note.voice).and_then(|votes| (1..100).max_by_key(|&gate| votes[gate as usize]));
            // An `off` just before the next note would want the same row.
            let fits = |gate: &u32| {
                let rest = room * (1.0 - share * f64::from(WHOLE_GATE) / f64::from(*gate));
                (rest * f64::from(*gate) / f64::from(WHOLE_GATE)).abs() <= LEGATO_SECONDS - SAMPLE_SECONDS
                    || rest >= TIGHT_SECONDS
            };
            let own =
                |step: u32| ((share * f64::from(WHOLE_GATE / step)).round() as u32 * step).clamp(PERCENT, WHOLE_GATE);
            let choices = usual.map(|percent| percent * PERCENT).into_iter().chain([WHOLE_GATE, own(PERCENT), own(10)]);
            note.gate = { choices }.find(fits).unwrap_or(own(1));
        }
    }

    /// Named after the macros that set them, or else after their tones.
    fn instruments(&self) -> IndexMap<(ConsoleVoice, u32), Name> {
        let mut names = IndexMap::new();
        for heard in self.channels.iter().flatten().filter(|heard| heard.key.is_some()) {
            if names.len() <= limits::INSTRUMENTS && !names.contains_key(&(heard.voice, heard.gate)) {
                let wish = heard
                    .written
                    .and_then(|it| it.voice.as_deref())
                    .unwrap_or(TONE_WAVES[usize::from(heard.voice.tone)]);
                names.insert((heard.voice, heard.gate), Name::from_any(wish).made_unique(names.values()));
            }
        }
        names
    }
}

fn instrument(voice: ConsoleVoice, gate: u32, tally: &mut Tally) -> Instrument {
    let mut seconds = |samples: u32| {
        let seconds = console::seconds(samples);
        tally.count_if(seconds > Envelope::ATTACK.max, "envelope or pitch-down times were shortened to 60 s");
        seconds.min(Envelope::ATTACK.max)
    };
    Instrument {
        voice: keyon_bank::Voice {
            envelope: Envelope {
                attack_seconds: seconds(voice.attack),
                release_seconds: seconds(voice.release),
                ..Envelope::default()
            },
            ..keyon_bank::Voice::new(Name::from_any(TONE_WAVES[usize::from(voice.tone)]))
        },
        pitch_down_seconds: seconds(voice.pitch_down),
        gate_percent: gate as f32 / PERCENT as f32,
        ..Instrument::default()
    }
}

fn lane(number: usize, heard: &[Heard], instruments: &IndexMap<(ConsoleVoice, u32), Name>, tally: &mut Tally) -> Lane {
    let mut lane = Lane { name: format!("ch{number}"), ..Lane::default() };
    let mut last: Option<&Heard> = None;
    for it in heard {
        let volume = it.volume.min(FULL_VOLUME);
        if let Some(key) = it.key.and_then(|key| Key::from_midi((key + vgs::LOWEST_MIDI_KEY).into())) {
            let Some(instrument) = instruments.get(&(it.voice, it.gate)).cloned() else {
                tally.count_if(true, "notes were dropped, as a project has 256 instruments");
                continue;
            };
            tally.count_if(it.volume > volume, "notes were lowered to volume 7F");
            let (seconds, release_seconds) = (it.seconds, it.release_seconds);
            lane.notes.push(Note {
                seconds,
                release_seconds,
                key,
                instrument,
                volume,
                gate_percent: f64::from(it.gate) / f64::from(PERCENT),
            });
        } else if let Some(last) = last {
            // Between notes only the release and the pitch-down can be heard, so any instrument that has them will do.
            let sounds_like =
                |voice: ConsoleVoice| (voice.release, voice.pitch_down) == (it.voice.release, it.voice.pitch_down);
            let alike = instruments.iter().filter(|((voice, _), _)| sounds_like(*voice) && !sounds_like(last.voice));
            let instrument =
                alike.min_by_key(|((voice, _), _)| voice.attack != it.voice.attack).map(|(_, name)| name.clone());
            lane.changes.push(Change {
                seconds: it.seconds,
                instrument,
                volume: Some(volume).filter(|_| it.volume != last.volume),
                master: None,
            });
        }
        last = Some(it);
    }
    lane
}
