//! Makes the voice that plays one of FamiTracker's instruments on one kind of channel, at one note.

use std::collections::HashMap;
use std::sync::Arc;

use keyon_bank::limits::WAVE_STEPS;
use keyon_bank::{Filter, Sample, Slope, Tone, Voice};
use keyon_project::{Key, Name, Project, rounded_to_places};

use super::chip::ChipVoice;
use super::model::{ChipInstrument, Document, DpcmKey, Family};
use super::sequences::{SequenceReader, Usage, duty_percent};
use super::tuning::Tuning;
use crate::format::tracker::CROSSFADE_SECONDS;
use crate::format::tracker::naming::numbered_name;
use crate::format::tracker::pitch::semitones_of;

/// The clock's cycles for each bit of a DPCM sample, at each of its rates.
const DPCM_PERIODS: [f64; 16] =
    [428.0, 380.0, 340.0, 320.0, 286.0, 254.0, 226.0, 214.0, 190.0, 160.0, 142.0, 128.0, 106.0, 84.0, 72.0, 54.0];
const FASTEST_DPCM_RATE: u8 = 15;
const MIDDLE_DPCM_LEVEL: u8 = 64;
/// What one of the DPCM's levels is in a 16-bit frame. It leaves room for a sample that starts at either end.
const DPCM_LEVEL: i16 = 256;

const FDS_CUTOFF_HZ: f32 = 2_000.0;
/// An N163 wave of this many steps sounds its notes as they are written.
const N163_USUAL_STEPS: f64 = 32.0;

/// How many semitones a DPCM rate is above the fastest.
pub fn dpcm_semitones(rate: u8) -> f64 {
    semitones_of(DPCM_PERIODS[usize::from(FASTEST_DPCM_RATE)] / DPCM_PERIODS[usize::from(rate & 0xF)])
}

/// Makes voices, and collects the waves and samples that they play.
pub struct VoiceMaker<'a> {
    document: &'a Document,
    /// It has only waves and samples.
    pub waves: Project,
    samples: HashMap<DpcmKey, Name>,
    drawn: HashMap<Arc<[i8]>, Name>,
}

impl<'a> VoiceMaker<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, waves: Project::default(), samples: HashMap::new(), drawn: HashMap::new() }
    }

    /// Gives `None` if the instrument has nothing to play there.
    pub fn voice(&mut self, usage: Usage, note: u8) -> Option<Voice<Name>> {
        let instrument = self.document.instruments.get(&usage.number)?;
        let mut voice = match usage.chip {
            ChipVoice::Dpcm => return self.dpcm_voice(*instrument.dpcm_keys.get(&note)?),
            ChipVoice::Fds | ChipVoice::N163 => self.wave_voice(usage, instrument)?,
            chip => self.plain_voice(chip),
        };

        let tuning = Tuning::new(self.document, usage.chip);
        let off_key = tuning.key(note.into()) - f64::from(tuning.written_key(note).midi());
        let semitones = f64::from(voice.tone.transpose_semitones) + off_key + self.document.tuning_semitones;
        voice.tone.transpose_semitones = Tone::TRANSPOSE.clamp(rounded_to_places(semitones, 2));

        let sequences = SequenceReader { document: self.document, instrument, usage, tuning, note: note.into() };
        sequences.add_macros(&mut voice);
        Some(voice)
    }

    /// The gains are those of the console's mixer, beside a pulse's.
    fn plain_voice(&mut self, chip: ChipVoice) -> Voice<Name> {
        let (waves, gain_db) = match chip {
            ChipVoice::Triangle => {
                let levels: Vec<u8> = (8..16).chain((0..16).rev()).chain(0..8).collect();
                (vec![self.drawn_wave("nes-triangle", &levels, 15)], 1.1)
            }
            ChipVoice::Noise => (vec![Name::from_any("chip-noise"), Name::from_any("metallic")], 1.1),
            ChipVoice::Vrc6Saw => (vec![self.drawn_wave("vrc6-saw", &[0, 1, 2, 3, 4, 5, 6], 6)], 6.4),
            _ => (vec![Name::from_any("square")], 0.0),
        };
        let mut voice = Voice::new(()).with_generators(waves);
        voice.tone.gain_db = gain_db;
        // A note restarts the pulses of the console, but not its other waves.
        if !matches!(chip, ChipVoice::Pulse | ChipVoice::Noise) {
            voice.keeps_phase = true;
            voice.envelope.attack_seconds = CROSSFADE_SECONDS;
        }
        voice.tone.duty_percent = duty_percent(chip, 0).map_or(Tone::DUTY.default, |percent| percent as f32);
        voice
    }

    fn wave_voice(&mut self, usage: Usage, instrument: &ChipInstrument) -> Option<Voice<Name>> {
        let is_fds = usage.chip == ChipVoice::Fds;
        let fits =
            |levels: &&Vec<u8>| WAVE_STEPS.contains(&levels.len()) && is_fds == (instrument.family == Family::Fds);
        let levels: Vec<&Vec<u8>> = instrument.waves.iter().filter(fits).collect();
        let step_count = levels.first()?.len() as f64;

        let name = numbered_name(&instrument.name, &format!("{:02X}", usage.number));
        let waves =
            levels.iter().map(|levels| self.drawn_wave(name.as_str(), levels, if is_fds { 63 } else { 15 })).collect();
        let mut voice = Voice::new(()).with_generators(waves);
        if is_fds {
            voice.tone.gain_db = 7.6;
            voice.tone.transpose_semitones = -12.0;
            voice.filter = Some(Filter { cutoff_hz: FDS_CUTOFF_HZ, slope: Slope::OnePole, ..Filter::default() });
        } else {
            // The channels take turns at the chip's one output.
            voice.tone.gain_db = rounded_to_places(9.5 - 10.0 * (self.document.n163_channels as f64).log10(), 1);
            voice.tone.transpose_semitones = semitones_of(N163_USUAL_STEPS / step_count) as f32;
        }
        Some(voice)
    }

    fn drawn_wave(&mut self, name: &str, levels: &[u8], highest: u8) -> Name {
        let step = |&level: &u8| {
            (f64::from(i8::MAX) * (2.0 * f64::from(level.min(highest)) / f64::from(highest) - 1.0)).round() as i8
        };
        let steps: Arc<[i8]> = levels.iter().map(step).collect();
        let name =
            self.drawn.entry(Arc::clone(&steps)).or_insert_with(|| free_name(&self.waves, &Name::from_any(name)));
        self.waves.waves.insert(name.clone(), steps);
        name.clone()
    }

    /// A voice that plays a key's sample when it is given middle C.
    fn dpcm_voice(&mut self, key: DpcmKey) -> Option<Voice<Name>> {
        let source = self.document.samples.get(&key.sample).filter(|sample| !sample.bytes.is_empty())?;
        let name = self.samples.entry(DpcmKey { rate: FASTEST_DPCM_RATE, ..key }).or_insert_with(|| {
            let frames = decode_dpcm(&source.bytes, key.start_level.unwrap_or(MIDDLE_DPCM_LEVEL));
            let rate_hz = self.document.clock_hz() / DPCM_PERIODS[usize::from(FASTEST_DPCM_RATE)];
            let loop_frames = key.loops.then_some(0..frames.len() as u32);
            let sample = Sample { loop_frames, ..Sample::new(frames, rate_hz.round() as u32, Key::MIDDLE_C.midi()) };

            let stem = source.name.strip_suffix(".dmc").unwrap_or(&source.name);
            let name = free_name(&self.waves, &numbered_name(stem, "dpcm"));
            self.waves.samples.insert(name.clone(), Arc::new(sample));
            name
        });

        let mut voice = Voice::new(name.clone());
        voice.tone.gain_db = 17.6;
        voice.tone.transpose_semitones = rounded_to_places(dpcm_semitones(key.rate), 2);
        Some(voice)
    }
}

fn free_name(project: &Project, wanted: &Name) -> Name {
    wanted.made_unique(&project.wave_names().collect::<Vec<_>>())
}

/// Each bit moves the level by 2. The frames count from the level at the start, so that a note starts without a click.
fn decode_dpcm(bytes: &[u8], start_level: u8) -> Arc<[i16]> {
    let start = i16::from(start_level);
    let mut level = start;
    let bits = bytes.iter().flat_map(|byte| (0..u8::BITS).map(move |bit| (byte >> bit) & 1 == 1));
    let frame = |is_up: bool| {
        let moved = if is_up { level + 2 } else { level - 2 };
        if (0..=DpcmKey::HIGHEST_LEVEL.into()).contains(&moved) {
            level = moved;
        }
        DPCM_LEVEL * (level - start)
    };
    bits.map(frame).collect()
}
