//! MML is read however it was saved, and its mistakes are named with their lines.

use super::{SONG, assert_contains, open};
use crate::format::vgs::read;

#[test]
fn mml_as_people_save_it_is_the_same_song() {
    let with_byte_order_mark = format!("\u{FEFF}{SONG}");
    let utf_16 = with_byte_order_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis = [b"# \x8B\xC8\x95\x5C\r\n", SONG.replace('\n', " # x\r\n").as_bytes()].concat();
    let files = [
        utf_16,
        shift_jis,
        with_byte_order_mark.into_bytes(),
        SONG.replace('\n', "\r").into_bytes(),
        SONG.replace('\\', "¥").into_bytes(),
        SONG.replace(' ', "\t").replace("Ch", "cH").into_bytes(),
    ];

    let expected = open(SONG).song.records;
    for file in files {
        assert_eq!(read("song", "mml", &file).unwrap().song.records, expected);
    }
}

#[track_caller]
fn assert_refused(mml: &str, line: usize, cause: &str) {
    let error = read("a", "mml", mml.as_bytes()).err().unwrap();
    assert_eq!(error.line(), Some(line), "{error}");
    assert_contains(&error.to_string(), cause);
}

#[test]
fn a_faulty_line_or_command_is_an_error_with_its_place() {
    assert_refused("Ch0 c\n\nCh0 | v3", 3, "the loop that starts at this `|` has no");
    assert_refused("Ch6 c", 1, "there is no channel 6");
    assert_refused("Ch0 c0", 1, "at `C0`: a length needs a number from 1");
    assert_refused("Ch0 v2147483648", 1, "a volume needs a number");
    assert_refused("Ch0 r4^4", 1, "only a note can be tied");
    assert_refused("Ch0 c\nc d e", 2, "a line starts with");
}

#[test]
fn a_faulty_macro_is_an_error_with_its_place() {
    assert_refused("$a c(b)\n$b (a)\nCh0 (a)", 3, "the macro `a` reaches itself");
    assert_refused("$a c.\nCh1 d(a)e", 2, "at `.E` in the macro `a`: a dot needs");
    assert_refused("Ch0 (x)", 1, "no macro `x`");
    assert_refused("$a c\n$a d", 2, "the macro `a` is defined twice");

    let doublings: String = (1..60).map(|level| format!("$m{level} (m{0})(m{0})\n", level - 1)).collect();
    assert_refused(&format!("$m0 >\n{doublings}Ch0 (m59)"), 61, "the song expands to more");
}
