//! Compares names as a project does: in any case, and with `_` for `-`.

/// Whether two spellings are of one name.
pub fn is_same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// The index of a name in a list. The very same spelling is preferred, and of equals the last.
pub fn find_name<T>(list: &[T], name_of: impl Fn(&T) -> &str, name: &str) -> Option<usize> {
    let exact = list.iter().rposition(|item| name_of(item) == name);
    exact.or_else(|| list.iter().rposition(|item| is_same_name(name_of(item), name)))
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase).map(|character| match character {
        '-' => '_',
        'ς' => 'σ',
        _ => character,
    })
}
