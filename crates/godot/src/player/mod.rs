//! The node that holds an engine. Its calls are in `music.rs` and `sounds.rs`.

mod music;
pub mod sharing;
mod sounds;

use godot::classes::node::InternalMode;
use godot::classes::{AudioStreamPlayer, Engine, Os};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use keyon_engine::{Boundary, Error, EventKind, Handle, Renderer};

use crate::bank::KeyonBank;
use crate::hints::{MASTER_BUS, offer_names};
use crate::stream::{KeyonStream, mix_rate_hz};

const SECONDS_BETWEEN_RELOADS: f64 = 0.25;

/// Plays a bank's music and sounds through one of Godot's buses, and tells of beats, cues and sections.
///
/// A call that fails prints why, and returns false. It pauses with the scene tree. In a debug build it takes up each
/// new version of its bank's file while the game runs.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct KeyonPlayer {
    #[export]
    #[var(set = set_bank)]
    bank: Option<Gd<KeyonBank>>,
    /// The song that starts when the node is ready, if any.
    #[export]
    #[var(set = set_song)]
    song: GString,
    /// The section that this song starts in, if not at its start.
    #[export]
    section: GString,
    #[export]
    #[var(set = set_bus)]
    #[init(val = MASTER_BUS.into())]
    bus: StringName,
    /// Whether 3D sounds are heard through a measured head. Otherwise they are panned, for speakers.
    #[export]
    pub headphones: bool,

    handle: Option<Handle>,
    /// A renderer that waits for the node to be in the tree.
    new_renderer: Option<Renderer>,
    output: Option<Gd<AudioStreamPlayer>>,
    /// The version of `bank` that the engine has, or 0.
    bank_version: u64,
    added_banks: Vec<AddedBank>,
    seconds_since_reload: f64,
    /// Whether a sound node has made it.
    is_automatic: bool,
    base: Base<Node>,
}

struct AddedBank {
    resource: Gd<KeyonBank>,
    version: u64,
}

#[godot_api]
impl KeyonPlayer {
    #[constant]
    const BEAT: i32 = 0;
    #[constant]
    const BAR: i32 = 1;
    #[constant]
    const SECTION_END: i32 = 2;

    /// The song has come to a row with a cue. `frame` counts on the clock of `get_frames_rendered`.
    #[signal]
    fn cue_reached(name: GString, beat: f64, frame: i64);
    /// A section has begun, however the song got there.
    #[signal]
    fn section_started(name: GString, beat: f64, frame: i64);
    /// A beat has begun. Beats are counted down the order from 0.
    #[signal]
    fn beat_started(beat: f64, frame: i64);
    /// A bar has begun.
    #[signal]
    fn bar_started(beat: f64, frame: i64);
    /// The song or its section has jumped back to this beat.
    #[signal]
    fn looped(beat: f64, frame: i64);
    /// A song that does not loop has ended.
    #[signal]
    fn song_finished(name: GString);

    #[func]
    fn set_bank(&mut self, bank: Option<Gd<KeyonBank>>) {
        self.bank = bank;
        self.bank_version = 0;
        self.base_mut().notify_property_list_changed();
    }

    #[func]
    fn set_song(&mut self, song: GString) {
        self.song = song;
        self.base_mut().notify_property_list_changed();
    }

    #[func]
    fn set_bus(&mut self, bus: StringName) {
        if let Some(output) = &mut self.output {
            output.set_bus(&bus);
        }
        self.bus = bus;
    }

    /// Adds the songs and sounds of another bank, such as a level's. Of two with one name, the later wins.
    #[func]
    fn add_bank(&mut self, bank: Gd<KeyonBank>) -> bool {
        let is_added = self.request(|handle| handle.add_bank(&key_of(&bank), &bank.bind().bank));
        if is_added {
            let version = bank.bind().version;
            self.added_banks.retain(|added| added.resource != bank);
            self.added_banks.push(AddedBank { resource: bank, version });
        }
        is_added
    }

    /// Takes an added bank away. Its song stops, and its loops are released.
    #[func]
    fn remove_bank(&mut self, bank: Gd<KeyonBank>) -> bool {
        self.added_banks.retain(|added| added.resource != bank);
        self.request(|handle| handle.remove_bank(&key_of(&bank)))
    }

    /// How many frames have been made, at the mix rate.
    #[func]
    fn get_frames_rendered(&self) -> i64 {
        self.handle.as_ref().map_or(0, |handle| handle.frames_rendered() as i64)
    }

    /// The version of Keyon's runtime.
    #[func]
    fn get_version() -> GString {
        keyon_engine::VERSION.into()
    }
}

#[godot_api]
impl INode for KeyonPlayer {
    fn enter_tree(&mut self) {
        sharing::offer(self.base().instance_id());
    }

    fn ready(&mut self) {
        if Engine::singleton().is_editor_hint() {
            self.base_mut().set_process(false);
            return;
        }
        let song = self.song.to_string();
        let section = self.section.to_string();
        if !song.is_empty() && self.request(|handle| handle.play_song(&song)) && !section.is_empty() {
            self.request(|handle| handle.enter_section(&section, Boundary::Beat));
        }
        self.follow_mix_rate();
    }

    fn process(&mut self, seconds: f64) {
        self.reload_files(seconds);
        self.take_up_new_banks();
        self.follow_mix_rate();
        self.emit_events();
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer_names(property, self.bank.as_ref(), &self.song.to_string());
    }
}

impl KeyonPlayer {
    /// Makes a call, and prints why if it fails. A play that is over is no fault of the game's.
    pub fn call<T>(&mut self, call: impl FnOnce(&mut Handle) -> Result<T, Error>) -> Option<T> {
        match self.current_handle().and_then(call) {
            Ok(result) => Some(result),
            Err(Error::StalePlay) => None,
            Err(error) => {
                godot_error!("{}: {error}", self.base().get_name());
                None
            }
        }
    }

    pub fn request(&mut self, call: impl FnOnce(&mut Handle) -> Result<(), Error>) -> bool {
        self.call(call).is_some()
    }

    /// The engine, which is opened when it is first needed, with the newest version of each bank.
    fn current_handle(&mut self) -> Result<&mut Handle, Error> {
        if let Some(resource) = &self.bank {
            let resource = resource.bind();
            if let Some(handle) = &mut self.handle {
                if resource.version != self.bank_version {
                    handle.replace_bank(&resource.bank)?;
                }
            } else {
                let (mut handle, renderer) = keyon_engine::open(&resource.bank, mix_rate_hz())?;
                handle.set_beat_events(true);
                self.handle = Some(handle);
                self.new_renderer = Some(renderer);
            }
            self.bank_version = resource.version;
        }

        let handle = self.handle.as_mut().ok_or_else(|| Error::BadBank("it has no bank".to_owned()))?;
        for added in &mut self.added_banks {
            let resource = added.resource.bind();
            if std::mem::replace(&mut added.version, resource.version) != resource.version {
                handle.add_bank(&key_of(&added.resource), &resource.bank)?;
            }
        }
        Ok(handle)
    }

    fn take_up_new_banks(&mut self) {
        // Any call brings the engine up to date first.
        if self.handle.is_some() {
            self.request(|_| Ok(()));
        }
    }

    fn reload_files(&mut self, seconds: f64) {
        self.seconds_since_reload += seconds;
        if self.seconds_since_reload < SECONDS_BETWEEN_RELOADS || !Os::singleton().is_debug_build() {
            return;
        }
        self.seconds_since_reload = 0.0;
        for resource in self.bank.iter_mut().chain(self.added_banks.iter_mut().map(|added| &mut added.resource)) {
            resource.bind_mut().reload_if_changed();
        }
    }

    /// Sees that Godot plays a renderer of its own rate, which changes with the device.
    fn follow_mix_rate(&mut self) {
        if self.handle.as_ref().is_some_and(|handle| handle.sample_rate() != mix_rate_hz()) {
            self.new_renderer = self.call(|handle| handle.set_sample_rate(mix_rate_hz()));
        }
        let Some(renderer) = self.new_renderer.take() else { return };

        let mut output = self.output.take().unwrap_or_else(|| {
            let output = AudioStreamPlayer::new_alloc();
            self.base_mut().add_child_ex(&output).internal(InternalMode::BACK).done();
            output
        });
        output.set_bus(&self.bus);
        output.set_stream(&KeyonStream::of_renderer(renderer));
        output.play();
        self.output = Some(output);
    }

    fn emit_events(&mut self) {
        while let Some(event) = self.handle.as_mut().and_then(Handle::next_event) {
            let name = &GString::from(event.name());
            let beat = event.beat();
            let frame = event.frame() as i64;
            match event.kind() {
                EventKind::Cue => self.signals().cue_reached().emit(name, beat, frame),
                EventKind::Section => self.signals().section_started().emit(name, beat, frame),
                EventKind::Beat => self.signals().beat_started().emit(beat, frame),
                EventKind::Bar => self.signals().bar_started().emit(beat, frame),
                EventKind::Loop => self.signals().looped().emit(beat, frame),
                EventKind::End => self.signals().song_finished().emit(name),
                _ => {}
            }
        }
    }
}

/// The name under which the engine has an added bank.
fn key_of(bank: &Gd<KeyonBank>) -> String {
    bank.instance_id().to_string()
}

fn boundary_of(number: i32) -> Result<Boundary, Error> {
    match number {
        KeyonPlayer::BEAT => Ok(Boundary::Beat),
        KeyonPlayer::BAR => Ok(Boundary::Bar),
        KeyonPlayer::SECTION_END => Ok(Boundary::SectionEnd),
        _ => Err(Error::OutOfRange(format!("{number} is none of BEAT, BAR and SECTION_END"))),
    }
}
