//! Follows a song's blocks in playing order, to settle all that depends on what was played before.

mod crossing;
mod gate;
mod note;
mod pace;
mod voicing;

use std::sync::Arc;

use super::block::{self, Block};
use super::collect::ReadPosition;
use super::error::{CompileError, CompileErrorKind};
use super::event::SongEvent;
use super::source::SourceSong;
use crossing::Crossing;
use gate::{GateFindings, Gates};
use pace::Pace;
use voicing::{Voicing, VoicingFindings};

/// What is known at one place in playing order.
#[derive(Clone, PartialEq)]
struct PlayState {
    voicing: Voicing,
    pace: Pace,
    gates: Gates,
}

/// One block as it is first played. It depends only on its position's events and on the state before it.
pub struct PlayedBlock {
    position: Arc<ReadPosition>,
    before: PlayState,
    after: PlayState,
    /// Its events, in order. Each can become a record.
    pub events: Vec<SongEvent>,
    /// The key-offs of the gated notes that start and end in it.
    pub key_offs: Vec<SongEvent>,
    /// The key-offs of those that end in it, where they are due in an earlier block.
    earlier_key_offs: Vec<SongEvent>,
    voicing: VoicingFindings,
    errors: Vec<CompileError>,
}

/// A song after this step. The first two lists have an entry for each block.
pub struct Performance {
    pub played: Vec<Arc<PlayedBlock>>,
    /// The key-offs that are due in a block, of notes that last beyond it or come from beyond a jump.
    pub long_key_offs: Vec<Vec<SongEvent>>,
    /// The instruments that kits play, in order, by their indices in the project.
    pub zone_instruments: Vec<usize>,
    pub warnings: Vec<CompileError>,
}

/// Plays a song that has `column_count` note columns. `earlier` is empty, or from a version with the same blocks.
pub fn play(
    source: SourceSong<'_>,
    column_count: usize,
    positions: &[Arc<ReadPosition>],
    blocks: &[Block],
    earlier: &[Arc<PlayedBlock>],
) -> Result<Performance, Vec<CompileError>> {
    let mut state =
        PlayState { voicing: Voicing::new(column_count), pace: Pace::default(), gates: Gates::new(column_count) };
    let mut played = vec![None; blocks.len()];
    let mut crossings = Vec::new();
    let mut findings = VoicingFindings::default();
    let mut errors = Vec::new();

    let order = block::playing_order(blocks);
    for (step, &index) in order.iter().enumerate() {
        let block = &blocks[index];
        let position = &positions[block.position.index()];
        let known = earlier.get(index).filter(|known| Arc::ptr_eq(&known.position, position) && known.before == state);
        let this = known.cloned().unwrap_or_else(|| Arc::new(PlayedBlock::new(source, block, position, state)));
        state = this.after.clone();
        findings.extend(&this.voicing);
        errors.extend_from_slice(&this.errors);
        played[index] = Some(this);

        // A note that sounds across a jump, or into a block that was played before, is followed by itself.
        let next = block::next_block(blocks, index);
        let is_followed = next == order.get(step + 1).copied();
        if let Some(next_block) = next.filter(|_| block.exit.is_some() || !is_followed) {
            crossings.extend(state.gates.take_notes().map(|note| Crossing { note, tick: block.ticks.end, next_block }));
        }
        if !is_followed {
            state.gates.forget_held_notes();
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    let played: Vec<_> = played.into_iter().flatten().collect();
    let long_key_offs = long_key_offs(blocks, &played, &crossings);
    Ok(Performance { played, long_key_offs, zone_instruments: findings.zone_instruments, warnings: findings.warnings })
}

impl PlayedBlock {
    fn new(source: SourceSong<'_>, block: &Block, position: &Arc<ReadPosition>, before: PlayState) -> Self {
        let mut state = before.clone();
        let mut voicing = VoicingFindings::default();
        let mut gated = GateFindings::default();

        let written = block.events(&position.events);
        let mut events = Vec::with_capacity(written.size_hint().0);
        for written in written {
            for mut event in state.voicing.replace(source, written, &mut voicing).into_iter().flatten() {
                state.pace.resolve(&mut event.kind);
                state.gates.apply(source.project, &event, &mut gated);
                events.push(event);
            }
        }

        let (key_offs, earlier_key_offs) = gated.key_offs.iter().partition(|key_off| key_off.tick >= block.ticks.start);
        let error_at = |&address| source.cell_error(address, CompileErrorKind::NoteBeforeInstrument);
        let errors = gated.notes_without_instrument.iter().map(error_at).collect();
        let position = Arc::clone(position);
        Self { position, before, after: state, events, key_offs, earlier_key_offs, voicing, errors }
    }
}

fn long_key_offs(blocks: &[Block], played: &[Arc<PlayedBlock>], crossings: &[Crossing]) -> Vec<Vec<SongEvent>> {
    let mut by_block = vec![Vec::new(); blocks.len()];
    for &key_off in played.iter().flat_map(|block| &block.earlier_key_offs) {
        by_block[block::block_at(blocks, key_off.tick)].push(key_off);
    }
    for key_off in crossing::key_offs(blocks, played, &by_block, crossings) {
        by_block[block::block_at(blocks, key_off.tick)].push(key_off);
    }
    by_block
}
