//! Channels that repeat what another channel does.

use keyon_bank::{Action, ChannelSetup, Follow, Song, TICKS_PER_BEAT};
use keyon_tools::testing::assert_near;

use crate::builder::{SongBuilder, play_song, sine, song_bank};
use crate::keys::{A5, C4};

/// Adds a channel that follows the first at half its volume, 20 cents higher.
fn with_follower(mut song: Song, delay_ticks: u32) -> Song {
    let follow = Follow { leader: 0, delay_ticks, volume: 0.5, detune_cents: 20.0 };
    song.channels.push(ChannelSetup { follow: Some(follow), ..ChannelSetup::default() });
    song
}

#[test]
fn a_follower_is_later_quieter_and_detuned_also_across_the_loop() {
    let rest = SongBuilder::new().section("loop").wait_beats(1.5);
    let song = rest.key_on(A5).wait_beats(0.25).cut().wait_beats(0.25).repeat().build();
    let heard = play_song(&song_bank(sine(), with_follower(song, TICKS_PER_BEAT * 3 / 4)), 2.0);

    assert_near(heard.onsets()[1], 0.75 + 0.375, 1e-4);
    let repeat = heard.part(1.14, 1.24);
    assert_near(repeat.level(), 0.5, 0.01);
    assert_near(repeat.key(), 81.2, 0.01);
}

#[test]
fn a_follower_that_is_flooded_still_ends() {
    const BEATS: u32 = 8;
    const RETRIGGERS_PER_BEAT: u32 = 1024;

    let mut leader = SongBuilder::new().key_on(C4);
    for _ in 0..BEATS * RETRIGGERS_PER_BEAT {
        leader = leader.action(Action::Retrigger).wait_beats(1.0 / f64::from(RETRIGGERS_PER_BEAT));
    }
    let song = with_follower(leader.build(), BEATS * TICKS_PER_BEAT);

    let heard = play_song(&song_bank(sine(), song), 9.0);
    assert!(heard.at(5.0).level() > 0.0);
    assert_eq!(heard.part(8.5, 9.0).level(), 0.0);
}
