//! Song files give back their records, or say what is wrong with them.

use keyon_bank::{BankData, Record, decode, encode};

use super::{SONG, assert_contains, open};
use crate::format::vgs::container::fixed;
use crate::format::vgs::{Container, export, read};

fn pack(title: &str, classic: &[u8]) -> Vec<u8> {
    const ENTRY_COUNT_OFFSET: usize = 48;
    const TITLE_OFFSET: usize = 128;
    const SONG_OFFSET: usize = 320;

    let mut file = b"VGSPACK\0".to_vec();
    file.resize(SONG_OFFSET, 0);
    file[ENTRY_COUNT_OFFSET] = 1;
    file[TITLE_OFFSET..][..title.len()].copy_from_slice(title.as_bytes());
    file.extend(classic);
    file
}

#[test]
fn every_container_gives_back_the_records_whatever_the_file_is_called() {
    let song = read("a", "txt", SONG.as_bytes()).unwrap().song;
    let bare = fixed::write(&song.records);
    let classic = export(&song, Container::Classic).unwrap();
    let pack = pack("曲", &classic);
    let mut padded_v = export(&song, Container::V).unwrap();
    padded_v.extend([0x1F, 0xFF]);

    for file in [&classic, &bare, &pack, &padded_v] {
        assert_eq!(fixed::write(&open(file).song.records), bare);
    }
    assert_eq!(open(&pack).title, "曲");

    let bank = BankData { songs: vec![song], ..BankData::default() };
    assert_eq!(decode(&encode(&bank).unwrap()), Ok(bank));
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let error = read("a", "bgm", file).err().unwrap();
    assert_contains(&error.to_string(), cause);
}

#[test]
fn a_damaged_song_file_is_an_error_with_its_record() {
    let key_on_channel_6 = [5, 6, 0, 0, 0, 0, 0, 0];
    assert_refused(&key_on_channel_6, "record 0 is for channel 6");

    let label = [10, 0, 0, 0, 0, 0, 0, 0];
    let jump_to = |target| [9, 0, 0, 0, target, 0, 0, 0];
    assert_refused(&[label, jump_to(0)].concat(), "record 1 closes has no WAIT");
    assert_refused(&jump_to(7), "record 0 jumps to 7");

    let classic = export(&open(SONG).song, Container::Classic).unwrap();
    assert_refused(&classic[..99], "damaged or cut short");
    assert_refused(b"VGSBGM-V\0\0\0\0\0\0\0\0\xC0\x01", "cut short in record 0");
    assert_refused(b"VGSPACK\0", "cut short");
    assert_refused(b"hello", "not a VGS song file");
}

#[test]
fn a_jump_skips_a_target_that_is_no_label() {
    let master_volume = [4, 0, 0, 0, 1, 0, 0, 0];
    let wait = |samples| [7, 0, 0, 0, samples, 0, 0, 0];
    let jump_to_first_wait = [9, 0, 0, 0, 1, 0, 0, 0];

    let song = open([master_volume, wait(50), wait(99), jump_to_first_wait].concat()).song;
    assert_eq!(song.records[2..], [Record::Label, Record::Wait { ticks: 99 }, Record::Jump { target: 2 }]);
}
