//! Decides, in playing order, what a note column inherits from the first, and which zone of a kit plays each note.

use keyon_bank::{Action, Setting};

use crate::compile::error::{CompileError, CompileErrorKind};
use crate::compile::event::{SongEvent, SongEventKind};
use crate::compile::source::SourceSong;
use crate::note::Key;

/// What one event becomes: nothing, itself or another, or the choice of an instrument and then a note.
type Replacement = [Option<SongEvent>; 2];

/// What is learned on the way, besides the events.
#[derive(Default)]
pub struct VoicingFindings {
    /// The instruments that kits play, in order, by their indices in the project.
    pub zone_instruments: Vec<usize>,
    /// A warning for each note that is in no zone of its kit.
    pub warnings: Vec<CompileError>,
}

impl VoicingFindings {
    pub fn extend(&mut self, later: &Self) {
        self.zone_instruments.extend(&later.zone_instruments);
        self.warnings.extend_from_slice(&later.warnings);
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct ColumnState {
    has_own_instrument: bool,
    has_own_volume: bool,
    /// The kit that plays its notes, as an index into the project's instruments.
    kit: Option<usize>,
    /// Whether its last note was in no zone, and so is not to be retriggered.
    is_silent: bool,
}

#[derive(Clone, PartialEq)]
pub struct Voicing {
    /// The state of each of the engine's channels.
    columns: Vec<ColumnState>,
}

impl Voicing {
    pub fn new(column_count: usize) -> Self {
        Self { columns: vec![ColumnState::default(); column_count] }
    }

    /// Drops what is not inherited, and replaces kits by their instruments.
    pub fn replace(&mut self, source: SourceSong<'_>, event: SongEvent, findings: &mut VoicingFindings) -> Replacement {
        let column = &mut self.columns[usize::from(event.channel)];
        let is_kept = match event.kind {
            SongEventKind::Kit(index) => {
                column.choose_instrument(&event, Some(index.into()));
                false
            }
            SongEventKind::Channel(Action::Set { setting: Setting::Instrument, .. }) => {
                column.choose_instrument(&event, None)
            }
            SongEventKind::Channel(Action::Set { setting: Setting::Volume, .. }) => {
                takes_effect(&event, &mut column.has_own_volume)
            }
            SongEventKind::Channel(Action::KeyOn { key }) => {
                column.is_silent = false;
                if let (Some(kit), Some(key)) = (column.kit, Key::from_midi(key.into())) {
                    return column.play_zone(source, event, kit, key, findings);
                }
                true
            }
            SongEventKind::Channel(Action::Retrigger) => !column.is_silent,
            _ => true,
        };
        [is_kept.then_some(event), None]
    }
}

impl ColumnState {
    fn play_zone(
        &mut self,
        source: SourceSong<'_>,
        event: SongEvent,
        kit: usize,
        key: Key,
        findings: &mut VoicingFindings,
    ) -> Replacement {
        let Some((instrument, note)) = source.project.sounding(kit, key) else {
            self.is_silent = true;
            let cause = CompileErrorKind::KeyInNoZone { key, kit: source.project.instruments.keys()[kit].clone() };
            findings.warnings.push(source.cell_error(event.address(), cause));
            // Like any note, it ends the one before.
            return [Some(event.with_action(Action::Cut)), None];
        };

        if !findings.zone_instruments.contains(&instrument) {
            findings.zone_instruments.push(instrument);
        }
        let choice = Action::Set { setting: Setting::Instrument, value: instrument as i16 };
        [Some(event.with_action(choice)), Some(event.with_action(Action::KeyOn { key: note.midi() }))]
    }

    /// Follows the choice of a kit, or of another instrument. Returns whether it takes effect.
    fn choose_instrument(&mut self, event: &SongEvent, kit: Option<usize>) -> bool {
        let is_chosen = takes_effect(event, &mut self.has_own_instrument);
        if is_chosen {
            self.kit = kit;
        }
        is_chosen
    }
}

/// A column's own value always counts, and an inherited one until there has been such a one.
fn takes_effect(event: &SongEvent, has_own: &mut bool) -> bool {
    *has_own |= !event.is_inherited;
    !event.is_inherited || !*has_own
}
