//! Decides, in playing order, what a note column inherits from the first, and which zone of a kit plays each note.

use indexmap::IndexSet;
use keyon_bank::{Action, Setting};

use super::error::{CompileError, CompileErrorKind};
use super::event::{SongEvent, SongEventKind, playing_order, sort_events};
use super::source::SourceSong;
use crate::name::Name;
use crate::note::Key;

/// What one event becomes: nothing, itself or another, or the choice of an instrument and then a note.
type Replacement = [Option<SongEvent>; 2];

/// Drops what is not inherited, and replaces kits by their instruments, which are added to `instruments_used`.
///
/// Returns a warning for each note that is in no zone of its kit.
pub fn resolve(
    source: SourceSong<'_>,
    events: &mut Vec<SongEvent>,
    instruments_used: &mut IndexSet<Name>,
) -> Vec<CompileError> {
    if !events.iter().any(|event| event.is_inherited || matches!(event.kind, SongEventKind::Kit(_))) {
        return Vec::new();
    }
    sort_events(events);

    let columns = vec![ColumnState::default(); source.song.columns().len()];
    let mut voicing = Voicing { source, instruments_used, columns, warnings: Vec::new() };
    let mut replacements = vec![Replacement::default(); events.len()];
    for index in playing_order(events) {
        replacements[index] = voicing.replace(events[index]);
    }
    *events = replacements.into_iter().flatten().flatten().collect();
    voicing.warnings
}

#[derive(Clone, Copy, Default)]
struct ColumnState {
    has_own_instrument: bool,
    has_own_volume: bool,
    /// The kit that plays its notes, as an index into the project's instruments.
    kit: Option<usize>,
    /// Whether its last note was in no zone, and so is not to be retriggered.
    is_silent: bool,
}

struct Voicing<'a> {
    source: SourceSong<'a>,
    instruments_used: &'a mut IndexSet<Name>,
    /// The state of each of the engine's channels.
    columns: Vec<ColumnState>,
    warnings: Vec<CompileError>,
}

impl Voicing<'_> {
    fn replace(&mut self, event: SongEvent) -> Replacement {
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
                    return self.play_zone(event, kit, key);
                }
                true
            }
            SongEventKind::Channel(Action::Retrigger) => !column.is_silent,
            _ => true,
        };
        [is_kept.then_some(event), None]
    }

    fn play_zone(&mut self, event: SongEvent, kit: usize, key: Key) -> Replacement {
        let names = self.source.project.instruments.keys();
        let Some((instrument, note)) = self.source.project.sounding(kit, key) else {
            self.columns[usize::from(event.channel)].is_silent = true;
            let cause = CompileErrorKind::KeyInNoZone { key, kit: names[kit].clone() };
            self.warnings.push(self.source.cell_error(event.address(), cause));
            // Like any note, it ends the one before.
            return [Some(event.with_action(Action::Cut)), None];
        };

        let (index, _) = self.instruments_used.insert_full(names[instrument].clone());
        let choice = Action::Set { setting: Setting::Instrument, value: index as i16 };
        [Some(event.with_action(choice)), Some(event.with_action(Action::KeyOn { key: note.midi() }))]
    }
}

impl ColumnState {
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
