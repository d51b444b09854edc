//! Splits a C header into declarations that can be compared, whatever their comments and layout.

use std::collections::BTreeSet;

/// Returns each directive, declaration and enum constant, with one space between its tokens.
///
/// An enum's constants are listed one by one, because a later release may add to them.
pub fn declarations(header: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut code = String::new();
    for line in without_comments(header).lines() {
        let is_cpp_linkage = line == "extern \"C\" {" || line == "}";
        if line.starts_with('#') || is_cpp_linkage {
            found.insert(line.to_owned());
        } else {
            code += line;
            code += " ";
        }
    }

    for statement in statements(&code) {
        if let Some((name, constants)) = statement.split_once('{')
            && name.trim_start().starts_with("enum ")
        {
            for constant in constants.trim_end_matches('}').split(',') {
                found.insert(evenly_spaced(&format!("{name}: {constant}")));
            }
        } else {
            found.insert(evenly_spaced(statement));
        }
    }
    found
}

fn without_comments(header: &str) -> String {
    let mut code = String::new();
    let mut rest = header;
    while let Some((before, comment)) = rest.split_once("/*") {
        code += before;
        rest = comment.split_once("*/").expect("a comment has an end").1;
    }
    code + rest
}

/// Splits at the semicolons that are outside all braces.
fn statements(code: &str) -> Vec<&str> {
    let mut statements = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, character) in code.char_indices() {
        match character {
            '{' => depth += 1,
            '}' => depth -= 1,
            ';' if depth == 0 => {
                statements.push(&code[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    statements
}

fn evenly_spaced(code: &str) -> String {
    let mut spaced = String::new();
    for character in code.chars() {
        if character.is_alphanumeric() || character == '_' {
            spaced.push(character);
        } else {
            spaced.extend([' ', character, ' ']);
        }
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}
