//! Takes one song through the steps of the compiler.

use indexmap::IndexSet;
use keyon_bank::{self as bank, ChannelSetup, Module, Record, TICKS_PER_BEAT, Tick, limits};

use super::collect::collect_events;
use super::console::{self, ConsoleLimits};
use super::error::CompileError;
use super::gate::gate_key_offs;
use super::records::assemble;
use super::source::SourceSong;
use super::{pace, voicing};
use crate::channel::Follow;
use crate::grid::ColumnAddress;
use crate::name::Name;
use crate::song::Song;

/// Compiles songs one after another, and keeps what the songs of one bank share.
pub struct SongCompiler {
    console_limits: ConsoleLimits,
    /// The instruments that the records refer to, by their indices in the bank.
    instruments_used: IndexSet<Name>,
    records_left: usize,
    /// How many more cells may be read or events made. A cell may make no event, and still takes time.
    work_left: usize,
    pub warnings: Vec<CompileError>,
}

impl SongCompiler {
    pub fn new(console_limits: ConsoleLimits) -> Self {
        Self {
            console_limits,
            instruments_used: IndexSet::new(),
            records_left: limits::RECORDS,
            work_left: limits::RECORDS,
            warnings: Vec::new(),
        }
    }

    /// Whether the songs so far took all the work that is allowed.
    pub fn is_exhausted(&self) -> bool {
        self.work_left == 0
    }

    pub fn into_instruments_used(self) -> Vec<Name> {
        self.instruments_used.into_iter().collect()
    }

    pub fn compile(&mut self, source: SourceSong<'_>) -> Result<bank::Song, Vec<CompileError>> {
        let is_for_console = source.song.module == Module::Vgs;
        // The console's records name no instruments, so the bank needs none for them.
        let mut console_instruments = IndexSet::new();
        let instruments = if is_for_console { &mut console_instruments } else { &mut self.instruments_used };

        let cue_names: IndexSet<&Name> = source.song.cue_names().collect();
        let mut events = collect_events(source, &cue_names, instruments, &mut self.work_left)?;
        self.warnings.extend(voicing::resolve(source, &mut events, instruments));
        pace::resolve(&mut events);

        let mut compiled = without_records(source, &cue_names);
        let mut origins = assemble(&mut events, &mut compiled.records);

        let key_offs = gate_key_offs(source, &compiled, &origins, instruments)?;
        if !key_offs.is_empty() {
            events.extend(key_offs);
            origins = assemble(&mut events, &mut compiled.records);
        }

        if is_for_console {
            compiled.records = console::translate(source, &compiled, &origins, instruments, self.console_limits)?;
        }
        compiled.sections = sections(source.song, &compiled.records);

        if compiled.records.len() > self.records_left {
            return Err(vec![source.too_many_records()]);
        }
        self.records_left -= compiled.records.len();
        Ok(compiled)
    }
}

/// All of a compiled song but its records, and the sections that point into them.
fn without_records(source: SourceSong<'_>, cue_names: &IndexSet<&Name>) -> bank::Song {
    let song = source.song;
    let columns = song.columns();
    let layers: IndexSet<&Name> = song.channels.iter().filter_map(|channel| channel.layer.as_ref()).collect();
    bank::Song {
        name: source.name.to_string(),
        module: song.module,
        gain_db: song.gain_db,
        echo: song.echo,
        reverb: song.reverb,
        channels: columns.iter().map(|&address| channel_setup(song, address, &columns, &layers)).collect(),
        sections: Vec::new(),
        layers: layers.iter().map(ToString::to_string).collect(),
        cues: cue_names.iter().map(ToString::to_string).collect(),
        records: Vec::new(),
    }
}

/// The engine's channel for the note column at `address`, which is one of the song's `columns`.
fn channel_setup(
    song: &Song,
    address: ColumnAddress,
    columns: &[ColumnAddress],
    layers: &IndexSet<&Name>,
) -> ChannelSetup {
    let channel = &song.channels[address.channel];
    let layer = channel.layer.as_ref().and_then(|layer| layers.get_index_of(&layer));
    let follow = channel.follow.as_ref().and_then(|follow| {
        let followed = ColumnAddress { channel: song.channel_index(&follow.leader)?, ..address };
        let leader = columns.iter().position(|&column| column == followed)?;
        Some(compile_follow(song, follow, leader as u8))
    });
    let owner = (address.column > 0).then_some(address.channel as u8);
    ChannelSetup { layer: layer.map(|index| index as u8), strip: channel.strip, follow, owner }
}

fn compile_follow(song: &Song, follow: &Follow, leader: u8) -> bank::Follow {
    let delay_ticks = f64::from(follow.delay_rows) * f64::from(TICKS_PER_BEAT) / song.rows_per_beat as f64;
    bank::Follow {
        leader,
        delay_ticks: delay_ticks.round() as u32,
        volume: follow.volume,
        detune_cents: follow.detune_cents,
    }
}

/// Finds the label of each section, which is the one at its position's tick.
fn sections(song: &Song, records: &[Record]) -> Vec<bank::Section> {
    let position_ticks = song.position_ticks();
    let mut upcoming = song.sections().peekable();
    let mut sections = Vec::new();
    let mut now = Tick::ZERO;

    for (index, &record) in records.iter().enumerate() {
        let Some(&(position, section)) = upcoming.peek() else { break };
        now += record.waited_ticks();
        if record == Record::Label && now == position_ticks[position] {
            sections.push(bank::Section { name: section.name.to_string(), label: index as u32 });
            upcoming.next();
        }
    }
    sections
}
