//! From the file's keys to a valid project.

use std::collections::HashMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use indexmap::IndexMap;
use keyon_bank as bank;
use keyon_bank::{Field, Filter, GAIN, MacroTarget, Sample, Tone, limits};

use super::pattern_text;
use super::schema::*;
use super::values::{Number, Whole, is_default};
use crate::{
    BuildSettings, Channel, Entry, Follow, Instrument, Key, MidiPatch, Name, Pattern, Place, PositionSettings, Problem,
    Project, Section, Song, macro_text,
};

pub fn number(written: Option<Number>, field: Field) -> f32 {
    written.map_or(field.default, Number::get)
}

fn count(written: Option<Whole<usize>>, field: Field) -> usize {
    written.map_or(field.default as usize, |whole| whole.0)
}

/// Gives a reference the spelling of what it refers to.
pub struct Spellings(HashMap<String, Name>);

impl Spellings {
    fn of(names: impl Iterator<Item = Name>) -> Self {
        Self(names.map(|name| (name.folded(), name)).collect())
    }

    pub fn correct(&self, name: &Name) -> Name {
        self.0.get(&name.folded()).unwrap_or(name).clone()
    }
}

pub fn project(file: ProjectFile) -> Result<Project, Vec<Problem>> {
    let patterns = file.songs.values().flat_map(|song| &song.channels).flat_map(|channel| channel.patterns.values());
    if patterns.flat_map(|text| text.lines()).nth(limits::RECORDS).is_some() {
        let cause = format!("the patterns have more than the limit of {} lines", limits::RECORDS);
        return Err(vec![Place::default().key("songs").problem(cause)]);
    }
    let mut problems = Vec::new();
    let mut project =
        Project { title: file.title, equalizer: file.equalizer.0, sound_bus: file.sound_bus.0, ..Project::default() };
    let (BuildFile { folder, formats, rate }, usual) = (file.build, BuildSettings::default());
    let (folder, formats) = (folder.unwrap_or(usual.folder), formats.unwrap_or(usual.formats));
    project.build = BuildSettings { folder, formats, rate_hz: count(rate, BuildSettings::RATE) };
    for (name, wave) in file.waves {
        project.waves.insert(name, wave.steps.iter().map(|step| step.0).collect());
    }
    for (name, file) in file.samples {
        match sample(file, &Place::of("samples", &name)) {
            Ok(sample) => _ = project.samples.insert(name, Arc::new(sample)),
            Err(problem) => return Err(vec![problem]),
        }
    }
    let waves = Spellings::of(project.wave_names());
    for (name, file) in file.sounds {
        let sound = file.read(&waves, &Place::of("sounds", &name), &mut problems);
        project.sounds.insert(name, Arc::new(sound));
    }
    let sounds = Spellings::of(project.sounds.keys().cloned());
    for (name, mut file) in file.instruments {
        file.sound = file.sound.map(|sound| sounds.correct(&sound));
        let instrument = instrument(file, &waves, &Place::of("instruments", &name), &mut problems);
        project.instruments.insert(name, Arc::new(instrument));
    }
    let instruments = Spellings::of(project.instruments.keys().cloned());
    for (name, file) in file.songs {
        let song = song(file, &instruments, &Place::of("songs", &name), &mut problems);
        project.songs.insert(name, Arc::new(song));
    }
    problems.extend(project.problems());
    if problems.is_empty() { Ok(project) } else { Err(problems) }
}

fn sample(file: SampleFile, place: &Place) -> Result<Sample, Problem> {
    let root: Key = file.root.parse().map_err(|cause| place.key("root").problem(cause))?;
    let bytes = BASE64_STANDARD
        .decode(file.data.split_ascii_whitespace().collect::<String>())
        .map_err(|error| place.key("data").problem(format!("the sample's data is not Base64: {error}")))?;
    let (frames, []) = bytes.as_chunks() else {
        return Err(place.key("data").problem("the sample's data ends in the middle of a 16-bit frame"));
    };
    Ok(Sample {
        frames: frames.iter().copied().map(i16::from_le_bytes).collect(),
        rate_hz: file.rate.0,
        root_key: root.midi(),
        loop_frames: file.r#loop.map(|[start, end]| start.0..end.0),
    })
}

/// All but the cutoff, which in a sound is a curve.
pub fn filter<Cutoff>(file: &FilterFile<Cutoff>, place: &Place, problems: &mut Vec<Problem>) -> Filter {
    let poles = file.poles.map_or(2, |poles| poles.0);
    if !matches!(poles, 1 | 2) {
        problems.push(place.key("filter").key("poles").problem(format!("poles must be 1 or 2, not {poles}")));
    }
    let resonance = number(file.resonance, Filter::RESONANCE);
    Filter { mode: file.mode, resonance, one_pole: poles == 1, ..Filter::default() }
}

fn instrument(file: InstrumentFile, waves: &Spellings, place: &Place, problems: &mut Vec<Problem>) -> Instrument {
    let mut macros: [_; MacroTarget::ALL.len()] = Default::default();
    for (key, text) in &file.macros {
        let keys = MacroTarget::ALL.map(|target| target.field().key);
        let index = keys.iter().position(|known| known == key);
        let index = index.ok_or_else(|| format!("unknown macro `{key}`, expected one of {}", keys.join(", ")));
        match index.and_then(|index| Ok((index, macro_text::parse(text, MacroTarget::ALL[index])?))) {
            Ok((index, parsed)) => macros[index] = parsed,
            Err(cause) => problems.push(place.key("macros").key(key).problem(cause)),
        }
    }
    let written = file.filter.as_ref();
    let filter = written.map(|it| Filter { cutoff_hz: it.cutoff.get(), ..filter(it, place, problems) });
    let has_own_tone = file.wave.is_some()
        || file.duty.is_some()
        || file.pitch_down.is_some()
        || filter.is_some()
        || !file.macros.is_empty()
        || !file.more_waves.is_empty()
        || !is_default(&(file.envelope, file.filter_envelope, file.vibrato));
    match &file.sound {
        Some(_) if has_own_tone => problems.push(
            place
                .key("sound")
                .problem("an instrument that plays a sound has only `gain`, `transpose` and `gate` besides"),
        ),
        None if file.wave.is_none() => problems.push(place.problem("an instrument needs a `wave` or a `sound`")),
        _ => {}
    }
    if file.midi_program.is_some() && file.midi_drum.is_some() {
        problems.push(place.key("midi_drum").problem("an instrument has a `midi_program` or a `midi_drum`, not both"));
    }
    let first_wave = file.wave.unwrap_or_else(|| Instrument::default().voice.generators.remove(0));
    Instrument {
        sound: file.sound,
        voice: keyon_bank::Voice {
            generators: [&first_wave].into_iter().chain(&file.more_waves).map(|wave| waves.correct(wave)).collect(),
            tone: Tone {
                gain_db: number(file.gain, Tone::GAIN),
                duty_percent: number(file.duty, Tone::DUTY),
                transpose_semitones: number(file.transpose, Tone::TRANSPOSE),
            },
            envelope: file.envelope.0,
            filter,
            filter_envelope: file.filter_envelope.0,
            vibrato: file.vibrato.0,
            macros,
            ..keyon_bank::Voice::new(first_wave.clone())
        },
        gate_percent: number(file.gate, Instrument::GATE),
        pitch_down_seconds: number(file.pitch_down, Instrument::PITCH_DOWN),
        midi: file.midi_drum.map(|key| MidiPatch::Drum(key.0)).or(file.midi_program.map(|it| MidiPatch::Program(it.0))),
    }
}

fn position(file: &PositionFile, place: &Place, problems: &mut Vec<Problem>) -> PositionSettings {
    if file.repeat && file.section.is_none() {
        problems.push(place.key("repeat").problem("`repeat` needs a `section` beside it"));
    }
    let cues =
        file.cues.iter().filter_map(|(key, name)| {
            let row = key.parse().ok().filter(|row: &usize| row.to_string() == *key && *row < Pattern::MOST_ROWS);
            problems.extend(row.is_none().then(|| {
                place.key("cues").problem(format!("`{key}` is not a row; write cues like {{ 12 = \"drop\" }}"))
            }));
            Some((row?, name.clone()))
        });
    PositionSettings {
        rows: file.rows.map(|rows| rows.0),
        bpm: file.bpm.map(Number::get),
        section: file.section.clone().map(|name| Section { name, repeats: file.repeat }),
        cues: cues.collect(),
    }
}

fn song(file: SongFile, instruments: &Spellings, place: &Place, problems: &mut Vec<Problem>) -> Song {
    let length = file.channels.iter().find_map(|channel| channel.order.as_ref()).map_or(0, Vec::len);
    let mut positions = vec![PositionSettings::default(); length];
    for (key, own) in &file.positions {
        match key.parse().ok().filter(|index: &usize| index.to_string() == *key).and_then(|it| positions.get_mut(it)) {
            Some(slot) => *slot = position(own, &place.key("positions").key(key), problems),
            None => {
                let cause = format!("there is no position `{key}`; the order has {length}, counted from 0");
                problems.push(place.key("positions").key(key).problem(cause));
            }
        }
    }
    let names = Spellings::of(file.channels.iter().map(|channel| channel.name.clone()));
    // One channel and one position too many are enough to be refused, and bound the work.
    let length = length.min(Song::MOST_POSITIONS + 1);
    let channels = file.channels.into_iter().take(bank::limits::CHANNELS + 1).enumerate().map(|(index, mut file)| {
        if let Some(follow) = &mut file.follow {
            follow.channel = names.correct(&follow.channel);
            file.order.get_or_insert_with(|| vec![EMPTY_ENTRY.into(); length]);
        }
        Arc::new(channel(file, instruments, &place.key("channels").index(index), problems))
    });
    Song {
        channels: channels.collect(),
        title: file.title,
        module: file.module,
        master: count(file.master, Song::MASTER),
        bpm: number(file.bpm, Song::BPM),
        rows_per_beat: count(file.rows_per_beat, Song::ROWS_PER_BEAT),
        beats_per_bar: count(file.beats_per_bar, Song::BEATS_PER_BAR),
        rows: count(file.rows, Song::ROWS),
        loop_position: file.r#loop.map(|position| position.0),
        swing_percent: number(file.swing, Song::SWING),
        groove: file.groove.iter().map(|step| step.0).collect(),
        gain_db: number(file.gain, GAIN),
        echo: file.echo.0,
        reverb: file.reverb.0,
        positions,
    }
}

fn channel(file: ChannelFile, instruments: &Spellings, place: &Place, problems: &mut Vec<Problem>) -> Channel {
    let mut patterns = IndexMap::new();
    for (name, text) in file.patterns {
        let mut cells = pattern_text::parse(&text, &place.key("patterns").key(&name), problems);
        cells.values_mut().filter_map(|cell| cell.instrument.as_mut()).for_each(|it| *it = instruments.correct(it));
        patterns.insert(name, Pattern { cells: Arc::new(cells), ..Pattern::default() });
    }
    let names = Spellings::of(patterns.keys().cloned());
    for (name, style) in file.styles {
        match patterns.get_mut(&names.correct(&name)) {
            Some(pattern) => (pattern.color, pattern.rows_per_beat) = (style.color, style.rows_per_beat.map(|it| it.0)),
            None => problems.push(place.key("styles").key(&name).problem(format!("there is no pattern `{name}`"))),
        }
    }
    let entry = |(index, text): (usize, &String)| {
        let entry = Some(text.trim()).filter(|text| *text != EMPTY_ENTRY)?.parse::<Entry>();
        let entry = entry.map_err(|cause| problems.push(place.key("order").index(index).problem(cause))).ok()?;
        Some(Entry { pattern: names.correct(&entry.pattern), ..entry })
    };
    Channel {
        order: file.order.iter().flatten().enumerate().map(entry).collect(),
        name: file.name,
        patterns,
        strip: file.mix.0,
        layer: file.layer,
        follow: file.follow.map(|follow| Follow {
            leader: follow.channel,
            delay_rows: number(follow.delay, Follow::DELAY),
            volume: number(follow.volume, bank::Follow::VOLUME),
            detune_cents: number(follow.detune, bank::Follow::DETUNE),
        }),
        effect_columns: count(file.effect_columns, Channel::EFFECT_COLUMNS),
    }
}
