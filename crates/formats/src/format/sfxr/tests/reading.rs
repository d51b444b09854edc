//! Each format gives the right sliders, or says what is wrong with it.

use super::read_text;
use crate::format::remark::texts;
use crate::format::sfxr::binary::{read_rfx, read_sfs};
use crate::format::sfxr::sliders::{SLIDER_COUNT, SfxrProgram, Sliders};
use crate::format::sfxr::text::read_share_string;
use crate::format::sfxr::{SfxrError, import_json, read_binary};

/// Stands for the offset of a slider that a file does not have.
const ABSENT: usize = 0;

/// Makes a file that has the value n / 100 at the nth offset.
fn numbered_file(header: &[u8], size: usize, offsets: [usize; SLIDER_COUNT]) -> Vec<u8> {
    let mut bytes = header.to_vec();
    bytes.resize(size, 0);
    for (number, offset) in (1_u8..).zip(offsets) {
        if offset != ABSENT {
            let value = f32::from(number) / 100.0;
            bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
        }
    }
    bytes
}

fn consecutive_offsets(first: usize) -> [usize; SLIDER_COUNT] {
    std::array::from_fn(|index| first + 4 * index)
}

fn numbered_share_string() -> String {
    bs58::encode(numbered_file(&[2], 89, consecutive_offsets(1))).into_string()
}

fn numbered_sliders() -> Sliders {
    read_share_string(&numbered_share_string()).unwrap()
}

#[test]
fn a_share_string_has_each_slider_in_its_place() {
    let sliders = numbered_sliders();
    let number = |value: f64| (100.0 * value).round();
    assert_eq!(number(sliders.p_env_punch), 3.0);
    assert_eq!(number(sliders.p_base_freq), 5.0);
    assert_eq!(number(sliders.p_arp_speed), 12.0);
    assert_eq!(number(sliders.p_lpf_resonance), 20.0);
    assert_eq!(number(sliders.p_hpf_ramp), 22.0);
}

#[test]
fn an_rfx_file_has_each_slider_in_its_place() {
    let file = numbered_file(b"rFX \xC8\0\x60\0\0\0\0\0\x02", 104, consecutive_offsets(16));
    let expected = Sliders { program: SfxrProgram::Rfxgen, sound_vol: 0.0, ..numbered_sliders() };
    assert_eq!(read_rfx(&file).unwrap(), expected);
}

#[test]
fn each_version_of_an_sfs_file_has_each_slider_in_its_place() {
    let expected = Sliders { program: SfxrProgram::Sfxr, sound_vol: 0.5, ..numbered_sliders() };

    let newest = [48, 52, 60, 56, 12, 16, 20, 24, 36, 40, 101, 97, 28, 32, 93, 85, 89, 69, 73, 65, 77, 81];
    let version_102 = numbered_file(&[102, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0x3F], 105, newest);
    assert_eq!(read_sfs(&version_102).unwrap(), expected);

    let version_101 = numbered_file(&[101, 0, 0, 0, 2], 101, newest.map(|offset| offset - 4));
    assert_eq!(read_sfs(&version_101).unwrap(), expected);

    let oldest = [40, 44, 52, 48, 8, 12, 16, ABSENT, 28, 32, ABSENT, ABSENT, 20, 24, 85, 77, 81, 61, 65, 57, 69, 73];
    let version_100 = numbered_file(&[100, 0, 0, 0, 2], 89, oldest);
    let expected = Sliders { p_freq_dramp: 0.0, p_arp_mod: 0.0, p_arp_speed: 0.0, ..expected };
    assert_eq!(read_sfs(&version_100).unwrap(), expected);
}

#[test]
fn a_share_string_is_found_in_a_link_or_in_wrapped_lines() {
    let digits = numbered_share_string();
    let expected = read_text(&digits).unwrap().unwrap();
    for text in [
        format!("https://sfxr.me/#{digits}\n"),
        format!("\u{FEFF} <sfxr.me/#{digits}>"),
        format!("#{digits}"),
        format!("{}\r\n{}\r\n", &digits[..70], &digits[70..]),
    ] {
        assert_eq!(read_text(&text).unwrap().as_ref(), Some(&expected), "{text}");
    }
}

#[test]
fn other_text_is_left_for_other_readers() {
    assert_eq!(read_text("format = 1 # sfxr").unwrap(), None);
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, SfxrError>, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn what_is_damaged_says_why() {
    let share_string = bs58::encode([1; 89]).into_string();
    assert_refused(read_text(&share_string[..90]), "copy all of it");
    assert_refused(read_text("https://sfxr.me/#0O"), "invalid character");

    assert_refused(read_text("{\n\"p_duty\": true}"), "line 2");
    assert_refused(read_text(r#"{"name": 1}"#), "no sliders");
    assert_refused(read_text(r#"{"wave_type": 7}"#), "must be 0, 1, 2 or 3");
    assert_refused(read_text(r#"{"p_env_decay": 1e200}"#), "the limit is 30 s");

    assert_refused(read_binary("rfx", b"rFX \xC8\0"), "cut short");
    assert_refused(read_binary("rfx", b"rFX \x78\0"), "version 120");
    assert_refused(read_binary("sfs", b""), "version 100, 101 or 102");
    let sfs_of_nans = [[102, 0, 0, 0].as_slice(), &[0xFF; 101]].concat();
    assert_refused(read_binary("bin", &sfs_of_nans), "not a number");
}

#[test]
fn an_unknown_slider_is_named_but_what_jsfxr_itself_writes_is_not() {
    let text = r#"{"oldParams": true, "wave_type": 0, "p_base_frq": 0.6, "sample_rate": 44100}"#;
    let remarks = import_json("zap".parse().unwrap(), text).unwrap().remarks;
    assert_eq!(texts(&remarks), ["warning: \"p_base_frq\" is not one of jsfxr's sliders, and was left out of `zap`"]);
}

#[test]
fn an_object_of_sounds_gives_each_its_name_and_sliders() {
    let laser = r#"{"wave_type": 1, "p_base_freq": 0.6}"#;
    let text = format!(r#"{{"laser": {laser}, "big boom": {{"wave_type": 3}}}}"#);
    let sounds = import_json("file".parse().unwrap(), &text).unwrap().project.sounds;
    assert_eq!(sounds.keys().map(|name| name.as_str()).collect::<Vec<_>>(), ["laser", "big-boom"]);
    assert_eq!(*sounds[0], read_text(laser).unwrap().unwrap());
}
