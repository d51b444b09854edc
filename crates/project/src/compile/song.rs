//! Takes one song through the steps of the compiler.

use indexmap::IndexSet;
use keyon_bank::{self as bank, ChannelSetup, Module, TICKS_PER_BEAT, limits};

use super::block::{self, Block};
use super::collect::{ReadSong, collect};
use super::compiled::Compiled;
use super::console::{self, ConsoleLimits};
use super::error::CompileError;
use super::parts::{Layout, SongParts};
use super::play::play;
use super::records;
use super::source::SourceSong;
use crate::channel::Follow;
use crate::grid::ColumnAddress;
use crate::name::Name;
use crate::project::Project;
use crate::song::Song;

/// Compiles songs one after another, and keeps what the songs of one bank share.
pub struct SongCompiler<'a> {
    project: &'a Project,
    console_limits: ConsoleLimits,
    instruments: InstrumentNumbers,
    records_left: usize,
    /// How many more cells may be read or events made. A cell may make no event, and still takes time.
    work_left: usize,
    songs: Vec<bank::Song>,
    errors: Vec<CompileError>,
    warnings: Vec<CompileError>,
}

/// The instruments that records refer to, numbered in the order of their first use.
struct InstrumentNumbers {
    names: Vec<Name>,
    /// The number of each of the project's instruments, once it has one.
    numbers: Vec<Option<i16>>,
}

impl InstrumentNumbers {
    fn new(project: &Project) -> Self {
        Self { names: Vec::new(), numbers: vec![None; project.instruments.len()] }
    }

    fn add(&mut self, project: &Project, index: usize) {
        if self.numbers[index].is_none() {
            self.numbers[index] = Some(self.names.len() as i16);
            self.names.push(project.instruments.keys()[index].clone());
        }
    }
}

impl<'a> SongCompiler<'a> {
    pub fn new(project: &'a Project, console_limits: ConsoleLimits) -> Self {
        Self {
            project,
            console_limits,
            instruments: InstrumentNumbers::new(project),
            records_left: limits::RECORDS,
            work_left: limits::RECORDS,
            songs: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Whether the songs so far took all the work that is allowed.
    pub fn is_exhausted(&self) -> bool {
        self.work_left == 0
    }

    pub fn finish(self) -> Result<Compiled, Vec<CompileError>> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        Ok(Compiled { warnings: self.warnings, ..Compiled::of_songs(self.project, self.songs, self.instruments.names) })
    }

    /// Adds a song, or its errors. It takes what still holds from the parts of an `earlier` version.
    pub fn add(&mut self, source: SourceSong<'_>, earlier: &SongParts) -> Option<SongParts> {
        if source.song.module == Module::Vgs {
            self.errors.extend(console::check_settings(source, self.console_limits));
            if source.song.channels.len() > Module::Vgs.most_channels() {
                return None;
            }
        }
        self.compile(source, earlier).map_err(|errors| self.errors.extend(errors)).ok()
    }

    fn compile(&mut self, source: SourceSong<'_>, earlier: &SongParts) -> Result<SongParts, Vec<CompileError>> {
        let layout = Layout::of(source);
        let nothing = SongParts::default();
        let earlier = if layout == earlier.layout { earlier } else { &nothing };
        let columns = &layout.columns;

        let cue_names: IndexSet<&Name> = source.song.cue_names().collect();
        let known_positions = earlier.positions_unchanged_in(source.song);
        let ReadSong { positions, blocks } =
            collect(source, columns, &cue_names, &known_positions, &mut self.work_left)?;

        let earlier = if blocks == earlier.blocks { earlier } else { &nothing };
        let performance = play(source, columns.len(), &positions, &blocks, &earlier.played)?;
        self.warnings.extend(performance.warnings);

        let is_for_console = source.song.module == Module::Vgs;
        // The console's records name no instruments, so the bank needs none for them.
        let mut console_instruments = InstrumentNumbers::new(self.project);
        let instruments = if is_for_console { &mut console_instruments } else { &mut self.instruments };
        for &index in positions.iter().flat_map(|position| &position.instruments).chain(&performance.zone_instruments) {
            instruments.add(self.project, index);
        }

        let earlier = if instruments.numbers == earlier.instrument_numbers { earlier } else { &nothing };
        let played = performance.played;
        let numbers = &instruments.numbers;
        let assembled =
            records::assemble(columns.len(), &played, performance.long_key_offs, numbers, &earlier.assembled);
        let (records, labels) = records::join(&blocks, &assembled);

        let sections = sections(source.song, &blocks, &labels);
        let mut compiled = bank::Song { records, sections, ..without_records(source, columns, &cue_names) };
        if is_for_console {
            console::translate(source, &mut compiled, &assembled, &instruments.names, self.console_limits)?;
        }
        self.records_left =
            self.records_left.checked_sub(compiled.records.len()).ok_or_else(|| vec![source.too_many_records()])?;
        self.songs.push(compiled);

        let channels = source.song.channels.clone();
        Ok(SongParts { layout, channels, positions, blocks, played, instrument_numbers: numbers.clone(), assembled })
    }
}

/// All of a compiled song but its records, and the sections that point into them.
fn without_records(source: SourceSong<'_>, columns: &[ColumnAddress], cue_names: &IndexSet<&Name>) -> bank::Song {
    let song = source.song;
    let layers: IndexSet<&Name> = song.channels.iter().filter_map(|channel| channel.layer.as_ref()).collect();
    bank::Song {
        name: source.name.to_string(),
        module: song.module,
        gain_db: song.gain_db,
        echo: song.echo,
        reverb: song.reverb,
        channels: columns.iter().map(|&address| channel_setup(song, address, columns, &layers)).collect(),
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

/// The song's sections. `labels` has the index of each block's label.
fn sections(song: &Song, blocks: &[Block], labels: &[u32]) -> Vec<bank::Section> {
    let position_ticks = song.position_ticks();
    let mut sections = Vec::new();
    for (position, section) in song.sections() {
        let label = labels[block::block_at(blocks, position_ticks[position])];
        sections.push(bank::Section { name: section.name.to_string(), label });
    }
    sections
}
