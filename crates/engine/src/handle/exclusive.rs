//! Lets a handle be shared between threads, although the ends of its queues cannot be.

use std::sync::{Mutex, PoisonError};

/// A value that can only be reached through `&mut`, which makes it `Sync`. The mutex is never locked.
pub struct Exclusive<T>(Mutex<T>);

impl<T> Exclusive<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}
