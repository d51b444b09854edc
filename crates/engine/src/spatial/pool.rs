//! The renderer's pool of sources: which slots are taken, and which of them get the head's filters.

use super::kemar::Hrtf;
use super::scene::Scene;
use super::slot::{Placed, SourceSlot};

/// The pool grows by this many slots, and has as many to spare for the tails of sources that have ended.
pub const SLOTS_PER_BATCH: usize = 16;
/// The number of sources whose reflections get the head's filters, of which each takes six. Other sources' are panned.
const SOURCES_WITH_FILTERED_REFLECTIONS: usize = 4;

/// A source's claim to the head's filters.
struct Claim {
    priority: f32,
    /// The source's place in the active list.
    age_rank: usize,
}

/// The slots of all sources. Its lists have their full capacity from the start, so nothing here allocates.
pub struct SourcePool {
    pub slots: Vec<SourceSlot>,
    /// The indices of the slots that are taken, oldest first, so that the order of the sum does not depend on who has
    /// which slot.
    pub active: Vec<usize>,
    /// The indices of the slots that are free.
    idle: Vec<usize>,
    /// The lists that the slots came in, which the audio thread must not free.
    emptied_lists: Vec<Vec<SourceSlot>>,
    /// Where in the active list the last search ended.
    last_found: usize,
    claims: Vec<Claim>,
}

impl SourcePool {
    /// Makes a pool with no slots, which can grow to `most_slots`.
    pub fn new(most_slots: usize) -> Self {
        Self {
            slots: Vec::with_capacity(most_slots),
            active: Vec::with_capacity(most_slots),
            idle: Vec::with_capacity(most_slots),
            emptied_lists: Vec::with_capacity(most_slots / SLOTS_PER_BATCH),
            last_found: 0,
            claims: Vec::with_capacity(most_slots),
        }
    }

    pub fn grow(&mut self, mut more: Vec<SourceSlot>) {
        self.idle.extend(self.slots.len()..self.slots.len() + more.len());
        self.slots.append(&mut more);
        self.emptied_lists.push(more);
    }

    pub fn is_silent(&self, hrtf: &Hrtf) -> bool {
        self.active.iter().all(|&index| self.slots[index].emitter.is_resting(hrtf))
    }

    /// The index of the slot that a sound or a stream has.
    pub fn find(&mut self, placed: Placed) -> Option<usize> {
        // Games tend to go through their sources in the same order each time.
        let start = self.last_found.min(self.active.len());
        let mut places = (start..self.active.len()).chain(0..start);
        self.last_found = places.find(|&place| self.slots[self.active[place]].placed == placed)?;
        Some(self.active[self.last_found])
    }

    /// Takes a free slot or, if there is none, the oldest one that has only a tail left. Returns its index.
    pub fn take_slot(&mut self, is_only_tail: impl Fn(&SourceSlot) -> bool) -> Option<usize> {
        let index = match self.idle.pop() {
            Some(index) => index,
            None => {
                let place = self.active.iter().position(|&index| is_only_tail(&self.slots[index]))?;
                self.active.remove(place)
            }
        };
        self.active.push(index);
        Some(index)
    }

    /// Frees the slots whose tails have ended. Returns whether any slot has come into use or gone out of it.
    pub fn review(&mut self, has_voices: &[bool], hrtf: &Hrtf) -> bool {
        let mut has_changed = false;
        self.active.retain(|&index| {
            let slot = &mut self.slots[index];
            let was_in_use = slot.is_in_use();
            slot.review(has_voices[index]);
            has_changed |= slot.is_in_use() != was_in_use;

            let is_over = !slot.is_in_use() && slot.emitter.is_resting(hrtf);
            if is_over {
                self.idle.push(index);
            }
            !is_over
        });
        has_changed
    }

    /// Gives the head's filters to the `limit` most audible sources, and of equals to the oldest. The first few also
    /// get them for their reflections.
    pub fn share_out_filters(&mut self, limit: usize, scene: &Scene) {
        self.claims.clear();
        for (age_rank, &index) in self.active.iter().enumerate() {
            let slot = &self.slots[index];
            if slot.is_in_use() {
                self.claims.push(Claim { priority: slot.priority(scene), age_rank });
            }
        }

        let reflection_limit = limit.min(SOURCES_WITH_FILTERED_REFLECTIONS);
        let winners = move_strongest_first(&mut self.claims, limit);
        move_strongest_first(winners, reflection_limit);
        for (rank, claim) in self.claims.iter().enumerate() {
            self.slots[self.active[claim.age_rank]].emitter.set_detail(rank < limit, rank < reflection_limit);
        }
    }
}

/// Moves the `count` strongest claims to the start, in no certain order, and returns them.
fn move_strongest_first(claims: &mut [Claim], count: usize) -> &mut [Claim] {
    if count >= claims.len() {
        return claims;
    }
    let by_strength = |a: &Claim, b: &Claim| b.priority.total_cmp(&a.priority).then(a.age_rank.cmp(&b.age_rank));
    claims.select_nth_unstable_by(count, by_strength).0
}
