//! The names that the inspector offers.

use godot::classes::AudioServer;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use crate::bank::KeyonBank;

pub const MASTER_BUS: &str = "Master";

/// Fills the list of a property that is named `song`, `sound`, `section` or `bus`. Sections are those of `song`.
pub fn offer_names(property: &mut PropertyInfo, bank: Option<&Gd<KeyonBank>>, song: &str) {
    let resource = bank.map(Gd::bind);
    let banks = resource.iter().map(|resource| &resource.bank);
    let names: Vec<String> = match property.property_name.to_string().as_str() {
        "song" => banks.flat_map(|bank| bank.song_names()).map(str::to_owned).collect(),
        "sound" => banks.flat_map(|bank| bank.sound_names()).map(str::to_owned).collect(),
        "section" => banks.flat_map(|bank| bank.section_names(song)).map(str::to_owned).collect(),
        "bus" => bus_names(),
        _ => return,
    };
    // A suggestion can also be typed or left empty.
    property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
    property.hint_info.hint_string = names.join(",").as_str().into();
}

fn bus_names() -> Vec<String> {
    let server = AudioServer::singleton();
    (0..server.get_bus_count()).map(|bus| server.get_bus_name(bus).to_string()).collect()
}
