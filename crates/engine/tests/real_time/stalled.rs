//! While the audio is stalled, values keep only their newest state and all other requests queue.

use assert_no_alloc::{assert_no_alloc, violation_count};
use keyon_engine::authoring::Authoring;
use keyon_engine::{Error, Feed, Handle, PlayId, PlayOptions, Pose, Renderer, Room, SoundMode, Source, StreamId};

use super::banks::bank;
use super::{BUFFER_FRAMES, RATE_HZ, peak, render};

const QUEUE_LENGTH: usize = 1024;
const STALLED_FRAMES: usize = 3 * QUEUE_LENGTH;

/// A game in which a song, two sounds and two streams are being heard.
struct RunningGame {
    handle: Handle,
    renderer: Renderer,
    plays: [PlayId; 2],
    streams: [StreamId; 2],
}

impl RunningGame {
    fn new() -> Self {
        let (mut handle, renderer) = keyon_engine::open(&bank(0), RATE_HZ).unwrap();
        let ahead = Source::new([0.0, 0.0, 2.0]);
        handle.play_song("main").unwrap();
        let plays = std::array::from_fn(|_| handle.play_sound_at("zap", ahead, PlayOptions::default()).unwrap());
        let streams = std::array::from_fn(|_| handle.open_stream(ahead).unwrap());
        let mut game = Self { handle, renderer, plays, streams };
        game.listen();
        game
    }

    fn listen(&mut self) -> Vec<f32> {
        let saw: Vec<f32> = (0..BUFFER_FRAMES).map(|frame| (frame % 60) as f32 / 600.0).collect();
        let feeds = self.streams.map(|stream| Feed::mono(stream, &saw));
        let mut samples = vec![0.0; 2 * BUFFER_FRAMES];
        assert_no_alloc(|| self.renderer.render_with(&mut samples, feeds));
        assert_eq!(violation_count(), 0);
        samples
    }
}

/// A call that sets one value, from a number between 0 and 1.
type Setter = fn(&mut RunningGame, f32) -> Result<(), Error>;

fn to_the_right(x: f32) -> Source {
    Source::new([3.0 * x, 0.0, 1.0])
}

fn room(x: f32) -> Room {
    Room::new([-4.0; 3], [5.0 + x; 3])
}

const SETTERS: [Setter; 16] = [
    |game, x| game.handle.set_music_volume(x),
    |game, x| game.handle.set_sound_volume(x),
    |game, x| game.handle.set_tempo_scale(1.0 + 3.0 * x),
    |game, x| game.handle.set_layer("lead", x, 0.02),
    |game, x| game.handle.set_layer("echo", x, 1.0),
    |game, x| game.handle.set_muted(if x > 0.5 { 2 } else { 0 }),
    |game, x| game.handle.adjust_sound(game.plays[0], PlayOptions::default().volume(x).pan(x).pitch(x)),
    |game, x| game.handle.adjust_sound(game.plays[1], PlayOptions::default().pitch(-x)),
    |game, x| game.handle.set_listener(Pose::at([x, 0.0, 0.0])),
    |game, x| game.handle.place_sound(game.plays[0], to_the_right(x)),
    |game, x| game.handle.place_sound(game.plays[1], to_the_right(-x).occlusion(x)),
    |game, x| game.handle.place_stream(game.streams[0], to_the_right(x)),
    |game, x| game.handle.place_stream(game.streams[1], to_the_right(-x).spread(x)),
    |game, x| game.handle.set_room(Some(room(x))),
    |game, x| game.handle.set_hrtf_limit((2.0 * x) as u32),
    |game, x| game.handle.set_speaker_mode(x > 0.5),
];
const LAST_VALUE: f32 = 0.6;

fn passing_value(frame: usize) -> f32 {
    (frame % 10) as f32 / 10.0
}

#[test]
fn each_value_can_be_set_without_end_and_the_last_is_heard() {
    let untouched = RunningGame::new().listen();
    for (number, set) in SETTERS.into_iter().enumerate() {
        let mut stalled = RunningGame::new();
        for frame in 0..STALLED_FRAMES {
            set(&mut stalled, passing_value(frame)).unwrap();
        }
        set(&mut stalled, LAST_VALUE).unwrap();

        let mut set_once = RunningGame::new();
        set(&mut set_once, LAST_VALUE).unwrap();
        let expected = set_once.listen();
        assert!(expected != untouched, "setter {number} is heard");
        assert!(stalled.listen() == expected, "setter {number}");
    }
}

#[test]
fn no_value_takes_the_place_of_another() {
    let mut stalled = RunningGame::new();
    for frame in 0..STALLED_FRAMES {
        for set in SETTERS {
            set(&mut stalled, passing_value(frame)).unwrap();
        }
    }

    // A render call of no frames takes the requests, so this game has each value before the next is set.
    let mut prompt = RunningGame::new();
    for set in SETTERS {
        set(&mut stalled, LAST_VALUE).unwrap();
        set(&mut prompt, LAST_VALUE).unwrap();
        prompt.renderer.render(&mut []);
    }
    assert!(stalled.listen() == prompt.listen());
}

#[test]
fn values_take_no_room_in_the_queue() {
    let mut game = RunningGame::new();
    for frame in 0..STALLED_FRAMES {
        for set in SETTERS {
            set(&mut game, passing_value(frame)).unwrap();
        }
        game.handle.set_voice_limit(64).unwrap();
        game.handle.set_sound_mode(SoundMode::Mix).unwrap();
        if frame < QUEUE_LENGTH - 1 {
            game.handle.resume_song().unwrap();
        }
    }
    game.handle.stop_song().unwrap();

    assert_eq!(game.handle.stop_all_sounds(), Err(Error::QueueFull));
    game.handle.set_sound_volume(0.0).unwrap();
    game.handle.set_music_volume(0.0).unwrap();
    game.listen();
    assert_eq!(peak(&game.listen()), 0.0);
}

type GameCall = fn(&mut RunningGame) -> Result<(), Error>;

/// Asserts that calls sound the same whether the renderer takes each at once, or all of them together.
fn assert_order_is_kept(calls: &[GameCall]) {
    let mut stalled = RunningGame::new();
    let mut prompt = RunningGame::new();
    for call in calls {
        call(&mut stalled).unwrap();
        call(&mut prompt).unwrap();
        prompt.renderer.render(&mut []);
    }
    let expected = prompt.listen();
    assert!(peak(&expected) > 0.01);
    assert!(stalled.listen() == expected);
}

#[test]
fn a_layer_keeps_its_order_against_songs_and_banks() {
    assert_order_is_kept(&[
        |game| game.handle.set_layer("lead", 0.0, 0.05),
        |game| game.handle.crossfade_to("main", 1.0),
        |game| game.handle.set_layer("lead", 2.0, 0.1),
        |game| game.handle.set_music_volume(0.5),
        |game| game.handle.replace_bank(&bank(1)),
        |game| game.handle.set_layer("lead", 2.0, 0.1),
    ]);
}

#[test]
fn a_play_can_be_moved_and_adjusted_before_it_has_started() {
    assert_order_is_kept(&[
        |game| game.handle.set_listener(Pose::at([1.0, 0.0, 0.0])),
        |game| game.handle.play_sound("zap").map(|id| game.plays[0] = id),
        |game| game.handle.place_sound(game.plays[0], to_the_right(1.0)),
        |game| game.handle.adjust_sound(game.plays[0], PlayOptions::default().pitch(5.0)),
    ]);
}

#[test]
fn a_value_for_a_finished_play_never_reaches_the_next_play_on_its_channel() {
    let replace_play = |sets_values| {
        let (mut handle, mut renderer) = keyon_engine::open(&bank(0), RATE_HZ).unwrap();
        let first = handle.play_sound_at("zap", to_the_right(0.0), PlayOptions::default()).unwrap();
        handle.stop_sound(first).unwrap();
        handle.play_sound("zap").unwrap();
        if sets_values {
            handle.adjust_sound(first, PlayOptions::default().volume(0.0)).unwrap();
            handle.place_sound(first, to_the_right(100.0)).unwrap();
        }
        render(&mut renderer)
    };
    let expected = replace_play(false);
    assert!(peak(&expected) > 0.05);
    assert!(replace_play(true) == expected);
}
