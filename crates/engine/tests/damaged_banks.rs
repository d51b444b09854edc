//! A bank that is damaged under a valid checksum must not upset the engine.

use keyon_bank::{seal, unseal};

#[test]
fn damage_under_a_valid_checksum_gives_an_error_or_finite_samples() {
    let body = unseal(include_bytes!("frog.kob")).unwrap();
    let mut played = 0;
    for index in 0..body.len() {
        for flipped in [0x01, 0x40, 0x80, 0xFF] {
            let mut damaged = body.clone();
            damaged[index] ^= flipped;
            let Ok(bank) = keyon_engine::Bank::from_bytes(&seal(&damaged, false)) else { continue };
            let Some(name) = bank.song_names().next() else { continue };
            let (mut handle, mut renderer) = keyon_engine::open(&bank, 8_000).unwrap();
            handle.play_song(name).unwrap();
            let mut samples = [0.0; 4_000];
            renderer.render(&mut samples);
            assert!(samples.iter().all(|sample| sample.is_finite()), "byte {index}");
            played += 1;
        }
    }
    assert!(played > 0);
}
