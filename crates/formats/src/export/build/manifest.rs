//! What a game that plays the audio files needs to know of them, described in `docs/games.md`.

use keyon_bank::{Pass, Record, Song, TICKS_PER_BEAT};
use serde_json::{Value, json};

use super::{BANK_FILE, Item};
use keyon_project::Project;

const FORMAT_VERSION: u32 = 1;

/// The minus infinity of silence becomes null.
fn hundredths(level: f64) -> Value {
    json!((100.0 * level).round() / 100.0)
}

fn audio(item: &Item) -> Value {
    let mut entry = json!({ "name": item.name, "files": Vec::from_iter(item.files.iter().map(|(path, _)| path)) });
    if let Some((_, file)) = item.files.first() {
        entry["frames"] = file.frames.into();
        entry["seconds"] = file.seconds(file.frames).into();
        entry["loop"] = json!(file.loop_frames.as_ref().map(|frames| json!({
            "start_frame": frames.start,
            "length_frames": frames.end - frames.start,
            "start_seconds": file.seconds(frames.start),
            "length_seconds": file.seconds(frames.end - frames.start),
        })));
        let levels = file.levels;
        entry["loudness"] = json!({ "lufs": hundredths(levels.lufs), "peak_db": hundredths(levels.peak_db), "true_peak_db": hundredths(levels.true_peak_db) });
    }
    entry
}

/// The tempos, cues and sections of the first pass.
fn add_music(entry: &mut Value, song: &Song, rate_hz: u32) {
    let (pass, mut tick) = (Pass::new(song), 0);
    let ticks: Vec<_> = song
        .records
        .iter()
        .map(|record| {
            let waited = record.waited_ticks() as u64;
            tick += waited;
            tick - waited
        })
        .collect();
    let beat = |index: usize| ticks[index] as f64 / f64::from(TICKS_PER_BEAT);
    let section = |section: &keyon_bank::Section| json!({ "name": section.name, "beat": beat(section.label as usize), "frame": null, "seconds": null });
    let (mut tempos, mut cues, mut sections) =
        (Vec::new(), Vec::new(), Vec::from_iter(song.sections.iter().map(section)));
    for (&(index, _), frame) in pass.steps.iter().zip(pass.step_frames(song, rate_hz)) {
        let at = |key: &str, value: Value| json!({ key: value, "beat": beat(index), "frame": frame, "seconds": frame as f64 / f64::from(rate_hz) });
        match (song.records[index], song.section_at(index)) {
            (Record::Clock { milli_bpm }, _) => tempos.push(at("bpm", json!(f64::from(milli_bpm) / 1e3))),
            (Record::Cue { name }, _) => cues.push(at("name", json!(song.cues[usize::from(name)]))),
            (_, Some(section)) => sections[section] = at("name", json!(song.sections[section].name)),
            _ => {}
        }
    }
    entry["bpm"] = tempos.first().map_or(Value::Null, |first| first["bpm"].clone());
    (entry["tempos"], entry["cues"]) = (tempos.into(), cues.into());
    (entry["sections"], entry["layers"]) = (sections.into(), json!(song.layers));
}

pub fn text(project: &Project, items: &[Item]) -> String {
    let (songs, sounds) = items.split_at(project.songs.len());
    let songs = songs.iter().zip(project.songs.values()).map(|(item, written)| {
        let mut entry = audio(item);
        (entry["title"], entry["beats_per_bar"]) = (written.title.as_str().into(), written.beats_per_bar.into());
        add_music(&mut entry, &item.compiled.bank.songs[0], project.build.rate_hz as u32);
        entry
    });
    let sounds = sounds.iter().zip(project.sounds.values()).enumerate().map(|(slot, (item, written))| {
        let (mut entry, variation) = (audio(item), written.variation);
        entry["slot"] = slot.into();
        entry["variation"] = json!({ "pitch_cents": hundredths(variation.pitch_cents.into()), "volume_db": hundredths(variation.volume_db.into()) });
        entry
    });
    let manifest = json!({
        "format": FORMAT_VERSION,
        "title": project.title,
        "bank": BANK_FILE,
        "sample_rate": project.build.rate_hz,
        "songs": Vec::from_iter(songs),
        "sounds": Vec::from_iter(sounds),
    });
    format!("{manifest:#}\n")
}
