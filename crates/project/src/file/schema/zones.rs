//! The keys of a kit's zones.

use serde::{Deserialize, Serialize};

use super::ReadProblems;
use super::spellings::Spellings;
use crate::kit::{Kit, Zone};
use crate::name::Name;
use crate::note::Key;
use crate::problem::Place;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `keys` and `instrument`")]
pub struct ZoneFile {
    keys: String,
    instrument: Name,
    note: Option<String>,
}

pub fn write_zones(kit: &Kit) -> Vec<ZoneFile> {
    let write = |zone: &Zone| ZoneFile {
        keys: zone.keys.to_string(),
        instrument: zone.instrument.clone(),
        note: zone.note.map(|note| note.to_string()),
    };
    kit.zones.iter().map(write).collect()
}

/// Reads the zones at `place`. One that has a problem is left out.
pub fn read_zones(files: &[ZoneFile], instruments: &Spellings, place: &Place, problems: &mut ReadProblems) -> Kit {
    let mut zones = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let note = file.note.as_ref().map(|note| Key::parse(note.trim())).transpose();
        match (file.keys.parse(), note) {
            (Ok(keys), Ok(note)) => zones.push(Zone { keys, instrument: instruments.correct(&file.instrument), note }),
            (Err(error), _) => problems.add(place.index(index).key("keys"), error),
            (_, Err(error)) => problems.add(place.index(index).key("note"), error),
        }
    }
    Kit { zones }
}
