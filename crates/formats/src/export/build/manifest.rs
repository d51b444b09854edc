//! What a game that plays the audio files needs to know of them, described in `docs/games.md`.

use keyon_bank::{Pass, Record, Song, Tick};
use keyon_project::Meter;
use keyon_project::Project;
use serde_json::{Value, json};

use super::BANK_FILE;
use super::item::{BuildItem, BuiltFile};
use crate::export::report::AudioFile;

const FORMAT_VERSION: u32 = 1;

/// The manifest as JSON. `items` are the project's songs and then its sounds.
pub fn text(project: &Project, items: &[BuildItem], import_files: &[String]) -> String {
    let (song_items, sound_items) = items.split_at(project.songs.len());

    let mut songs = Vec::new();
    for (item, song) in song_items.iter().zip(project.songs.values()) {
        let mut entry = item_entry(item);
        entry["title"] = song.title.as_str().into();
        entry["beats_per_bar"] = beats_per_bar(song.meter);
        add_music(&mut entry, item, project.build.rate_hz as u32);
        songs.push(entry);
    }

    let mut sounds = Vec::new();
    for (slot, (item, sound)) in sound_items.iter().zip(project.sounds.values()).enumerate() {
        let mut entry = item_entry(item);
        entry["slot"] = slot.into();
        entry["group"] = item.compiled.bank.sounds[0].group.as_str().into();
        entry["rules"] = json!({
            "priority": sound.rules.priority as u32,
            "instances": sound.rules.instances as u32,
            "cooldown_seconds": (1e3 * f64::from(sound.rules.cooldown_seconds)).round() / 1e3,
            "duck_db": to_hundredths(sound.rules.duck_db.into()),
        });
        entry["variation"] = json!({
            "pitch_cents": to_hundredths(sound.variation.pitch_cents.into()),
            "volume_db": to_hundredths(sound.variation.volume_db.into()),
        });
        sounds.push(entry);
    }

    let mut manifest = json!({
        "format": FORMAT_VERSION,
        "title": project.title,
        "bank": BANK_FILE,
        "sample_rate": project.build.rate_hz,
        "songs": songs,
        "sounds": sounds,
    });
    if !import_files.is_empty() {
        manifest["import_settings"] = json!({ "files": import_files });
    }
    format!("{manifest:#}\n")
}

/// Whether a file is a manifest that some build wrote. Web apps and Unity have files of the same name.
pub fn is_keyons(file: &[u8]) -> bool {
    let Ok(manifest) = serde_json::from_slice::<Value>(file) else { return false };
    manifest["format"].is_u64() && manifest["bank"] == BANK_FILE
}

/// What songs and sounds both have: a name, and files of some length and loudness.
fn item_entry(item: &BuildItem) -> Value {
    let mut entry = json!({ "name": item.name, "files": paths(&item.files) });
    if !item.layers.is_empty() {
        let layers = item.layers.iter().map(|(name, files)| json!({ "name": name, "files": paths(files) }));
        entry["layer_files"] = layers.collect();
    }

    // Of an intro and a loop in two files, the figures are the loop's.
    let looping = item.files.iter().find(|file| file.audio.loop_frames.is_some());
    if let Some(BuiltFile { audio, .. }) = looping.or(item.files.first()) {
        entry["frames"] = audio.frames.into();
        entry["seconds"] = audio.seconds(audio.frames).into();
        entry["loop"] = loop_entry(audio);
        entry["loudness"] = json!({
            "lufs": to_hundredths(audio.levels.lufs),
            "peak_db": to_hundredths(audio.levels.peak_db),
            "true_peak_db": to_hundredths(audio.levels.true_peak_db),
        });
    }
    entry
}

fn paths(files: &[BuiltFile]) -> Value {
    files.iter().map(|file| file.relative_path.as_str()).collect()
}

fn loop_entry(audio: &AudioFile) -> Value {
    let Some(frames) = &audio.loop_frames else { return Value::Null };
    let length_frames = frames.end - frames.start;
    json!({
        "start_frame": frames.start,
        "length_frames": length_frames,
        "start_seconds": audio.seconds(frames.start),
        "length_seconds": audio.seconds(length_frames),
    })
}

/// Rounds a level. The minus infinity of silence becomes null.
fn to_hundredths(level: f64) -> Value {
    json!((100.0 * level).round() / 100.0)
}

/// Adds the tempos, cues, sections and layers.
fn add_music(entry: &mut Value, item: &BuildItem, rate_hz: u32) {
    let song = &item.compiled.bank.songs[0];
    let Markers { tempos, cues, mut sections } = Markers::of(song, rate_hz);

    for (marker, section) in sections.iter_mut().zip(&item.sections) {
        let Markers { mut cues, .. } = Markers::of(&section.compiled.bank.songs[0], rate_hz);
        cues.retain(|cue| !cue["frame"].is_null());
        marker["audio"] = item_entry(section);
        marker["audio"]["cues"] = cues.into();
    }

    entry["bpm"] = tempos.first().map_or(Value::Null, |first| first["bpm"].clone());
    entry["tempos"] = tempos.into();
    entry["cues"] = cues.into();
    entry["sections"] = sections.into();
    entry["layers"] = json!(song.layers);
}

/// What a song has at certain beats. What the first pass does not reach comes last, and has no place in its audio.
struct Markers {
    tempos: Vec<Value>,
    cues: Vec<Value>,
    /// These are in the song's order.
    sections: Vec<Value>,
}

impl Markers {
    fn of(song: &Song, rate_hz: u32) -> Self {
        let beats = record_beats(song);
        let pass = Pass::new(song);
        let frames = &pass.step_frames(song, rate_hz)[..pass.steps().len()];
        let mut markers =
            Self { tempos: Vec::new(), cues: Vec::new(), sections: vec![Value::Null; song.sections.len()] };

        for (step, index) in pass.played_then_unplayed(song.records.len()).enumerate() {
            let frame = frames.get(step);
            let seconds = frame.map(|&frame| frame as f64 / f64::from(rate_hz));
            let marker = |key: &str, value: Value| json!({ key: value, "beat": beats[index], "frame": frame, "seconds": seconds });
            match song.records[index] {
                Record::Clock { milli_bpm } if frame.is_some() => {
                    markers.tempos.push(marker("bpm", json!(f64::from(milli_bpm) / 1e3)))
                }
                Record::Cue { name } => markers.cues.push(marker("name", json!(song.cues[usize::from(name)]))),
                _ => {
                    if let Some(section) = song.section_at(index) {
                        markers.sections[section] = marker("name", json!(song.sections[section].name));
                    }
                }
            }
        }
        markers
    }
}

/// The beat on which each of a song's records stands.
fn record_beats(song: &Song) -> Vec<f64> {
    let mut beats = Vec::new();
    let mut tick = Tick::ZERO;
    for record in &song.records {
        beats.push(tick.beats());
        tick += record.waited_ticks();
    }
    beats
}

/// A whole number stays one, as a game may read it as an integer.
fn beats_per_bar(meter: Meter) -> Value {
    let beats = meter.bar_beats();
    if beats.fract() == 0.0 { (beats as u64).into() } else { beats.into() }
}
