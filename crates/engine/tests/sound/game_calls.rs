//! What must not change the sound: bad arguments, and the size of the game's buffers.

use keyon_engine::{Bank, Error, Handle, PlayId, PlayOptions, Renderer, SoundRules};
use keyon_tools::testing::{RATE, frames, peak};

/// A bank that uses every kind of record and every parameter.
const FULL_BANK: &[u8] = include_bytes!("../../../../tests/frozen/format-1.kob");

/// The engine while it plays a song and a looping sound of [`FULL_BANK`].
struct BusyEngine {
    handle: Handle,
    renderer: Renderer,
    sound: PlayId,
}

impl BusyEngine {
    fn start() -> Self {
        let (mut handle, renderer) = keyon_engine::open(&Bank::from_bytes(FULL_BANK).unwrap(), RATE).unwrap();
        handle.play_song("notes").unwrap();
        let sound = handle.play_sound("engine").unwrap();
        Self { handle, renderer, sound }
    }

    fn assert_every_call_refuses(&mut self, number: f32) {
        let handle = &mut self.handle;
        assert_out_of_range(handle.set_music_volume(number));
        assert_out_of_range(handle.set_sound_volume(number));
        assert_out_of_range(handle.crossfade_to("notes", number));
        assert_out_of_range(handle.fade_out_song(number));
        assert_out_of_range(handle.seek_song(number.into()));
        assert_out_of_range(handle.set_tempo_scale(number));
        assert_out_of_range(handle.set_layer("top", number, 0.0));
        assert_out_of_range(handle.set_layer("top", 0.5, number));
        assert_out_of_range(handle.duck_music(number, 0.0));
        assert_out_of_range(handle.duck_music(6.0, number));
        assert_out_of_range(handle.set_music_low_pass(number, 0.0));
        assert_out_of_range(handle.set_music_low_pass(500.0, number));
        assert_out_of_range(handle.set_group_volume("default", number, 0.0));
        assert_out_of_range(handle.set_group_volume("default", 0.5, number));
        assert_out_of_range(handle.restore_music(&handle.save_music(), number));
        assert_out_of_range(handle.set_sound_rules("zap", SoundRules::default().cooldown(number)));
        assert_out_of_range(handle.set_sound_rules("zap", SoundRules::default().duck(number)));
        assert_out_of_range(handle.set_sound_velocity(self.sound, [0.0, number, 0.0]));
        assert_out_of_range(handle.set_listener_velocity([0.0, number, 0.0]));
        assert_out_of_range(handle.set_doppler_scale(number));

        let plain = PlayOptions::default();
        for options in [plain.volume(number), plain.pan(number), plain.pitch(number)] {
            assert_out_of_range(handle.adjust_sound(self.sound, options));
            assert_out_of_range(handle.play_sound_with("zap", options));
        }
    }
}

#[track_caller]
fn assert_out_of_range<T>(outcome: Result<T, Error>) {
    let error = outcome.err();
    assert!(matches!(error, Some(Error::OutOfRange(_))), "{error:?}");
}

#[test]
fn every_call_refuses_what_is_no_number_and_the_sound_goes_on_unchanged() {
    let undisturbed = frames(&mut BusyEngine::start().renderer, 0.3);
    assert!(peak(undisturbed.as_flattened()) > 0.05);

    let mut engine = BusyEngine::start();
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        engine.assert_every_call_refuses(number);
    }
    assert!(frames(&mut engine.renderer, 0.3) == undisturbed);
}

#[test]
fn buffers_of_any_size_give_the_same_samples() {
    let in_one_buffer = frames(&mut BusyEngine::start().renderer, 3.0);

    for buffer_frames in [1, 64, 1000] {
        let mut engine = BusyEngine::start();
        let mut in_many_buffers = vec![[f32::NAN; 2]; in_one_buffer.len()];
        for buffer in in_many_buffers.chunks_mut(buffer_frames) {
            engine.renderer.render(buffer.as_flattened_mut());
        }
        assert!(in_many_buffers == in_one_buffer, "{buffer_frames}");
    }
}
