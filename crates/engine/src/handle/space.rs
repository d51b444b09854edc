//! A game's calls about 3D sound.

use crate::spatial::doppler::{DOPPLER_SCALE, check_velocity};
use std::sync::Arc;

use super::Handle;
use crate::error::Error;
use crate::play::{PlayId, PlayOptions};
use crate::players::sounds::{DEFAULT_VOICE_LIMIT, SOUND_CHANNELS};
use crate::players::space::{DistanceCurve, HRTF_LIMIT, MOST_STREAMS, SpaceControl, SpaceMessage, SpacePlayer};
use crate::renderer::requests::{Control, Message};
use crate::spatial::kemar::Hrtf;
use crate::spatial::pool::SLOTS_PER_BATCH;
use crate::spatial::pose::Pose;
use crate::spatial::scene::{Room, Source};
use crate::spatial::slot::{Placed, SourceSlot};
use crate::spatial::stream::StreamId;

/// What the handle knows of the renderer's space.
#[derive(Default)]
pub(super) struct SpaceLedger {
    /// The head, from the first 3D call on, so that a game without one pays nothing.
    hrtf: Option<Arc<Hrtf>>,
    /// The number of slots in the pool.
    slots: usize,
    /// The open streams, oldest first.
    streams: Vec<(StreamId, Source)>,
    last_stream_id: u64,
    distance_curve: Option<DistanceCurve>,
}

/// 3D sound, with the feature `spatial`.
///
/// The first of these calls prepares the head and a pool of sources, which takes some milliseconds. The pool grows,
/// on the calling thread, only when more sounds, waiting loops or streams can be playing than ever before. Only then
/// does a call that sets a value need room in the queue.
impl Handle {
    /// Moves and turns the head. It starts at the origin, facing +z.
    pub fn set_listener(&mut self, pose: Pose) -> Result<(), Error> {
        pose.inverse().check()?;
        pose.check()?;
        self.set_in_space(SpaceControl::Listener(pose))
    }

    /// Plays a sound effect at a source.
    pub fn play_sound_at(&mut self, name: &str, source: Source, options: PlayOptions) -> Result<PlayId, Error> {
        source.check()?;
        self.prepare_space(0)?;
        let id = self.play_next_variant(name, options, |start| Message::Space(SpaceMessage::Play { start, source }))?;
        self.remember_source(id, source);
        Ok(id)
    }

    /// Moves a playing sound, however it was started. Call it once a frame: the motion is smoothed.
    pub fn place_sound(&mut self, id: PlayId, source: Source) -> Result<(), Error> {
        source.check()?;
        self.live_play(id)?;
        self.set_in_space(SpaceControl::Source { placed: Placed::Sound(id), source })?;
        self.remember_source(id, source);
        Ok(())
    }

    fn remember_source(&mut self, id: PlayId, source: Source) {
        if let Some(held) = self.sounds.find_play(id).and_then(|play| play.held_loop.as_mut()) {
            held.source = Some(source);
        }
    }

    /// Says how a placed sound moves, in metres a second, for the Doppler shift. At first it stands still.
    pub fn set_sound_velocity(&mut self, id: PlayId, velocity: [f32; 3]) -> Result<(), Error> {
        check_velocity(velocity)?;
        if let Some(held) = &mut self.live_play(id)?.held_loop {
            held.velocity = velocity;
        }
        self.set_in_space(SpaceControl::Velocity { id, velocity })
    }

    /// Says how the listener moves, in metres a second, for the Doppler shift. Streams are not shifted.
    pub fn set_listener_velocity(&mut self, velocity: [f32; 3]) -> Result<(), Error> {
        check_velocity(velocity)?;
        self.set_in_space(SpaceControl::ListenerVelocity(velocity))
    }

    /// Multiplies all velocities by 0 to 10, and at first by 1.
    pub fn set_doppler_scale(&mut self, scale: f32) -> Result<(), Error> {
        DOPPLER_SCALE.check(scale)?;
        self.set_in_space(SpaceControl::DopplerScale(scale))
    }

    /// Makes a source for the game's own audio, which [`Renderer::render_with`](crate::Renderer::render_with) takes.
    ///
    /// Up to 256 can be open. They have the volume of all sounds, and the voice limit does not count them.
    pub fn open_stream(&mut self, source: Source) -> Result<StreamId, Error> {
        source.check()?;
        if self.space.streams.len() == MOST_STREAMS {
            return Err(Error::OutOfRange(format!("the limit is {MOST_STREAMS} open streams")));
        }
        self.prepare_space(1)?;

        let id = StreamId(self.space.last_stream_id + 1);
        self.send_to_space(SpaceMessage::OpenStream { id, source, effects: self.bank.sound_bus.into() })?;
        self.space.last_stream_id = id.0;
        self.space.streams.push((id, source));
        Ok(id)
    }

    /// Moves a stream.
    pub fn place_stream(&mut self, id: StreamId, source: Source) -> Result<(), Error> {
        source.check()?;
        let index = self.stream_index(id)?;
        self.set_in_space(SpaceControl::Source { placed: Placed::Stream(id), source })?;
        self.space.streams[index].1 = source;
        Ok(())
    }

    /// Fades a stream out over 5 ms, and returns its source to the pool.
    pub fn close_stream(&mut self, id: StreamId) -> Result<(), Error> {
        let index = self.stream_index(id)?;
        self.send_to_space(SpaceMessage::CloseStream(id))?;
        self.space.streams.remove(index);
        Ok(())
    }

    /// Puts walls around the scene, or takes them away.
    pub fn set_room(&mut self, room: Option<Room>) -> Result<(), Error> {
        if let Some(room) = &room {
            room.check()?;
        }
        self.set_in_space(SpaceControl::Room(room))
    }

    /// Replaces the distance curves. The function gets what is placed, its distance in metres and the gain of its own
    /// curve, and returns a gain from 0 to 4.
    ///
    /// It runs on the audio thread, whenever that source or the listener is set, so it must not wait or allocate.
    pub fn set_distance_function(
        &mut self,
        function: impl Fn(Placed, f32, f32) -> f32 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.set_distance_curve(Arc::new(function))
    }

    fn set_distance_curve(&mut self, curve: DistanceCurve) -> Result<(), Error> {
        self.link.shared.store().keep_distance_curve(&curve);
        self.send_to_space(SpaceMessage::SetDistanceCurve(Arc::clone(&curve)))?;
        self.space.distance_curve = Some(curve);
        Ok(())
    }

    /// Sets how many of the most audible sources get the head's filters: 0 to 512, and at first 32. The others are
    /// panned.
    pub fn set_hrtf_limit(&mut self, sources: u32) -> Result<(), Error> {
        HRTF_LIMIT.check(sources as f32)?;
        self.set_in_space(SpaceControl::HrtfLimit(sources as usize))
    }

    /// Sets whether the sound is for speakers, where all sources are only panned. At first it is for headphones.
    pub fn set_speaker_mode(&mut self, has_speakers: bool) -> Result<(), Error> {
        self.set_in_space(SpaceControl::HasSpeakers(has_speakers))
    }

    /// Undoes what a game can set in the space, without making one if there is none.
    #[cfg(feature = "authoring")]
    pub(super) fn reset_space(&mut self) -> Result<(), Error> {
        if self.space.hrtf.is_none() {
            return Ok(());
        }
        self.set_listener(Pose::default())?;
        self.set_room(None)?;
        self.set_listener_velocity([0.0; 3])?;
        self.set_doppler_scale(DOPPLER_SCALE.default)?;
        self.set_speaker_mode(false)?;
        self.set_hrtf_limit(HRTF_LIMIT.default as u32)
    }

    /// Gives a new renderer the space that the old one had, if it had one.
    pub(super) fn reopen_space(&mut self) -> Result<(), Error> {
        if self.space.hrtf.take().is_none() {
            return Ok(());
        }
        self.space.slots = 0;
        self.prepare_space(0)?;
        if let Some(curve) = self.space.distance_curve.clone() {
            self.set_distance_curve(curve)?;
        }
        for (id, source) in self.space.streams.clone() {
            self.send_to_space(SpaceMessage::OpenStream { id, source, effects: self.bank.sound_bus.into() })?;
        }
        Ok(())
    }

    fn stream_index(&self, id: StreamId) -> Result<usize, Error> {
        self.space.streams.binary_search_by_key(&id.0, |(open, _)| open.0).map_err(|_| Error::StaleStream)
    }

    fn send_to_space(&mut self, message: SpaceMessage) -> Result<(), Error> {
        self.prepare_space(0)?;
        self.send(Message::Space(message))
    }

    fn set_in_space(&mut self, control: SpaceControl) -> Result<(), Error> {
        self.prepare_space(0)?;
        self.set(Control::Space(control));
        Ok(())
    }

    /// Sees that the renderer has a space, with a slot for every sound and stream that can play, and some for tails.
    fn prepare_space(&mut self, new_streams: usize) -> Result<(), Error> {
        let ledger = &self.sounds;
        // A paused play keeps its slot, and so does a loop that waits for a voice.
        let most_without_voice = if self.groups.has_paused { SOUND_CHANNELS } else { ledger.loop_count };
        let most_plays = (ledger.voice_limit + most_without_voice).min(ledger.plays.len() + 1).min(SOUND_CHANNELS);
        let sounds = ledger.voice_limit.max(DEFAULT_VOICE_LIMIT).max(most_plays);
        let streams = self.space.streams.len() + new_streams;
        let wanted = (sounds + streams + SLOTS_PER_BATCH).next_multiple_of(SLOTS_PER_BATCH);
        if self.space.slots >= wanted {
            return Ok(());
        }

        let hrtf = self.open_space()?;
        let slots = (self.space.slots..wanted).map(|_| SourceSlot::new(&hrtf)).collect();
        self.send(Message::Space(SpaceMessage::Grow(slots)))?;
        self.space.slots = wanted;
        Ok(())
    }

    /// Gives the renderer a space if it has none, and returns its head.
    fn open_space(&mut self) -> Result<Arc<Hrtf>, Error> {
        if let Some(hrtf) = &self.space.hrtf {
            return Ok(Arc::clone(hrtf));
        }
        let hrtf = Arc::new(Hrtf::new(self.link.rate.0));
        self.send(Message::OpenSpace(Box::new(SpacePlayer::new(Arc::clone(&hrtf)))))?;
        self.space.hrtf = Some(Arc::clone(&hrtf));
        Ok(hrtf)
    }
}
