//! The banks that were stored with a release still decode, and are written again byte for byte.

use keyon_bank::{decode, encode};

const MODELLED_BANK: &[u8] = include_bytes!("../../../tests/frozen/format-1.kob");
/// A bank with no `vgs` song, which is packed in another way.
const DEFLATED_BANK: &[u8] = include_bytes!("../../../tests/frozen/format-1-deflated.kob");

#[test]
fn the_deflated_bank_of_format_1_has_the_same_song() {
    let deflated = decode(DEFLATED_BANK).unwrap();
    let modelled = decode(MODELLED_BANK).unwrap();
    assert_eq!(deflated.songs, modelled.songs[..1]);
}

#[test]
fn the_banks_of_format_1_are_written_as_they_were() {
    for file in [MODELLED_BANK, DEFLATED_BANK] {
        let bank = decode(file).unwrap();
        assert_eq!(encode(&bank).unwrap(), file);
    }
}
