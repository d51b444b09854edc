//! Names the kinds of file that people try and that Keyon does not read, so that a refusal can say what it was given.

use super::reader::InputFile;

/// What the file is, such as "an MP3", if it is one of those kinds.
pub fn kind_of(file: &InputFile) -> Option<&'static str> {
    let kind = match (file.bytes, file.extension().as_str()) {
        ([b'R', b'I', b'F', b'X', ..], _) => "a big-endian WAV (RIFX)",
        ([b'r', b'i', b'f', b'f', 0x2E, ..], _) => "a Wave64 recording",
        ([b'c', b'a', b'f', b'f', ..], _) => "a CAF recording",
        ([b'.', b's', b'n', b'd', ..], _) => "an AU recording",
        ([b'I', b'D', b'3', ..] | [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..], _) => "an MP3",
        ([_, _, _, _, b'f', b't', b'y', b'p', ..], _) => "an MP4 or M4A",
        ([b'O', b'g', b'g', b'S', ..], _) if file.bytes.get(28..36) == Some(b"OpusHead") => "Ogg Opus",
        (_, "bfxrlibrary") => "a library of Bfxr sounds",
        _ => return None,
    };
    Some(kind)
}
