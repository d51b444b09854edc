//! Types and constants

use std::ffi::c_char;

/// A KeyonPlay names one play of a sound. It is above 0, and never used again.
pub type KeyonPlay = i64;

/// A call that fails returns one of these codes.
/// Prefix in C: KEYON_ERROR_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonError {
    Null = -1,
    Bank = -2,
    Name = -3,
    Range = -4,
    NoSong = -5,
    /// That play of a sound, or that stream, is over or never was.
    StalePlay = -6,
    /// 1,024 requests are waiting for a render call.
    QueueFull = -7,
    /// Keyon itself has a fault.
    Internal = -8,
}

/// A boundary is a place where a song can go over to another section, or a stinger can start.
/// Prefix in C: KEYON_AT_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonBoundary {
    Beat = 0,
    Bar = 1,
    SectionEnd = 2,
}

/// In priority mode only the sound that comes first in the project is heard, and the others are cancelled.
/// Prefix in C: KEYON_MODE_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonSoundMode {
    Mix = 0,
    Priority = 1,
}

/// These flags change how a sound is started.
/// Prefix in C: KEYON_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonPlayFlag {
    /// Stops earlier plays of the same sound, which otherwise overlap with the new one.
    Restart = 1,
    /// Each of these makes the sound a stinger, which starts on the very frame of the song's next such boundary.
    OnBeat = 16,
    OnBar = 32,
    OnSectionEnd = 64,
}

/// An event tells of a cue, the start of a section, the end of a song, a beat, a bar, or a jump back.
/// Prefix in C: KEYON_EVENT_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonEventKind {
    Cue = 0,
    Section = 1,
    End = 2,
    /// These three come only after keyon_set_beat_events. A bar is followed by its first beat.
    Beat = 3,
    Bar = 4,
    Loop = 5,
}

/// keyon_name lists these kinds of names.
/// Prefix in C: KEYON_
#[repr(C)]
#[derive(Clone, Copy)]
pub enum KeyonNameKind {
    Songs = 0,
    Sounds = 1,
    Sections = 2,
    Layers = 3,
    Groups = 4,
}

/// An event is something that the playing song has reached.
#[repr(C)]
pub struct KeyonEvent {
    /// The event's place in the song, from 0.
    pub beat: f64,
    /// How many frames had been rendered before the event.
    pub frame: u64,
    /// A KeyonEventKind.
    pub kind: i32,
    /// The name of the cue, the section, or else the song. It is valid until the next keyon_next_event.
    pub name: *const c_char,
}
