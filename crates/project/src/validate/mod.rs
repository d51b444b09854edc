//! The rules that every project in memory keeps. A song that keeps them may still not compile.

mod checks;
mod error;
mod songs;
mod voices;

use std::sync::Arc;

use keyon_bank::{Generator, Table, limits};

use self::checks::Findings;
pub use self::error::ValidationError;
use crate::build::BuildSettings;
use crate::name::Name;
use crate::problem::{Place, Problem};
use crate::project::{BUILT_IN_WAVES, Project};

impl Project {
    /// Checks every rule, and gives all that are broken.
    pub fn validate(&self) -> Result<(), Vec<Problem<ValidationError>>> {
        self.validate_after(&Self::default())
    }

    /// Does the same for an edited version of a `valid` project, without a look at the patterns that they share.
    pub fn validate_after(&self, valid: &Self) -> Result<(), Vec<Problem<ValidationError>>> {
        let mut findings = Findings::new();
        check_settings(&mut findings, self);
        check_names(&mut findings, self);
        check_waves(&mut findings, self);

        for (name, instrument) in &self.instruments {
            voices::check_instrument(&mut findings, &Place::of("instruments", name), instrument, self);
        }
        for (name, song) in &self.songs {
            songs::check_song(&mut findings, &Place::of("songs", name), song, valid.songs.get(name).map(Arc::as_ref));
        }
        for (name, sound) in &self.sounds {
            voices::check_sound(&mut findings, &Place::of("sounds", name), sound, self);
        }

        let problems = findings.into_vec();
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }
}

fn check_settings(findings: &mut Findings, project: &Project) {
    let root = Place::default();
    let waves = project.waves.len() + project.samples.len();

    findings.check_group(&root.key("equalizer"), project.equalizer);
    findings.check_count(root.key("waves"), "waves and samples", waves, limits::WAVES);
    findings.check_count(root.key("instruments"), "instruments", project.instruments.len(), limits::INSTRUMENTS);
    findings.check_count(root.key("songs"), "songs", project.songs.len(), limits::SONGS);
    findings.check_count(root.key("sounds"), "sounds", project.sounds.len(), limits::SOUNDS);
    findings.check_number(&root.key("build"), BuildSettings::RATE, project.build.rate_hz as f32);
    findings.check_group(&root.key("sound_bus"), project.sound_bus);
    findings.check_group(&root.key("game").key("ducking"), project.game.ducking);
    // One is kept for the sounds that name none.
    findings.check_count(root.key("sounds"), "groups", project.group_names().len(), limits::GROUPS - 1);
}

fn check_names(findings: &mut Findings, project: &Project) {
    let built_in = BUILT_IN_WAVES.into_iter().map(|(name, _)| (Name::from_any(name), Place::default()));
    let waves = with_places("waves", project.waves.keys());
    let samples = with_places("samples", project.samples.keys());
    findings.check_unique(built_in.chain(waves).chain(samples));

    findings.check_unique(with_places("instruments", project.instruments.keys()));

    let songs = with_places("songs", project.songs.keys());
    let sounds = with_places("sounds", project.sounds.keys());
    findings.check_unique(songs.chain(sounds));
}

fn with_places<'a>(collection: &'a str, names: impl Iterator<Item = &'a Name>) -> impl Iterator<Item = (Name, Place)> {
    names.map(move |name| (name.clone(), Place::of(collection, name)))
}

fn check_waves(findings: &mut Findings, project: &Project) {
    for (name, steps) in &project.waves {
        if let Err(error) = Generator::Table(Table::Drawn(steps.clone())).validate() {
            findings.add(Place::of("waves", name).key("steps"), error);
        }
    }
    for (name, sample) in &project.samples {
        if let Err(error) = Generator::Sample(sample.clone()).validate() {
            findings.add(Place::of("samples", name), error);
        }
    }
}
