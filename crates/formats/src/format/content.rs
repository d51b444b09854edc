//! What a file can turn out to hold.

use std::sync::Arc;

use keyon_bank::{BankData, GAIN, Sample, Voice};
use keyon_project::file::ProjectText;
use keyon_project::{Instrument, Name, Project, Sound};

use super::Imported;
use super::vgs::VgsSong;

/// What the files of a format hold, and so what the editor does with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentKind {
    Project,
    /// Another program's music, which opens as a project.
    Song,
    /// Another program's sound effect.
    Sound,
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
pub struct Recording {
    pub sample: Arc<Sample>,
    /// A project with the sample, and an instrument and a sound that play it.
    pub project: Project,
}

impl Recording {
    pub(super) fn new(name: &Name, sample: Sample) -> Self {
        let empty = Project::default();
        let built_in_waves: Vec<_> = empty.wave_names().collect();
        let wave = name.made_unique(&built_in_waves);

        let instrument = Instrument::of(Voice::new(wave.clone()));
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
        Self { sample, project }
    }
}
