//! Names for what other trackers know by a number and a free text.

use keyon_project::Name;

/// A name's text is cut to this, as module authors write whole greetings there.
const MOST_CHARACTERS: usize = 22;

/// The words of `text` in lower case, with `-` between them. A text with no letters or digits gives nothing.
pub fn words_of(text: &str) -> String {
    let lower_case: String = text.to_lowercase().chars().take(MOST_CHARACTERS).collect();
    let words = lower_case.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// `slap-bass-05`, which ends in the number that its author knows it by.
pub fn numbered_name(text: &str, number: &str) -> Name {
    let words = words_of(text);
    Name::from_any(&if words.is_empty() { number.to_lowercase() } else { format!("{words}-{}", number.to_lowercase()) })
}
