//! Turns a VGS song's records into a project that can be edited.
//!
//! `performance` finds each channel's notes. For MML, `written_tempo` takes the beat from the text; for a song file,
//! `beat` and `gates` estimate what the text was. Then `instruments` and `parts` make the score.

mod beat;
mod gates;
mod instruments;
mod parts;
mod performance;
mod written_tempo;

use keyon_bank::Module;
use keyon_project::{Project, Song};

use super::error::VgsError;
use super::song::VgsSong;
use crate::format::Imported;
use crate::format::remark::RemarkCounts;
use crate::format::score::tempo_map::TempoMap;
use crate::format::score::{self, TimedScore};
use instruments::VgsInstruments;
use performance::VgsPerformance;

impl VgsSong {
    /// Makes a project with this song on the grid.
    pub fn import(&self) -> Result<Imported, VgsError> {
        let mut remarks = RemarkCounts::default();
        let mut performance = VgsPerformance::of(self);
        let tempos = self.find_beat(&mut performance)?;

        let mut project = Project { title: self.title.clone(), ..Project::default() };
        let instruments = VgsInstruments::choose(&mut performance);
        instruments.add_to(&mut project, &mut remarks);

        let mut parts = parts::parts(&performance, &instruments, &mut remarks);
        let master_volume = parts::place_master_volumes(&performance, &mut parts, &mut remarks);

        let song =
            Song { module: Module::Vgs, title: self.title.clone(), master: master_volume.into(), ..Song::default() };
        let score = TimedScore {
            tempos,
            meters: Vec::new(),
            parts,
            loop_start_seconds: performance.loop_start_seconds,
            end_seconds: performance.end_seconds,
        };
        score.add_to_project(&mut project, &self.song.name, song, &mut remarks)?;
        Ok(Imported { project, remarks: [self.warnings.clone(), remarks.into_remarks()].concat() })
    }

    /// Finds the song's tempos, and fits the performance to them.
    fn find_beat(&self, performance: &mut VgsPerformance) -> Result<TempoMap, VgsError> {
        if let Some(states) = &self.mml_states {
            let dropped_seconds = performance.drop_opening_rests();
            return Ok(written_tempo::tempo_map(&self.song.records, states, dropped_seconds));
        }

        performance.drop_tiny_intro();
        score::check_length(performance.end_seconds)?;
        let tempos = beat::estimate(&performance.onsets(), performance.loop_start_seconds, performance.end_seconds);
        gates::infer_gates(performance, &tempos);
        Ok(tempos)
    }
}
