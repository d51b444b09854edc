//! Modules that are cut short, damaged or too large.

use super::files::{ModuleFile, put, sine};
use super::{KINDS, Kind};
use crate::format::tracker::testing::{import, report};

const BUSY: &str = "0 0 C-4 1 32 A04, 1 0 E-4 . . F10, 2 1 G-4 1 . E93, 3 1 off . . D00";

#[test]
fn a_file_that_is_cut_anywhere_is_refused_or_reported() {
    for kind in KINDS {
        let file = ModuleFile::new(kind, BUSY);
        let bytes = file.bytes();
        for length in (0..bytes.len()).step_by(37) {
            let is_silent = import(&file.name(), &bytes[..length])
                .is_ok_and(|imported| !report(&imported).concat().contains("cut short"));
            assert!(!is_silent, "{kind:?} of {length} bytes");
        }
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_a_project_that_saves() {
    let mut random = fastrand::Rng::with_seed(20);
    let mut refusals = 0;
    for kind in KINDS {
        let file = ModuleFile { envelope: vec![(0, 64), (9, 0)], ..ModuleFile::new(kind, BUSY) };
        for _ in 0..60 {
            let mut bytes = file.bytes();
            for _ in 0..12 {
                let offset = random.usize(..bytes.len());
                bytes[offset] = random.u8(..);
            }
            refusals += usize::from(import(&file.name(), bytes).is_err());
        }
    }
    assert!((1..120).contains(&refusals), "{refusals}");
}

#[test]
fn a_header_that_asks_for_too_much_is_refused_before_it_is_given() {
    let whole = ModuleFile::new(Kind::It, BUSY).bytes();
    let refusal = |offset: usize, bytes: &[u8]| {
        let mut file = whole.clone();
        put(&mut file, offset, bytes);
        import("a.it", file).unwrap_err()
    };
    assert_eq!(
        refusal(ModuleFile::IT_SAMPLE + 48, &[0xFF; 4]),
        "a.it: it has more than the limit of 20000000 frames in its samples"
    );
    assert_eq!(
        refusal(34, &[0, 1]),
        "a.it: it is damaged: its number of instruments is 256 at byte 34, and must be 0 to 255"
    );
}

#[test]
fn loops_inside_loops_cannot_unroll_without_end() {
    let nested =
        "60 0 C-4 1 . E6F, 61 1 . . . E6F, 62 2 . . . E6F, 63 3 . . . E6F, 0 0 . . . E60, 0 1 . . . E60, 0 2 . . . E60";
    let error = import("a.xm", ModuleFile::new(Kind::Xm, nested).bytes()).unwrap_err();
    assert_eq!(error, "a.xm: it has more than the limit of 65536 rows to play");
}

#[test]
fn a_module_is_known_by_its_content_and_another_file_by_that_name_is_refused() {
    for kind in KINDS {
        let file = ModuleFile { frames: sine(600, 30), ..ModuleFile::new(kind, BUSY) };
        assert_eq!(import("mod.song", file.bytes()).unwrap().project.samples.len(), 1);
    }
    assert_eq!(import("a.xm", "format = 1").unwrap_err(), "a.xm: it is not an XM, S3M or IT module");
}
