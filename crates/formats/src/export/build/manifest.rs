//! What a game that plays the audio files needs to know of them, described in `docs/games.md`.

use keyon_bank::{Pass, PassStep, Record, Song, Tick};
use keyon_project::Meter;
use keyon_project::Project;
use serde_json::{Value, json};

use super::BANK_FILE;
use super::item::BuildItem;
use crate::export::report::AudioFile;

const FORMAT_VERSION: u32 = 1;

/// The manifest as JSON. `items` are the project's songs and then its sounds.
pub fn text(project: &Project, items: &[BuildItem]) -> String {
    let (song_items, sound_items) = items.split_at(project.songs.len());

    let mut songs = Vec::new();
    for (item, song) in song_items.iter().zip(project.songs.values()) {
        let mut entry = item_entry(item);
        entry["title"] = song.title.as_str().into();
        entry["beats_per_bar"] = beats_per_bar(song.meter);
        add_music(&mut entry, &item.compiled.bank.songs[0], project.build.rate_hz as u32);
        songs.push(entry);
    }

    let mut sounds = Vec::new();
    for (slot, (item, sound)) in sound_items.iter().zip(project.sounds.values()).enumerate() {
        let mut entry = item_entry(item);
        entry["slot"] = slot.into();
        entry["variation"] = json!({
            "pitch_cents": to_hundredths(sound.variation.pitch_cents.into()),
            "volume_db": to_hundredths(sound.variation.volume_db.into()),
        });
        sounds.push(entry);
    }

    let manifest = json!({
        "format": FORMAT_VERSION,
        "title": project.title,
        "bank": BANK_FILE,
        "sample_rate": project.build.rate_hz,
        "songs": songs,
        "sounds": sounds,
    });
    format!("{manifest:#}\n")
}

/// Whether a file is a manifest that some build wrote. Web apps and Unity have files of the same name.
pub fn is_keyons(file: &[u8]) -> bool {
    let Ok(manifest) = serde_json::from_slice::<Value>(file) else { return false };
    manifest["format"].is_u64() && manifest["bank"] == BANK_FILE
}

/// What songs and sounds both have: a name, and files of some length and loudness.
fn item_entry(item: &BuildItem) -> Value {
    let paths: Vec<_> = item.files.iter().map(|file| &file.relative_path).collect();
    let mut entry = json!({ "name": item.name, "files": paths });

    if let Some(first) = item.files.first() {
        let audio = &first.audio;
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

/// Adds the tempos, cues and sections of the first pass, and the layers.
fn add_music(entry: &mut Value, song: &Song, rate_hz: u32) {
    let beats = record_beats(song);
    let mut tempos = Vec::new();
    let mut cues = Vec::new();
    // A section that the first pass does not reach has no place in the audio.
    let mut sections = Vec::new();
    for section in &song.sections {
        let beat = beats[section.label as usize];
        sections.push(json!({ "name": section.name, "beat": beat, "frame": null, "seconds": null }));
    }

    let pass = Pass::new(song);
    for (PassStep { index, .. }, frame) in pass.steps().zip(pass.step_frames(song, rate_hz)) {
        let seconds = frame as f64 / f64::from(rate_hz);
        let marker =
            |key: &str, value: Value| json!({ key: value, "beat": beats[index], "frame": frame, "seconds": seconds });
        match song.records[index] {
            Record::Clock { milli_bpm } => tempos.push(marker("bpm", json!(f64::from(milli_bpm) / 1e3))),
            Record::Cue { name } => cues.push(marker("name", json!(song.cues[usize::from(name)]))),
            _ => {
                if let Some(section) = song.section_at(index) {
                    sections[section] = marker("name", json!(song.sections[section].name));
                }
            }
        }
    }

    entry["bpm"] = tempos.first().map_or(Value::Null, |first| first["bpm"].clone());
    entry["tempos"] = tempos.into();
    entry["cues"] = cues.into();
    entry["sections"] = sections.into();
    entry["layers"] = json!(song.layers);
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
