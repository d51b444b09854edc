//! `keyon.h` comes from the source, and keeps what was released.
//! `KEYON_UPDATE_DOCS=1 cargo test -p keyon-c` rewrites it.

mod declarations;
mod generate;

use std::{env, fs};

use declarations::declarations;

const HEADER_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include/keyon.h");
const RELEASED_HEADER: &str = include_str!("../../../../tests/frozen/keyon-1.h");

#[test]
fn the_header_is_what_the_source_says() {
    let generated = generate::header();
    if env::var_os("KEYON_UPDATE_DOCS").is_some() {
        fs::write(HEADER_PATH, &generated).unwrap();
    }

    let checked_in = fs::read_to_string(HEADER_PATH).unwrap().replace("\r\n", "\n");
    assert!(checked_in == generated, "keyon.h is stale: run `KEYON_UPDATE_DOCS=1 cargo test -p keyon-c`");
}

#[test]
fn every_released_declaration_is_kept() {
    let released = declarations(RELEASED_HEADER);
    assert!(released.contains("int32_t keyon_stop_song ( Keyon * keyon )"));
    assert!(released.contains("enum KeyonError : KEYON_ERROR_NULL = - 1"));

    let current = declarations(&generate::header());
    let lost: Vec<_> = released.difference(&current).collect();
    assert!(lost.is_empty(), "these are changed or gone: {lost:#?}");
}

#[test]
#[cfg(unix)]
fn old_and_new_c_and_cpp_compile_the_header_without_a_warning() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let header = generate::header();
    for (language, standard) in [("c", "c89"), ("c", "c17"), ("c++", "c++98"), ("c++", "c++17")] {
        let mut compiler = Command::new("cc")
            .args(["-x", language, &format!("-std={standard}")])
            .args(["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-"])
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        compiler.stdin.take().unwrap().write_all(header.as_bytes()).unwrap();
        assert!(compiler.wait().unwrap().success(), "{standard}");
    }
}
