//! What a file can turn out to hold.

use std::sync::Arc;

use keyon_bank::{BankData, GAIN, Sample, Voice};
use keyon_project::file::ProjectText;
use keyon_project::{Instrument, Name, Project, Sound, rounded};

use super::vgs::VgsSong;
use super::{Imported, Remark};

/// What the files of a format hold, and so what the editor does with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentKind {
    Project,
    /// Another program's music, which opens as a project.
    Song,
    /// Another program's sound effect.
    Sound,
    /// Another program's instruments.
    Instrument,
    /// Audio, which becomes a sample.
    Recording,
    Bank,
}

/// A file, as it has been read.
pub enum Content {
    Project(Box<ProjectText>),
    /// Another program's song or sound.
    Imported(Box<Imported>),
    Recording(Box<Recording>),
    /// A song of the VGS console. It plays from its own records, and becomes a project only to be edited.
    Vgs(VgsSong),
    Bank(BankData),
}

/// An audio file.
#[derive(Debug)]
pub struct Recording {
    pub sample: Arc<Sample>,
    /// What an instrument is transposed by to play it in tune.
    tuning_semitones: f32,
    /// What could not be kept, in words for the user.
    pub remarks: Vec<Remark>,
    /// A project with the sample, and an instrument and a sound that play it.
    pub project: Project,
}

impl Recording {
    /// `sharp_cents` is how far the sample's pitch is above its root key.
    pub(super) fn new(name: &Name, sample: Sample, sharp_cents: f32, mut remarks: Vec<Remark>) -> Self {
        let seconds = sample.frames.len() as f32 / sample.rate_hz as f32;
        if seconds > Sound::LENGTH.max {
            let most = Sound::LENGTH.max;
            remarks.push(
                format!("it lasts {seconds:.1} s; as a sound it is cut at {most} s, but an instrument plays it all")
                    .into(),
            );
        }
        // Adding 0 turns -0 into 0.
        let tuning_semitones = rounded(f64::from(-sharp_cents) / 100.0, 3) + 0.0;

        let empty = Project::default();
        let built_in_waves: Vec<_> = empty.wave_names().collect();
        let wave = name.made_unique(&built_in_waves);

        let instrument = tuned_instrument(wave.clone(), tuning_semitones);
        let mut sound = Sound::of(vec![Sound::sample_layer(wave.clone(), &sample)]);
        // This much undoes the headroom that a voice leaves.
        sound.playback.gain_db = GAIN.max;

        let sample = Arc::new(sample);
        let project = Project {
            instruments: [(name.clone(), instrument.into())].into(),
            sounds: [(name.clone(), sound.into())].into(),
            samples: [(wave, Arc::clone(&sample))].into(),
            ..Project::default()
        };
        Self { sample, tuning_semitones, remarks, project }
    }

    /// An instrument that plays the sample in tune, where a project calls it `wave`.
    pub fn instrument(&self, wave: Name) -> Instrument {
        tuned_instrument(wave, self.tuning_semitones)
    }
}

fn tuned_instrument(wave: Name, semitones: f32) -> Instrument {
    let mut voice = Voice::new(wave);
    voice.tone.transpose_semitones = semitones;
    Instrument::of(voice)
}
