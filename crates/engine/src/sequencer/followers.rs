//! Actions on their way to the channels that repeat another.

use std::collections::VecDeque;

use keyon_bank::ChannelSetup;
use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Tick};

/// Past this there is room only for one release on each channel.
const CAPACITY: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Delayed {
    pub tick: Tick,
    pub channel: u8,
    pub action: Action,
}

/// In order of time.
#[derive(Default)]
pub struct Followers(VecDeque<Delayed>);

impl Followers {
    /// The default has no room, and is for records whose channels follow none.
    pub fn with_room() -> Self {
        Self(VecDeque::with_capacity(CAPACITY + CHANNELS))
    }

    /// Passes on what `leader` did at `tick`. What does not fit is dropped rather than allocated for.
    pub fn repeat(&mut self, channels: &[ChannelSetup], leader: u8, action: Action, tick: Tick) {
        for (channel, setup) in (0..).zip(channels) {
            if let Some(follow) = setup.follow.filter(|follow| follow.leader == leader && self.admits(channel, action))
            {
                let tick = tick + Tick::from(follow.delay_ticks);
                let place = self.0.partition_point(|other| other.tick <= tick);
                self.0.insert(place, Delayed { tick, channel, action });
            }
        }
    }

    /// A note that was let in must be able to end.
    fn admits(&self, channel: u8, action: Action) -> bool {
        let is_release = |action| matches!(action, Action::KeyOff | Action::Cut);
        let is_released =
            || self.0.iter().rfind(|other| other.channel == channel).is_some_and(|last| is_release(last.action));
        self.0.len() < CAPACITY || self.0.len() < CAPACITY + CHANNELS && is_release(action) && !is_released()
    }

    pub fn next_tick(&self) -> Option<Tick> {
        self.0.front().map(|delayed| delayed.tick)
    }

    pub fn pop(&mut self) -> Option<Delayed> {
        self.0.pop_front()
    }

    pub fn shift(&mut self, ticks: Tick) {
        self.0.iter_mut().for_each(|delayed| delayed.tick += ticks);
    }

    /// Moves what waits to other channels, and drops it where there is none.
    pub fn remap(&mut self, new_channel: impl Fn(u8) -> Option<u8>) {
        self.0.retain_mut(|delayed| new_channel(delayed.channel).map(|channel| delayed.channel = channel).is_some());
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
