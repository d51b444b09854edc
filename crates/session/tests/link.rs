//! A session whose engine is reached only through bytes, or answers late.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use keyon_engine::Bank;
use keyon_engine::authoring::Studio;
use keyon_session::Session;
use keyon_session::audio::KeySource;
use keyon_session::link::EngineLink;
use keyon_session::link::arguments::PlaySettings;
use keyon_session::link::local::LocalLink;
use keyon_session::link::message::EngineMessage;
use keyon_session::link::number::MessageNumber;
use keyon_session::link::remote::{Port, RemoteEngine, RemoteLink};
use keyon_session::link::report::EngineReport;
use keyon_session::options::Options;
use keyon_session::platform::Platform;
use keyon_session::stage::log::LogLine;
use keyon_session::workspace::Workspace;
use keyon_tools::testing::{RATE, project};

const INVADERS: &str = include_str!("../../../songs/invaders.keyon");
const FRAMES_PER_STEP: usize = 4800;

/// Carries bytes straight to an engine, and brings back one report for each time it is polled.
struct DirectPort {
    engine: Rc<RefCell<RemoteEngine>>,
    has_reported: bool,
}

impl Port for DirectPort {
    fn post(&mut self, packet: &[u8]) {
        self.engine.borrow_mut().receive(packet);
    }

    fn take(&mut self) -> Option<Vec<u8>> {
        self.has_reported = !self.has_reported;
        self.has_reported.then(|| self.engine.borrow_mut().report())
    }
}

/// A link whose reports can be held back.
struct LateLink {
    link: LocalLink,
    is_reporting: Rc<Cell<bool>>,
}

impl EngineLink for LateLink {
    fn send(&mut self, number: MessageNumber, message: EngineMessage<'_>) {
        self.link.send(number, message);
    }

    fn poll(&mut self) -> Option<EngineReport> {
        if self.is_reporting.get() { self.link.poll() } else { None }
    }
}

type Render = Box<dyn FnMut(&mut [f32])>;

/// A session, and all that its engine has rendered.
struct LinkRig {
    session: Session,
    render: Render,
    heard: Vec<f32>,
}

impl LinkRig {
    fn new<Link: EngineLink + 'static>(wrap: impl FnOnce(LocalLink) -> Link) -> Self {
        let (studio, mut renderer) = Studio::open(&Bank::default(), RATE).unwrap();
        Self::with(wrap(LocalLink::new(studio)), Box::new(move |samples| renderer.render(samples)))
    }

    fn remote() -> Self {
        let engine = Rc::new(RefCell::new(RemoteEngine::open(RATE).unwrap()));
        let link = RemoteLink::new(DirectPort { engine: Rc::clone(&engine), has_reported: false });
        Self::with(link, Box::new(move |samples| engine.borrow_mut().renderer.render(samples)))
    }

    fn with(link: impl EngineLink + 'static, render: Render) -> Self {
        let mut session = Session::new(Platform::in_memory(), Options::default());
        session.start_project(project(INVADERS));
        session.live.set_link(Some(Box::new(link)));
        Self { session, render, heard: Vec::new() }
    }

    /// Does something, and renders a little.
    fn step(&mut self, action: impl FnOnce(&mut Session)) {
        self.session.begin_frame();
        action(&mut self.session);
        self.session.sync_sound();

        let mut samples = vec![0.0; 2 * FRAMES_PER_STEP];
        (self.render)(&mut samples);
        self.heard.extend(samples);
    }

    fn play_in_every_workspace(&mut self) {
        let key = "E-4".parse().unwrap();
        self.step(Session::play_or_stop);
        self.step(|session| session.options.metronome = true);
        self.step(|session| session.press_key(KeySource::Pointer, key, None));
        self.step(|session| session.editor.set("tempo", |draft| draft.song().bpm = 133.0));
        self.step(|session| session.release_key(KeySource::Pointer));
        self.step(|session| session.editor.toggle_mute(0));

        self.step(|session| session.enter(Workspace::Sounds));
        self.step(Session::play_sound_once);
        self.step(Session::play_sound_once);

        self.step(|session| session.enter(Workspace::Stage));
        self.step(|session| session.enter_staged_section("won"));
        self.step(|session| session.stage_song("invaders"));
        self.step(|session| session.press_stage_sound("saucer"));
        for pan in [0.25, 0.5] {
            self.step(|session| session.set_stage_play_settings(PlaySettings { pan, ..PlaySettings::default() }));
        }
        self.step(|session| {
            let mut space = session.stage.space;
            space.choose(1);
            space.head.yaw_degrees = 30.0;
            space.room.is_enabled = true;
            session.set_stage_space(space);
        });
        self.step(|session| session.press_stage_sound("saucer"));
    }

    fn log(&self) -> Vec<String> {
        self.session.stage.log.lines().map(text_of).collect()
    }

    fn log_without_events(&self) -> Vec<String> {
        let lines = self.session.stage.log.lines();
        lines.filter(|line| !matches!(line, LogLine::Event(_))).map(text_of).collect()
    }
}

fn text_of(line: &LogLine) -> String {
    match line {
        LogLine::Call(text) | LogLine::Event(text) => text.clone(),
        LogLine::Error(error) => error.to_string(),
    }
}

#[test]
fn a_link_through_bytes_gives_the_same_samples_scopes_and_log() {
    let mut local = LinkRig::new(|link| link);
    let mut remote = LinkRig::remote();
    local.play_in_every_workspace();
    remote.play_in_every_workspace();

    assert!(local.heard.iter().any(|sample| sample.abs() > 0.05));
    assert!(remote.heard == local.heard);
    assert!(remote.session.live.scope.master == local.session.live.scope.master);
    assert_eq!(remote.log(), local.log());
}

#[test]
fn the_log_shows_calls_as_a_game_writes_them_and_one_line_for_a_knob() {
    let mut rig = LinkRig::new(|link| link);
    rig.play_in_every_workspace();

    let expected = [
        "replace_bank(&bank)",
        "enter_section(\"won\", Boundary::Bar)",
        "no song is playing",
        "play_song(\"invaders\")",
        "play_sound(\"saucer\")",
        "adjust_sound(id, PlayOptions::default().pan(0.5))",
        "set_listener(Pose::default().turned(30.0, 0.0, 0.0))",
        "set_room(Some(Room::new([-4.5, -1.7, -3.5], [4.5, 2.3, 3.5]).reflectivity(0.6)))",
        "place_sound(id, Source::new([-2.0, 0.0, 1.5]))",
        "release_sound(id)",
    ];
    assert_eq!(rig.log_without_events(), expected);
}

#[test]
fn a_session_goes_on_while_the_engine_has_not_answered() {
    let is_reporting = Rc::new(Cell::new(false));
    let mut rig = LinkRig::new(|link| LateLink { link, is_reporting: Rc::clone(&is_reporting) });
    rig.step(|session| session.enter(Workspace::Stage));
    rig.step(|session| session.enter_staged_section("won"));
    rig.step(|session| session.stage_song("invaders"));
    rig.step(|session| session.press_stage_sound("saucer"));
    assert!(rig.session.is_playing());
    assert!(rig.session.stage.sounds.is_playing("saucer"));
    assert_eq!(rig.log().len(), 4);

    is_reporting.set(true);
    rig.session.sync_sound();
    assert!(rig.session.is_playing());
    assert!(rig.session.stage.sounds.is_playing("saucer"));
    assert_eq!(rig.log()[1..3], ["enter_section(\"won\", Boundary::Bar)", "no song is playing"]);
}
