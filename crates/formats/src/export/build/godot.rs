//! The `.import` files with which Godot 4 plays a build's audio without loss, and loops it on the very frame.

use keyon_project::BuildFormat;

use crate::export::report::AudioFile;

/// What is added to the name of an audio file.
pub const SUFFIX: &str = ".import";
const PARAMETERS: &str = "[params]";

/// The text of the settings. Godot adds to that file, and scenes rely on the id in it, so the `old` text is kept.
pub fn import_settings(audio: &AudioFile, format: BuildFormat, old: Option<&str>) -> String {
    let (importer, parameters) = match format {
        BuildFormat::Wav => ("wav", wav_parameters(audio)),
        BuildFormat::Ogg => ("oggvorbisstr", ogg_parameters(audio)),
    };
    let fresh = format!("[remap]\n\nimporter=\"{importer}\"\n\n{PARAMETERS}\n\n");
    let mut lines: Vec<_> =
        old.filter(|old| old.contains(PARAMETERS)).unwrap_or(&fresh).lines().map(str::to_owned).collect();

    // The parameters are the file's last section.
    for (key, value) in parameters {
        let line = format!("{key}={value}");
        match lines.iter_mut().find(|old| old.split('=').next() == Some(key)) {
            Some(old) => *old = line,
            None => lines.push(line),
        }
    }
    lines.join("\n") + "\n"
}

fn wav_parameters(audio: &AudioFile) -> Vec<(&'static str, String)> {
    const UNCOMPRESSED: &str = "0";
    const DISABLED: &str = "1";
    const FORWARD: &str = "2";

    let mut parameters = vec![("compress/mode", UNCOMPRESSED.to_owned())];
    match &audio.loop_frames {
        // Godot plays the frame at the loop's end, and goes on from the one after its beginning.
        Some(frames) => parameters.extend([
            ("edit/loop_mode", FORWARD.to_owned()),
            ("edit/loop_begin", (frames.start - 1).to_string()),
            ("edit/loop_end", (frames.end - 1).to_string()),
        ]),
        None => parameters.push(("edit/loop_mode", DISABLED.to_owned())),
    }
    parameters
}

fn ogg_parameters(audio: &AudioFile) -> Vec<(&'static str, String)> {
    // Godot rounds the offset down to a frame, so it is given as the middle of that frame.
    let offset_frames = audio.loop_frames.as_ref().map_or(0.0, |frames| frames.start as f64 + 0.5);
    let offset_seconds = offset_frames / f64::from(audio.rate_hz);
    vec![("loop", audio.loop_frames.is_some().to_string()), ("loop_offset", format!("{offset_seconds:.9}"))]
}
