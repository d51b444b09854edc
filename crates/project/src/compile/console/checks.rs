//! Checks a song's settings and instruments against what the console and its files can hold.

use keyon_bank::{Module, Strip};

use crate::compile::error::{CompileError, CompileErrorKind, ErrorLocation};
use crate::compile::source::SourceSong;
use crate::console::ConsoleVoice;
use crate::name::Name;
use crate::problem::Place;
use crate::project::Project;

/// The largest values that one kind of the console's song files holds.
#[derive(Clone, Copy)]
pub struct ConsoleLimits {
    /// The longest attack, release or pitch-down.
    most_samples: u32,
    most_master: usize,
}

impl ConsoleLimits {
    /// For a bank or a Classic file, which hold any value.
    pub const ANY: Self = Self { most_samples: u32::MAX, most_master: usize::MAX };
    /// For a V file.
    pub const V: Self = Self { most_samples: u16::MAX as u32, most_master: u8::MAX as usize };
}

/// The errors of a song for the console that lie in no cell.
pub fn check_settings(source: SourceSong<'_>, limits: ConsoleLimits) -> Vec<CompileError> {
    let song = source.song;
    let place = Place::of("songs", source.name);
    let channels = place.key("channels");
    let mut errors = Vec::new();
    let mut report = |place, cause| errors.push(source.error(ErrorLocation::Key(place), cause));

    if song.gain_db != 0.0 {
        report(place.key("gain"), CompileErrorKind::GainOnConsole);
    }
    if song.master > limits.most_master {
        report(place.key("master"), CompileErrorKind::MasterBeyondContainer { most: limits.most_master });
    }
    let most_channels = Module::Vgs.most_channels();
    if song.channels.len() > most_channels {
        report(channels.index(most_channels), CompileErrorKind::TooManyChannelsForConsole(song.channels.len()));
    }

    for (index, channel) in song.channels.iter().enumerate() {
        if channel.strip != Strip::default() {
            report(channels.index(index).key("mix"), CompileErrorKind::MixOnConsole(channel.name.clone()));
        }
        if channel.follow.is_some() {
            report(channels.index(index).key("follow"), CompileErrorKind::FollowerOnConsole(channel.name.clone()));
        }
    }
    errors
}

/// The project's instrument of this name in the console's terms, if it is within the limits.
pub fn console_voice(project: &Project, name: &Name, limits: ConsoleLimits) -> Result<ConsoleVoice, CompileErrorKind> {
    let voice = project.instruments[name]
        .console_voice()
        .map_err(|features| CompileErrorKind::InstrumentBeyondConsole { instrument: name.clone(), features })?;

    for (time, samples) in [("attack", voice.attack), ("release", voice.release), ("pitch-down", voice.pitch_down)] {
        if samples > limits.most_samples {
            return Err(CompileErrorKind::TimeBeyondContainer { instrument: name.clone(), time });
        }
    }
    Ok(voice)
}
