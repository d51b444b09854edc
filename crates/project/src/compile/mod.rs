//! Turns a project into a bank.

mod console;
mod events;
mod gate;
mod records;

use indexmap::IndexSet;
use keyon_bank as bank;
use keyon_bank::{BankData, ChannelSetup, Module, Record, TICKS_PER_BEAT, Tick, limits};

use crate::{Channel, MidiPatch, Name, Place, Problem, Project, Song};
pub use console::Room;

/// A cell of a song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellAddress {
    pub position: usize,
    pub channel: usize,
    pub row: usize,
}

/// Why a song cannot be compiled.
#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    pub song: usize,
    pub spot: Option<CellAddress>,
    /// The key that it lies in, if it is in no cell.
    pub place: Option<Place>,
    pub cause: String,
}

impl std::fmt::Display for CompileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.spot.map_or(Ok(()), |spot| write!(f, "position {}, row {}: ", spot.position, spot.row))?;
        f.write_str(&self.cause)
    }
}

impl CompileError {
    pub fn problem(&self, project: &Project) -> Problem {
        let (name, song) = project.songs.get_index(self.song).expect("a fault comes from a song of its project");
        let mut place = self.place.clone().unwrap_or_else(|| Place::of("songs", name));
        if let Some(spot) = self.spot
            && let Some(entry) = &song.channels[spot.channel].order[spot.position]
        {
            place = place.key("channels").index(spot.channel).key("patterns").key(&entry.pattern).row(spot.row);
        }
        place.problem(&self.cause)
    }
}

pub struct Compiled {
    pub bank: BankData,
    /// The project's name for each of the bank's instruments.
    pub instrument_names: Vec<Name>,
    pub midi_voices: Vec<Option<MidiPatch>>,
    /// The first song's title, and then the names of its channels.
    pub track_names: Vec<String>,
}

impl From<BankData> for Compiled {
    fn from(bank: BankData) -> Self {
        Self { bank, instrument_names: Vec::new(), midi_voices: Vec::new(), track_names: Vec::new() }
    }
}

/// Compiles the songs of these indices, with just the instruments that they use.
pub fn compile(project: &Project, songs: impl IntoIterator<Item = usize>) -> Result<Compiled, Vec<CompileError>> {
    compile_within(project, songs, Room::ANY)
}

/// Every song and every sound.
pub fn compile_all(project: &Project) -> Result<Compiled, Vec<CompileError>> {
    Ok(compile(project, 0..project.songs.len())?.with_sounds(project, 0..project.sounds.len()))
}

/// Compiles one song for the `vgs` module, whichever it is written for.
pub fn compile_for_console(project: &Project, song: usize, room: Room) -> Result<Compiled, Vec<CompileError>> {
    let mut project = project.clone();
    std::sync::Arc::make_mut(&mut project.songs[song]).module = Module::Vgs;
    compile_within(&project, [song], room)
}

fn compile_within(
    project: &Project,
    songs: impl IntoIterator<Item = usize>,
    room: Room,
) -> Result<Compiled, Vec<CompileError>> {
    let mut used = IndexSet::new();
    let mut bank = BankData { equalizer: project.equalizer, ..BankData::default() };
    let mut faults = Vec::new();
    let (mut records_left, mut steps_left) = (limits::RECORDS, limits::RECORDS);
    for index in songs {
        let Some((name, song)) = project.songs.get_index(index) else { continue };
        let (mut own_instruments, is_vgs) = (IndexSet::new(), song.module == Module::Vgs);
        if is_vgs {
            let problems = console::song_problems(song, &Place::of("songs", name), room);
            faults.extend(problems.into_iter().map(|it| CompileError {
                song: index,
                spot: None,
                place: Some(it.place),
                cause: it.cause,
            }));
            if song.channels.len() > song.module.most_channels() {
                continue;
            }
        }
        // The console's records name no instruments, so the bank needs none for them.
        match compile_song(
            project,
            (name, song),
            if is_vgs { &mut own_instruments } else { &mut used },
            (records_left, &mut steps_left),
            room,
        ) {
            Ok(compiled) => {
                records_left -= compiled.records.len();
                bank.songs.push(compiled);
            }
            Err(causes) => faults.extend(causes.into_iter().map(|(spot, cause)| CompileError {
                song: index,
                spot,
                place: None,
                cause,
            })),
        }
        if steps_left == 0 {
            break;
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    bank.instruments = used.iter().map(|name| project.instruments[name].resolve(project)).collect();
    let midi_voices = used.iter().map(|name| project.instruments[name].midi).collect();
    let first = bank.songs.first().and_then(|song| project.songs.get_key_value(&Name::from_any(&song.name)));
    let track_names = first.into_iter().flat_map(|(name, song)| {
        let title = [song.title.as_str(), project.title.as_str()]
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or(name.as_str());
        [title.to_owned()].into_iter().chain(song.channels.iter().map(|channel| channel.name.to_string()))
    });
    Ok(Compiled { track_names: track_names.collect(), bank, midi_voices, instrument_names: used.into_iter().collect() })
}

impl Compiled {
    pub fn with_sounds(mut self, project: &Project, sounds: std::ops::Range<usize>) -> Self {
        self.bank.sounds = project.sounds[sounds].iter().map(|(name, it)| it.resolve(name.as_str(), project)).collect();
        if !self.bank.sounds.is_empty() {
            self.bank.sound_bus = project.sound_bus;
        }
        self
    }
}

type Causes = Vec<(Option<CellAddress>, String)>;

fn too_many_records() -> Causes {
    vec![(None, format!("the songs come to more than the limit of {} records", limits::RECORDS))]
}

fn compile_song(
    project: &Project,
    (name, song): (&Name, &Song),
    used: &mut IndexSet<Name>,
    (most_records, steps_left): (usize, &mut usize),
    room: Room,
) -> Result<bank::Song, Causes> {
    let cues: IndexSet<_> = song.positions.iter().flat_map(|position| position.cues.values()).collect();
    let layers: IndexSet<_> = song.channels.iter().filter_map(|channel| channel.layer.as_ref()).collect();
    let mut events = events::collect(project, song, &cues, used, steps_left)?;
    let mut compiled = bank::Song {
        name: name.to_string(),
        module: song.module,
        gain_db: song.gain_db,
        echo: song.echo,
        reverb: song.reverb,
        channels: song.channels.iter().map(|channel| setup(song, channel, &layers)).collect(),
        sections: Vec::new(),
        layers: layers.iter().map(ToString::to_string).collect(),
        cues: cues.iter().map(ToString::to_string).collect(),
        records: Vec::new(),
    };
    let mut sources;
    (compiled.records, sources) = records::assemble(&mut events);
    let gates: Vec<_> = used.iter().map(|name| project.instruments[name].gate_percent).collect();
    let key_offs = gate::follow_notes(&compiled, &events, &sources, &gates)?;
    if !key_offs.is_empty() {
        events.extend(key_offs);
        (compiled.records, sources) = records::assemble(&mut events);
    }
    if song.module == Module::Vgs {
        compiled.records = console::translate(&compiled, (&events, &sources), (project, used), song.master, room)?;
    }
    compiled.sections = sections(song, &compiled.records);
    if compiled.records.len() > most_records { Err(too_many_records()) } else { Ok(compiled) }
}

/// Each has the label at its position's tick.
fn sections(song: &Song, records: &[Record]) -> Vec<bank::Section> {
    let starts = song.position_ticks().into_iter().zip(&song.positions);
    let mut starts = starts.filter_map(|(tick, position)| Some((tick, position.section.as_ref()?))).peekable();
    let (mut sections, mut now) = (Vec::new(), 0);
    for (label, &record) in (0..).zip(records) {
        now += record.waited_ticks();
        let start = starts.next_if(|&(tick, _)| record == Record::Label && tick == now);
        sections.extend(start.map(|(_, section)| bank::Section { name: section.name.to_string(), label }));
    }
    sections
}

fn setup(song: &Song, channel: &Channel, layers: &IndexSet<&Name>) -> ChannelSetup {
    let follow = channel.follow.as_ref().and_then(|follow| {
        Some(bank::Follow {
            leader: song.channel_index(&follow.leader)? as u8,
            delay_ticks: (f64::from(follow.delay_rows) * f64::from(TICKS_PER_BEAT) / song.rows_per_beat as f64).round()
                as u32,
            volume: follow.volume,
            detune_cents: follow.detune_cents,
        })
    });
    let layer = channel.layer.as_ref().and_then(|layer| layers.get_index_of(&layer)).map(|index| index as u8);
    ChannelSetup { layer, strip: channel.strip, follow }
}

/// Something that happens at a tick. At one tick they come in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Deed {
    /// The tempo of a position that a jump enters past its start.
    ArrivalClock {
        milli_bpm: u32,
    },
    /// To the label at this tick.
    Jump(Tick),
    End,
    Label,
    Clock {
        milli_bpm: u32,
    },
    Bar {
        beats: u8,
    },
    Master(u8),
    /// An index into the song's names of cues.
    Cue(u16),
    Channel(bank::Action),
}

/// It is small, as a long song has a great many.
#[derive(Clone, Copy, Debug)]
struct Event {
    tick: Tick,
    deed: Deed,
    position: u16,
    row: u16,
    /// For a channel's deed this also says which channel.
    channel: u8,
    /// Among those of its tick.
    rank: u8,
}

impl Event {
    fn new(tick: Tick, deed: Deed, CellAddress { position, channel, row }: CellAddress) -> Self {
        let rank = match deed {
            Deed::ArrivalClock { .. } => 0,
            Deed::Jump(_) | Deed::End => 1,
            Deed::Label => 2,
            Deed::Clock { .. } => 3,
            Deed::Bar { .. } | Deed::Master(_) | Deed::Cue(_) => 4,
            Deed::Channel(_) => 5 + channel as u8,
        };
        Self { tick, deed, position: position as u16, row: row as u16, channel: channel as u8, rank }
    }

    fn spot(&self) -> CellAddress {
        CellAddress { position: self.position.into(), channel: self.channel.into(), row: self.row.into() }
    }

    fn order(&self) -> (Tick, u8) {
        (self.tick, self.rank)
    }
}
