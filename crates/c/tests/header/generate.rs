//! Writes `keyon.h`. cbindgen translates each file of `src/api` into a section, under the file's `//!` comment.

use std::fs;
use std::path::Path;

use cbindgen::{Builder, Config, DocumentationStyle, EnumConfig, Language, RenameRule, Style};

const API_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/api");

/// The header's sections, as paths from `src/api`.
const SECTIONS: [&str; 8] =
    ["../types.rs", "engine.rs", "banks.rs", "mix.rs", "songs.rs", "sounds.rs", "spatial_types.rs", "spatial.rs"];

const PREFIX_LINE: &str = "// Prefix in C: ";

const OPENING: &str = r#"
// This file is generated from crates/c/src/api. Edit that, and run: KEYON_UPDATE_DOCS=1 cargo test -p keyon-c

#ifndef KEYON_H
#define KEYON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// An open engine.
typedef struct Keyon Keyon;
"#;

const CLOSING: &str = "
#ifdef __cplusplus
}
#endif

#endif
";

/// Returns the whole text of the header.
pub fn header() -> String {
    let folder = Path::new(API_FOLDER);
    let module = fs::read_to_string(folder.join("mod.rs")).unwrap();
    for file in declared_names(&module, &["mod ", "pub mod "]) {
        assert!(SECTIONS.contains(&format!("{file}.rs").as_str()), "{file}.rs needs a place in `SECTIONS`");
    }

    let mut header = module_comment(&module).concat() + OPENING;
    for file in SECTIONS {
        header += &section(&folder.join(file));
    }
    header += CLOSING;

    with_block_comments(&with_plain_enums(&header))
}

fn section(path: &Path) -> String {
    let source = fs::read_to_string(path).unwrap();
    let mut heading = module_comment(&source);
    heading[0] = format!("// ----{} ----\n", heading[0].trim_start_matches('/').trim_end());

    let mut config = config();
    // Left to itself, cbindgen writes only the types that the same file's functions mention.
    config.export.include = declared_names(&source, &["pub type ", "pub enum ", "pub struct "]);
    let mut bindings = Builder::new().with_config(config).with_src(path).generate().unwrap();

    // Structs get tags only now, so that the functions name them without the word `struct`.
    bindings.config.style = Style::Both;
    let mut declarations = Vec::new();
    bindings.write(&mut declarations);

    format!("\n{}\n{}\n", heading.concat(), String::from_utf8(declarations).unwrap().trim())
}

fn config() -> Config {
    Config {
        language: Language::C,
        style: Style::Type,
        documentation_style: DocumentationStyle::C99,
        no_includes: true,
        usize_is_size_t: true,
        line_length: 120,
        tab_width: 4,
        enumeration: EnumConfig { rename_variants: RenameRule::ScreamingSnakeCase, ..EnumConfig::default() },
        ..Config::default()
    }
}

/// Returns the lines of a file's `//!` comment, as C comments.
fn module_comment(source: &str) -> Vec<String> {
    let texts = source.lines().map_while(|line| line.strip_prefix("//!"));
    texts.map(|text| format!("//{text}\n")).collect()
}

/// Returns the name that follows one of the keywords, for each line that starts with one.
fn declared_names(source: &str, keywords: &[&str]) -> Vec<String> {
    let mut names = Vec::new();
    for line in source.lines() {
        if let Some(rest) = keywords.iter().find_map(|keyword| line.strip_prefix(keyword)) {
            names.push(rest.split([' ', ';']).next().unwrap().to_owned());
        }
    }
    names
}

/// Writes enums as they were released, which cbindgen has no options for: with no typedef, and with the prefix that
/// the last line of the enum's comment gives.
fn with_plain_enums(code: &str) -> String {
    let mut converted = String::new();
    let mut lines = code.lines();
    while let Some(line) = lines.next() {
        let Some(prefix) = line.strip_prefix(PREFIX_LINE) else {
            assert!(!line.starts_with("typedef enum"), "`{line}` needs a comment that ends with `{PREFIX_LINE}`");
            converted += &format!("{line}\n");
            continue;
        };

        let opening = lines.next().unwrap().trim_start_matches("typedef ");
        let mut body = String::new();
        for member in lines.by_ref().take_while(|line| !line.starts_with('}')).map(str::trim) {
            let prefix = if member.starts_with("//") { "" } else { prefix };
            body += &format!("\n    {prefix}{member}");
        }
        // Neither C89 nor C++98 allows a comma after the last constant.
        converted += &format!("{opening}{}\n}};\n", body.trim_end_matches(','));
    }
    converted
}

/// Turns each run of `//` lines into one `/* */` comment, which C89 has too.
fn with_block_comments(code: &str) -> String {
    let is_comment = |line: &str| line.trim_start().starts_with("//");
    let lines: Vec<_> = code.lines().collect();

    let mut converted = String::new();
    for run in lines.chunk_by(|line, next| is_comment(line) && is_comment(next)) {
        if is_comment(run[0]) {
            let later_lines = run[1..].iter().map(|line| format!("\n{}", line.replacen("//", " *", 1)));
            converted += &run[0].replacen("//", "/*", 1);
            converted.extend(later_lines);
            converted += " */";
        } else {
            converted += run[0];
        }
        converted += "\n";
    }
    converted
}
