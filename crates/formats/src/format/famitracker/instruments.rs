//! Collects the voices that a file's notes need. An instrument that needs several becomes a kit of them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::{MacroTarget, Voice, limits, units};
use keyon_project::{Instrument, Key, KeyRange, Kit, Name, Project, Zone};

use super::chip::ChipVoice;
use super::model::{Document, Family, SequenceKind};
use super::sequences::Usage;
use super::tuning::Tuning;
use super::voices::VoiceMaker;
use crate::format::tracker::naming::numbered_name;
use crate::format::tracker::{NoteStart, PreviousNote};

/// The room that further voices of a kit leave for instruments that have none yet.
const RESERVED_INSTRUMENTS: usize = 40;
/// Two notes share a voice if no step of their pitch macros is further apart than this share of it, within these cents.
const PITCH_LEEWAY: f32 = 0.15;
const LEAST_LEEWAY_CENTS: f32 = 8.0;
const MOST_LEEWAY_CENTS: f32 = 40.0;
/// The note for which an instrument that no song uses is made.
const MIDDLE_NOTE: u8 = 36;
/// A DPCM sample seldom uses more than this share of its range.
const DPCM_PEAK: f64 = 0.4;

/// The voices of one usage of an instrument.
struct VoiceSet {
    name: Name,
    voices: Vec<Voice<Name>>,
    /// The index of the voice for each key that is played.
    voice_of_key: BTreeMap<Key, usize>,
    is_dpcm: bool,
}

impl VoiceSet {
    /// The instruments that it takes in a project, with room for a kit.
    fn size(&self) -> usize {
        self.voices.len() + usize::from(self.is_kit())
    }

    fn is_kit(&self) -> bool {
        self.is_dpcm || self.voices.len() > 1
    }
}

/// A note that can be played, with what it needs to know of its instrument.
#[derive(Clone)]
pub struct Playable {
    pub start: NoteStart,
    /// Whether a release does anything.
    pub has_release: bool,
    /// Whether starting its sequences again makes a difference to its level.
    pub has_attack: bool,
    pub loss: Option<&'static str>,
}

pub struct InstrumentMaker<'a> {
    document: &'a Document,
    voices: VoiceMaker<'a>,
    sets: IndexMap<Usage, VoiceSet>,
    known: HashMap<(Usage, u8), Result<Playable, Option<&'static str>>>,
}

impl<'a> InstrumentMaker<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, voices: VoiceMaker::new(document), sets: IndexMap::new(), known: HashMap::new() }
    }

    /// How to play a note. The error is for a silent one, with a remark if it should not be.
    pub fn play(&mut self, usage: Usage, note: u8) -> Result<Playable, Option<&'static str>> {
        if !self.known.contains_key(&(usage, note)) {
            let outcome = self.add(usage, note);
            self.known.insert((usage, note), outcome);
        }
        self.known[&(usage, note)].clone()
    }

    fn add(&mut self, usage: Usage, note: u8) -> Result<Playable, Option<&'static str>> {
        let room = limits::INSTRUMENTS.saturating_sub(self.sets.values().map(VoiceSet::size).sum());
        let wave_count = self.voices.waves.waves.len() + self.voices.waves.samples.len();
        let instrument = self.document.instruments.get(&usage.number).ok_or(None)?;
        if (room < 2 && !self.sets.contains_key(&usage)) || wave_count + instrument.waves.len() >= limits::WAVES {
            return Err(Some("notes were left out, as a project has 256 instruments and 1,024 waves"));
        }
        let voice = self.voices.voice(usage, note).ok_or(None)?;
        let key = Tuning::new(self.document, usage.chip).written_key(note);

        let name = self.name_for(usage);
        let is_dpcm = usage.chip == ChipVoice::Dpcm;
        let set = self.sets.entry(usage).or_insert(VoiceSet {
            name,
            voices: Vec::new(),
            voice_of_key: BTreeMap::new(),
            is_dpcm,
        });
        let mut playable = self::playable(self.document, usage, &set.name, key, &voice);

        let index = match set.voices.iter().position(|known| is_near(known, &voice)) {
            Some(index) => index,
            None if set.voices.is_empty() || room > if is_dpcm { 0 } else { RESERVED_INSTRUMENTS } => {
                set.voices.push(voice);
                set.voices.len() - 1
            }
            None => {
                playable.loss = Some("notes took the sequences of a note nearby, as a project has 256 instruments");
                let nearest = set.voice_of_key.iter().min_by_key(|(other, _)| other.midi().abs_diff(key.midi()));
                nearest.map_or(0, |(_, &index)| index)
            }
        };
        set.voice_of_key.entry(key).or_insert(index);
        Ok(playable)
    }

    /// `lead-0a`, and for its use on another kind of channel or with a scheme `lead-0a-triangle` or `lead-0a-arp47`.
    fn name_for(&self, usage: Usage) -> Name {
        let mut name =
            numbered_name(&self.document.instruments[&usage.number].name, &format!("{:02X}", usage.number)).to_string();
        if self.sets.keys().any(|other| other.number == usage.number && other.chip != usage.chip) {
            name = format!("{name}-{}", usage.chip.word());
        }
        if usage.scheme != 0 {
            name = format!("{name}-arp{:02x}", usage.scheme);
        }
        Name::from_any(&name).made_unique(self.sets.values().map(|set| &set.name))
    }

    /// Adds the instruments, with those that no song uses as far as there is room, and their waves.
    pub fn add_to(mut self, project: &mut Project) {
        for (&number, instrument) in &self.document.instruments {
            let chip = match instrument.family {
                _ if self.sets.keys().any(|usage| usage.number == number) => continue,
                Family::Nes => ChipVoice::Pulse,
                Family::Vrc6 => ChipVoice::Vrc6Pulse,
                Family::Fds => ChipVoice::Fds,
                Family::N163 => ChipVoice::N163,
                Family::Other => continue,
            };
            _ = self.add(Usage { number, chip, scheme: 0 }, MIDDLE_NOTE);
        }

        project.waves = self.voices.waves.waves;
        project.samples = self.voices.waves.samples;
        // Further uses of an instrument and the members of kits go last, so that the list starts as FamiTracker's does.
        let mut seen = HashSet::new();
        let further: HashSet<Usage> = self.sets.keys().filter(|usage| !seen.insert(usage.number)).copied().collect();
        self.sets.sort_by_key(|usage, _| (further.contains(usage), usage.number));
        for set in self.sets.values() {
            project.instruments.insert(set.name.clone(), Arc::new(Instrument::of(set.voices[0].clone())));
        }
        for set in self.sets.into_values().filter(VoiceSet::is_kit) {
            add_kit(project, set);
        }
    }
}

fn playable(document: &Document, usage: Usage, name: &Name, key: Key, voice: &Voice<Name>) -> Playable {
    let instrument = &document.instruments[&usage.number];
    let has = |kind| document.sequence(instrument, kind).is_some();
    let is_dpcm = usage.chip == ChipVoice::Dpcm;
    let volume = voice.macro_for(MacroTarget::Volume);

    let loss = if usage.chip == ChipVoice::Fds && instrument.has_modulation {
        Some("notes of the FDS lost their modulation")
    } else if !is_dpcm && has(SequenceKind::Pitch) && has(SequenceKind::CoarsePitch) {
        Some("notes with both kinds of pitch sequence kept the coarse one")
    } else {
        None
    };
    let start = NoteStart {
        instrument: name.clone(),
        key: key.midi().into(),
        offset: 0,
        previous: PreviousNote::Cut,
        peak: f64::from(units::gain_from_db(voice.tone.gain_db)) * if is_dpcm { DPCM_PEAK } else { 1.0 },
        // A channel has one note, so its end need not be known.
        held_seconds: f64::INFINITY,
        release_seconds: volume.map_or(0.0, |volume| volume.release_seconds())
            + f64::from(voice.envelope.release_seconds),
    };
    Playable {
        start,
        has_release: is_dpcm || voice.macros.iter().flatten().any(|steps| steps.release_start.is_some()),
        has_attack: is_dpcm || volume.is_some_and(|volume| volume.steps.iter().any(|&step| step != volume.steps[0])),
        loss,
    }
}

/// Whether two voices differ by no more than the ear would miss.
fn is_near(one: &Voice<Name>, other: &Voice<Name>) -> bool {
    let is_noise = one.generators[0].as_str().ends_with("noise");
    let mut adjusted = other.clone();
    if is_noise && (one.tone.transpose_semitones - other.tone.transpose_semitones).abs() <= 1.0 {
        adjusted.tone.transpose_semitones = one.tone.transpose_semitones;
    }
    if let (Some(own), Some(others)) =
        (one.macro_for(MacroTarget::Pitch), &mut adjusted.macros[MacroTarget::Pitch as usize])
    {
        for (&cents, other_cents) in own.steps.iter().zip(&mut others.steps) {
            if (cents - *other_cents).abs() <= (PITCH_LEEWAY * cents.abs()).clamp(LEAST_LEEWAY_CENTS, MOST_LEEWAY_CENTS)
            {
                *other_cents = cents;
            }
        }
    }
    *one == adjusted
}

fn add_kit(project: &mut Project, set: VoiceSet) {
    let mut names: Vec<Option<Name>> = vec![None; set.voices.len()];
    let mut zones: Vec<Zone> = Vec::new();

    for (&key, &index) in &set.voice_of_key {
        let voice = &set.voices[index];
        let instrument = names[index].get_or_insert_with(|| {
            let key_text = key.to_string().to_lowercase().replace('-', "").replace('#', "s");
            let wanted = if set.is_dpcm {
                voice.generators[0].clone()
            } else {
                Name::from_any(&format!("{}-{key_text}", set.name))
            };
            let name = wanted.made_unique(project.instruments.keys());
            project.instruments.insert(name.clone(), Arc::new(Instrument::of(voice.clone())));
            name
        });

        if set.is_dpcm {
            zones.push(Zone { keys: KeyRange::of_one(key), instrument: instrument.clone(), note: Some(Key::MIDDLE_C) });
            continue;
        }
        // The zones leave no key out, so that new notes can be played anywhere.
        match zones.last_mut() {
            Some(last) if last.instrument == *instrument => {}
            Some(last) => {
                last.keys.highest = key.transposed(-1).unwrap_or(key);
                zones.push(Zone {
                    keys: KeyRange::between(key, Key::HIGHEST),
                    instrument: instrument.clone(),
                    note: None,
                });
            }
            None => zones.push(Zone { keys: KeyRange::ALL, instrument: instrument.clone(), note: None }),
        }
    }
    project.instruments.insert(set.name, Arc::new(Instrument::of_kit(Kit { zones })));
}
