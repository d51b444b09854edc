//! Turns a song's transcription into tracks of MIDI events.

use keyon_bank::Module;
use keyon_project::MidiPatch;
use midly::{MetaMessage, MidiMessage, TrackEventKind};

use super::transcription::{TranscribedNote, Transcription};
use crate::format::midi::protocol::{DRUM_CHANNEL, FULL_SCALE, LOOP_END_MARKER, LOOP_START_MARKER, controller};

const MELODIC_CHANNELS_PER_PORT: usize = 15;
/// The release velocity of a keyboard that measures none.
const NOTE_OFF_VELOCITY: u8 = 64;

/// The events of a track, in order of time.
#[derive(Default)]
pub struct MidiTrack {
    pub events: Vec<MidiTrackEvent>,
}

/// An event at one of the song's ticks.
pub struct MidiTrackEvent {
    pub tick: u64,
    pub kind: TrackEventKind<'static>,
}

impl MidiTrack {
    fn push_meta(&mut self, tick: u64, message: MetaMessage<'static>) {
        self.events.push(MidiTrackEvent { tick, kind: TrackEventKind::Meta(message) });
    }

    fn push_message(&mut self, tick: u64, channel: u8, message: MidiMessage) {
        self.events.push(MidiTrackEvent { tick, kind: TrackEventKind::Midi { channel: channel.into(), message } });
    }
}

/// Makes the conductor track, and then a track for each channel.
pub fn tracks(transcription: &Transcription, module: Module) -> Vec<MidiTrack> {
    // A VGS song's levels have no upper limit, so its loudest note sets the scale.
    let full_level = if module == Module::Vgs {
        let notes = transcription.channels.iter().flat_map(|channel| &channel.notes);
        notes.map(|note| note.level).fold(1.0, f32::max)
    } else {
        1.0
    };

    let mut tracks = vec![conductor_track(transcription)];
    for (index, channel) in transcription.channels.iter().enumerate() {
        tracks.push(note_track(index, &channel.notes, full_level));
    }
    tracks
}

/// The track of tempos, meters and the loop, which is marked in both of the ways that games know.
fn conductor_track(transcription: &Transcription) -> MidiTrack {
    let mut track = MidiTrack::default();
    for event in &transcription.meta_events {
        track.push_meta(event.tick, event.message);
    }
    if let Some(start_tick) = transcription.loop_start_tick {
        let loop_controller = MidiMessage::Controller { controller: controller::LOOP_START.into(), value: 0.into() };
        track.push_meta(start_tick, MetaMessage::Marker(LOOP_START_MARKER.as_bytes()));
        track.push_message(start_tick, 0, loop_controller);
        track.push_meta(transcription.end_tick, MetaMessage::Marker(LOOP_END_MARKER.as_bytes()));
        track.events.sort_by_key(|event| event.tick);
    }
    track
}

/// The track for the song's channel `index`. A note at `full_level` gets the highest velocity.
fn note_track(index: usize, notes: &[TranscribedNote], full_level: f32) -> MidiTrack {
    let mut track = MidiTrack::default();
    let port = (index / MELODIC_CHANNELS_PER_PORT) as u8;
    if port > 0 {
        track.push_meta(0, MetaMessage::MidiPort(port.into()));
    }

    let own_channel = melodic_channel(index);
    let mut current_program = None;
    for note in notes {
        let patch = note.patch.unwrap_or(MidiPatch::Program(MidiPatch::PROGRAM.default as usize));
        let (channel, key) = match patch {
            MidiPatch::Drum(key) => (DRUM_CHANNEL, key as u8),
            MidiPatch::Program(_) => (own_channel, note.key),
        };
        if let MidiPatch::Program(program) = patch
            && current_program != Some(program)
        {
            current_program = Some(program);
            let change = MidiMessage::ProgramChange { program: (program as u8 - 1).into() };
            track.push_message(note.start_tick, channel, change);
        }

        let velocity = (FULL_SCALE * note.level / full_level).round().clamp(1.0, FULL_SCALE) as u8;
        let note_on = MidiMessage::NoteOn { key: key.into(), vel: velocity.into() };
        let note_off = MidiMessage::NoteOff { key: key.into(), vel: NOTE_OFF_VELOCITY.into() };
        track.push_message(note.start_tick, channel, note_on);
        track.push_message(note.end_tick, channel, note_off);
    }
    track
}

/// The song's channels take the MIDI channels in turn, but for the drums'. After the last they go on on the next port.
fn melodic_channel(index: usize) -> u8 {
    let channel = (index % MELODIC_CHANNELS_PER_PORT) as u8;
    if channel < DRUM_CHANNEL { channel } else { channel + 1 }
}
