//! One instance of an effect, as the host's threads share it.

use std::cell::UnsafeCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use keyon_bank::limits::SAMPLE_RATES;

use crate::abi::SourcePlacement;
use crate::buffers::HostBuffers;
use crate::effect::{AudioEffect, ParameterValues};

/// An effect with its parameters.
pub struct EffectInstance<E> {
    pub parameters: ParameterValues,
    wants_reset: AtomicBool,
    /// A panic may leave the effect in any state, so it never runs again.
    has_panicked: AtomicBool,
    /// Only the thread that processes uses the effect. There is none at a rate that the engine does not have.
    effect: UnsafeCell<Option<E>>,
}

/// Runs the work, or returns `None` if it panics. A panic that left a callback would abort the whole game.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

impl<E: AudioEffect> EffectInstance<E> {
    pub fn new(rate_hz: u32) -> Self {
        let effect = if SAMPLE_RATES.contains(&rate_hz) { Some(E::new(rate_hz)) } else { None };
        Self {
            parameters: ParameterValues::defaults(E::PARAMETERS),
            wants_reset: AtomicBool::new(false),
            has_panicked: AtomicBool::new(false),
            effect: UnsafeCell::new(effect),
        }
    }

    pub fn has_effect(&mut self) -> bool {
        self.effect.get_mut().is_some()
    }

    /// Runs a callback's work. Returns `None` if it panics, or if any work for this instance has panicked before.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        if self.has_panicked.load(Ordering::Relaxed) {
            return None;
        }
        let outcome = catch_panic(work);
        if outcome.is_none() {
            self.has_panicked.store(true, Ordering::Relaxed);
        }
        outcome
    }

    /// Has the effect reset before its next block, on the thread that processes.
    pub fn request_reset(&self) {
        self.wants_reset.store(true, Ordering::Relaxed);
    }

    /// Processes a block, or copies it through if the effect cannot take it.
    ///
    /// # Safety
    /// No other thread is processing this instance.
    pub unsafe fn process(&self, buffers: &HostBuffers, placement: Option<SourcePlacement>) {
        // SAFETY: Only this function reaches the effect through a shared reference, and on one thread at a time.
        let effect = unsafe { &mut *self.effect.get() };
        if let Some(effect) = effect
            && buffers.is_stereo()
        {
            if self.wants_reset.swap(false, Ordering::Relaxed) {
                effect.reset();
            }
            if effect.begin_block(&self.parameters, placement) {
                buffers.process_with(effect);
                return;
            }
        }
        buffers.copy_through();
    }

    pub fn release(self) {
        if let Some(effect) = self.effect.into_inner()
            && !self.has_panicked.into_inner()
        {
            effect.release();
        }
    }
}
