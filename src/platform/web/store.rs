//! Keeps the user's work in the browser's storage.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use keyon_session::error::FileError;
use keyon_session::platform::recovery::{Abandoned, Claim, Keeping, RecoveryStore, UnsavedWork};
use wasm_bindgen::JsError;
use wasm_bindgen::closure::Closure;

use super::host::{KeptWork, WorkStore};

pub struct BrowserStore {
    store: WorkStore,

    /// The failure that the user has been told of.
    reported: RefCell<Option<String>>,
}

impl BrowserStore {
    pub fn new(store: WorkStore) -> Self {
        Self { store, reported: RefCell::default() }
    }

    fn read(&self, work: &KeptWork) -> Option<Abandoned> {
        let age = Duration::from_millis((js_sys::Date::now() - work.time()) as u64);
        let claim = Box::new(KeptClaim { store: self.store.clone(), id: work.id() });
        Abandoned::from_copy(Path::new("The kept work"), &work.text(), age, claim)
    }
}

impl RecoveryStore for BrowserStore {
    /// Writing the text is slow for a long song, so the store asks for it only when it is ready to write.
    fn keep(&self, work: UnsavedWork) {
        let make_text = move || work.to_copy().map_err(|error| JsError::new(&error.to_string()));
        self.store.keep(Closure::<dyn Fn() -> Result<String, JsError>>::new(make_text).into_js_value());
    }

    fn clear(&self) {
        self.store.detach();
    }

    fn take_failure(&self) -> Option<FileError> {
        let failure = self.store.failure();
        let is_new = self.reported.replace(failure.clone()).is_none();
        failure.filter(|_| is_new).map(FileError::Store)
    }

    fn keeping(&self) -> Keeping {
        if self.store.failure().is_some() { Keeping::Failing } else { Keeping::ForGood }
    }

    fn abandoned(&self) -> Vec<Abandoned> {
        self.store.list().iter().filter_map(|work| self.read(work)).collect()
    }
}

struct KeptClaim {
    store: WorkStore,
    id: String,
}

impl Claim for KeptClaim {
    fn take_over(self: Box<Self>) {
        self.store.take_over(&self.id);
    }

    fn discard(self: Box<Self>) {
        self.store.remove(&self.id);
    }
}
