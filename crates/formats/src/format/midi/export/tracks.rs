//! Turns a song's transcription into tracks of MIDI events.

use std::collections::HashMap;

use keyon_bank::Song;
use keyon_project::MidiPatch;
use midly::{MetaMessage, MidiMessage, TrackEventKind};

use super::mix::SongMix;
use super::transcription::{TranscribedNote, Transcription};
use crate::format::midi::protocol::{
    DRUM_CHANNEL, FULL_SCALE, LOOP_END_MARKER, LOOP_START_MARKER, controller, value_of_gain, value_of_pan,
};

const MELODIC_CHANNELS_PER_PORT: usize = 15;
/// The release velocity of a keyboard that measures none.
const NOTE_OFF_VELOCITY: u8 = 64;

/// The events of a track, in order of time.
#[derive(Default)]
pub struct MidiTrack {
    pub events: Vec<MidiTrackEvent>,
    /// The last value that it sent to each controller.
    sent: HashMap<ControllerAddress, u8>,
}

#[derive(PartialEq, Eq, Hash)]
struct ControllerAddress {
    channel: u8,
    number: u8,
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

    /// Sends a controller's value, unless this track sent the same one last.
    fn set_controller(&mut self, tick: u64, channel: u8, number: u8, value: u8) {
        if self.sent.insert(ControllerAddress { channel, number }, value) != Some(value) {
            self.push_message(
                tick,
                channel,
                MidiMessage::Controller { controller: number.into(), value: value.into() },
            );
        }
    }

    fn push_message(&mut self, tick: u64, channel: u8, message: MidiMessage) {
        self.events.push(MidiTrackEvent { tick, kind: TrackEventKind::Midi { channel: channel.into(), message } });
    }
}

/// Makes the conductor track, and then a track for each channel.
pub fn tracks(transcription: &Transcription, song: &Song) -> Vec<MidiTrack> {
    let mix = SongMix::new(song, transcription);
    let mut tracks = vec![conductor_track(transcription)];
    for (index, channel) in transcription.channels.iter().enumerate() {
        tracks.push(note_track(index, &channel.notes, &mix));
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

/// The track for the song's channel `index`.
fn note_track(index: usize, notes: &[TranscribedNote], song_mix: &SongMix) -> MidiTrack {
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

        let mix = song_mix.for_note(index, note);
        let peak_level = note.peak_level();
        let velocity = (FULL_SCALE * peak_level / mix.full_level).round().clamp(1.0, FULL_SCALE) as u8;
        track.set_controller(note.start_tick, channel, controller::VOLUME, mix.volume);

        for point in note.points.iter().filter(|point| point.tick == note.start_tick || point.tick < note.end_tick) {
            // Other tracks' drums are on this MIDI channel too: they may have moved its pan, and must not be faded.
            if note.is_drum() {
                track.sent.remove(&ControllerAddress { channel, number: controller::PAN });
            } else {
                let share = if peak_level > 0.0 { point.level / peak_level } else { 0.0 };
                track.set_controller(point.tick, channel, controller::EXPRESSION, value_of_gain(share));
            }
            track.set_controller(point.tick, channel, controller::PAN, value_of_pan(mix.pan + point.pan));
            if point.tick == note.start_tick {
                track.push_message(point.tick, channel, MidiMessage::NoteOn { key: key.into(), vel: velocity.into() });
            }
        }
        let note_off = MidiMessage::NoteOff { key: key.into(), vel: NOTE_OFF_VELOCITY.into() };
        track.push_message(note.end_tick, channel, note_off);
    }
    track
}

/// The song's channels take the MIDI channels in turn, but for the drums'. After the last they go on on the next port.
fn melodic_channel(index: usize) -> u8 {
    let channel = (index % MELODIC_CHANNELS_PER_PORT) as u8;
    if channel < DRUM_CHANNEL { channel } else { channel + 1 }
}
