//! A bank that is damaged under a valid checksum must not upset the engine.

use keyon_bank::{Packing, seal, unseal};
use keyon_engine::Bank;

/// Plays the start of a bank file's first song. Gives `None` if the file is refused or has no song.
fn play_first_song(file: &[u8]) -> Option<Vec<f32>> {
    let bank = Bank::from_bytes(file).ok()?;
    let name = bank.song_names().next()?;

    let (mut handle, mut renderer) = keyon_engine::open(&bank, 8_000).unwrap();
    handle.play_song(name).unwrap();
    let mut samples = vec![0.0; 4_000];
    renderer.render(&mut samples);
    Some(samples)
}

#[test]
fn damage_under_a_valid_checksum_gives_an_error_or_finite_samples() {
    let body = unseal(include_bytes!("frog.kob")).unwrap();
    let mut played_count = 0;

    for index in 0..body.len() {
        for flipped_bits in [0x01, 0x40, 0x80, 0xFF] {
            let mut damaged = body.clone();
            damaged[index] ^= flipped_bits;

            if let Some(samples) = play_first_song(&seal(&damaged, Packing::Deflated)) {
                assert!(samples.iter().all(|sample| sample.is_finite()), "byte {index}");
                played_count += 1;
            }
        }
    }
    assert!(played_count > 0);
}
