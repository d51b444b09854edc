//! Finds presets by their tags. A preset's tags are the words of its name.

use keyon_project::Name;

/// The tags of the chips, each with the other words that people know it by.
pub const CHIP_TAGS: [(&str, &str); 4] = [
    ("fm", "mega drive megadrive genesis sega arcade pc-98 yamaha ym2612 ym2151"),
    ("sid", "c64 commodore"),
    ("nes", "famicom nintendo 2a03"),
    ("gb", "game boy gameboy dmg nintendo"),
];
/// The tags of the parts in a song, likewise.
pub const ROLE_TAGS: [(&str, &str); 7] = [
    ("lead", "leads melody"),
    ("bass", "basses"),
    ("keys", "keyboards pianos"),
    ("pad", "pads"),
    ("arp", "arps arpeggios chords"),
    ("drum", "drums percussion"),
    ("kit", "kits drums percussion"),
];

pub fn has_tag(name: &Name, tag: &str) -> bool {
    name.as_str().split('-').any(|word| word == tag)
}

/// Whether each word of `search` is in the name, or starts another word for one of its tags.
pub fn matches(name: &Name, search: &str) -> bool {
    let tags = CHIP_TAGS.iter().chain(&ROLE_TAGS).filter(|(tag, _)| has_tag(name, tag));
    let other_words: Vec<&str> = tags.flat_map(|(_, words)| words.split(' ')).collect();
    let is_found = |word: &str| name.as_str().contains(word) || other_words.iter().any(|other| other.starts_with(word));
    search.to_lowercase().split_whitespace().all(is_found)
}

#[cfg(test)]
mod tests {
    use keyon_project::presets::PRESETS;

    use super::*;

    fn found(search: &str) -> Vec<&'static str> {
        PRESETS.instruments.keys().filter(|name| matches(name, search)).map(Name::as_str).collect()
    }

    #[test]
    fn a_chip_is_found_by_the_name_of_its_machine() {
        assert_eq!(found("Mega Drive slap"), ["fm-bass-slap"]);
        assert_eq!(found("C64"), found("sid-"));
        assert_eq!(found("game boy"), found("gb-"));
    }

    #[test]
    fn every_tag_has_presets() {
        for (tag, _) in CHIP_TAGS.iter().chain(&ROLE_TAGS) {
            assert!(PRESETS.instruments.keys().any(|name| has_tag(name, tag)), "{tag}");
        }
    }
}
