//! Actions on their way to the channels that repeat another.

use std::collections::VecDeque;

use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, ChannelSetup, Tick};

/// How many actions can wait. Past this there is room only for one release on each channel.
const CAPACITY: usize = 4096;

/// An action that a follower will run at a later tick.
#[derive(Clone, Copy, Debug)]
pub struct DelayedAction {
    pub tick: Tick,
    pub channel: u8,
    pub action: Action,
}

/// The actions that followers have yet to run. The default has no room, and is for records without followers.
#[derive(Default)]
pub struct Followers {
    /// The actions in order of time.
    waiting: VecDeque<DelayedAction>,
}

impl Followers {
    pub fn with_room() -> Self {
        Self { waiting: VecDeque::with_capacity(CAPACITY + CHANNELS) }
    }

    /// Passes on what `leader` did at `tick`. What does not fit is dropped rather than allocated for.
    pub fn repeat(&mut self, channels: &[ChannelSetup], leader: u8, action: Action, tick: Tick) {
        for (channel, setup) in (0..).zip(channels) {
            if let Some(follow) = setup.follow
                && follow.leader == leader
                && self.has_room_for(channel, action)
            {
                let tick = tick + Tick::from(follow.delay_ticks);
                let index = self.waiting.partition_point(|other| other.tick <= tick);
                self.waiting.insert(index, DelayedAction { tick, channel, action });
            }
        }
    }

    fn has_room_for(&self, channel: u8, action: Action) -> bool {
        if self.waiting.len() < CAPACITY {
            return true;
        }
        // A note that was let in must be able to end.
        self.waiting.len() < CAPACITY + CHANNELS && ends_note(action) && !self.will_end_note(channel)
    }

    fn will_end_note(&self, channel: u8) -> bool {
        let last = self.waiting.iter().rfind(|delayed| delayed.channel == channel);
        last.is_some_and(|delayed| ends_note(delayed.action))
    }

    pub fn next_tick(&self) -> Option<Tick> {
        self.waiting.front().map(|delayed| delayed.tick)
    }

    pub fn pop(&mut self) -> Option<DelayedAction> {
        self.waiting.pop_front()
    }

    /// Adds to the tick of every action, so that a jump does not change when it is heard.
    pub fn shift(&mut self, ticks: Tick) {
        for delayed in &mut self.waiting {
            delayed.tick += ticks;
        }
    }

    /// Moves the actions to other channels, and drops those whose channel is gone.
    pub fn remap(&mut self, new_channel: &dyn Fn(u8) -> Option<u8>) {
        self.waiting.retain_mut(|delayed| {
            let Some(channel) = new_channel(delayed.channel) else { return false };
            delayed.channel = channel;
            true
        });
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }
}

fn ends_note(action: Action) -> bool {
    matches!(action, Action::KeyOff | Action::Cut)
}
