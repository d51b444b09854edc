//! A game's calls about 3D sound.

use std::sync::Arc;

use super::kemar::Head;
use super::pose::Pose;
use super::scene::{Room, Source};
use super::space::{BATCH, Placed, STREAMS, Slot, Space, SpaceCommand, USUAL_HRTF_LIMIT};
use super::stream::StreamId;
use crate::command::Command;
use crate::players::sounds::{PLAYERS, USUAL_VOICE_LIMIT};
use crate::{Error, Handle, PlayId, PlayOptions};
use keyon_bank::Field;

pub const HRTF_LIMIT: Field = Field::new("HRTF limit", "", USUAL_HRTF_LIMIT as f32, 0.0, (PLAYERS + STREAMS) as f32);

/// What the handle knows of the renderer's space.
#[derive(Default)]
pub struct SpaceLedger {
    /// None until the first 3D call, so that a game without one pays nothing.
    head: Option<Arc<Head>>,
    sources: usize,
    pub voice_limit: usize,
    streams: Vec<StreamId>,
    last_stream: u64,
}

/// 3D sound, with the feature `spatial`.
///
/// The first of these calls prepares the head and a pool of sources, which takes some milliseconds. The pool grows,
/// on the calling thread, only when the voice limit or the number of streams is higher than ever before.
impl Handle {
    /// Moves and turns the head. It starts at the origin, facing +z.
    pub fn set_listener(&mut self, pose: Pose) -> Result<(), Error> {
        pose.inverse().check().and(pose.check())?;
        self.send_to_space(SpaceCommand::SetListener(pose))
    }

    /// Plays a sound effect at a source.
    pub fn play_sound_at(&mut self, name: &str, source: Source, options: PlayOptions) -> Result<PlayId, Error> {
        source.check()?;
        self.prepare_space(0)?;
        self.play_sound_through(name, options, |play, id| Command::Space(SpaceCommand::Play(play, id, source)))
    }

    /// Moves a playing sound, however it was started. Call it once a frame: the motion is smoothed.
    pub fn place_sound(&mut self, id: PlayId, source: Source) -> Result<(), Error> {
        source.check()?;
        if !self.is_sound_playing(id) {
            return Err(Error::StalePlay);
        }
        self.send_to_space(SpaceCommand::Place(Placed::Sound(id), source))
    }

    /// Makes a source for the game's own audio, which [`Renderer::render_with`](crate::Renderer::render_with) takes.
    ///
    /// Up to 256 can be open. They have the volume of all sounds, and the voice limit does not count them.
    pub fn open_stream(&mut self, source: Source) -> Result<StreamId, Error> {
        source.check()?;
        if self.space.streams.len() == STREAMS {
            return Err(Error::OutOfRange(format!("the limit is {STREAMS} open streams")));
        }
        let id = StreamId(self.space.last_stream + 1);
        self.prepare_space(1)?;
        self.send_to_space(SpaceCommand::SetEffects(self.bank.sound_bus.into()))?;
        self.send_to_space(SpaceCommand::Place(Placed::Stream(id), source))?;
        self.space.last_stream = id.0;
        self.space.streams.push(id);
        Ok(id)
    }

    /// Moves a stream.
    pub fn place_stream(&mut self, id: StreamId, source: Source) -> Result<(), Error> {
        source.check().and(self.stream_index(id))?;
        self.send_to_space(SpaceCommand::Place(Placed::Stream(id), source))
    }

    /// Fades a stream out over 5 ms, and returns its source to the pool.
    pub fn close_stream(&mut self, id: StreamId) -> Result<(), Error> {
        let index = self.stream_index(id)?;
        self.send_to_space(SpaceCommand::Close(id))?;
        self.space.streams.remove(index);
        Ok(())
    }

    /// Puts walls around the scene, or takes them away.
    pub fn set_room(&mut self, room: Option<Room>) -> Result<(), Error> {
        room.iter().try_for_each(Room::check)?;
        self.send_to_space(SpaceCommand::SetRoom(room))
    }

    /// Replaces the distance curves. The function gets what is placed, its distance in metres and the gain of its own
    /// curve, and returns a gain from 0 to 4.
    ///
    /// It runs on the audio thread, whenever that source or the listener is set, so it must not wait or allocate.
    pub fn set_distance_function(
        &mut self,
        function: impl Fn(Placed, f32, f32) -> f32 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let function = self.shared.store().keep_distance_function(Arc::new(function));
        self.send_to_space(SpaceCommand::SetDistanceFunction(function))
    }

    /// How many of the most audible sources get the head's filters: 0 to 512, and at first 32. The others are panned.
    pub fn set_hrtf_limit(&mut self, sources: u32) -> Result<(), Error> {
        HRTF_LIMIT.check(sources as f32)?;
        self.send_to_space(SpaceCommand::SetHrtfLimit(sources as usize))
    }

    /// For speakers, all sources are only panned. At first it is set for headphones.
    pub fn set_speaker_mode(&mut self, has_speakers: bool) -> Result<(), Error> {
        self.send_to_space(SpaceCommand::SetSpeakers(has_speakers))
    }

    fn stream_index(&self, id: StreamId) -> Result<usize, Error> {
        self.space.streams.binary_search_by_key(&id.0, |open| open.0).map_err(|_| Error::StaleStream)
    }

    fn send_to_space(&mut self, command: SpaceCommand) -> Result<(), Error> {
        self.prepare_space(0)?;
        self.send(Command::Space(command))
    }

    fn prepare_space(&mut self, new_streams: usize) -> Result<(), Error> {
        let wanted = (self.space.voice_limit.max(USUAL_VOICE_LIMIT) + self.space.streams.len() + new_streams + BATCH)
            .next_multiple_of(BATCH);
        if self.space.sources >= wanted {
            return Ok(());
        }
        let head = self.space.head.clone().unwrap_or_else(|| Arc::new(Head::new(self.rate.0)));
        if self.space.head.is_none() {
            self.send(Command::OpenSpace(Space::new(Arc::clone(&head)).into()))?;
            self.space.head = Some(Arc::clone(&head));
        }
        self.send(Command::Space(SpaceCommand::Grow(
            (self.space.sources..wanted).map(|_| Slot::new(&head)).collect(),
        )))?;
        self.space.sources = wanted;
        Ok(())
    }

    /// Without making a space, if there is none.
    pub(crate) fn reset_space(&mut self) -> Result<(), Error> {
        if self.space.head.is_none() {
            return Ok(());
        }
        self.set_listener(Pose::default()).and(self.set_room(None)).and(self.set_speaker_mode(false))?;
        self.set_hrtf_limit(USUAL_HRTF_LIMIT as u32)
    }
}
