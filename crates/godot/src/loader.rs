//! Lets Godot load a `.kob` file. As it is then a resource, the editor shows it and an export takes it along.

use std::cell::RefCell;

use godot::classes::{FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;

use crate::bank::KeyonBank;

const EXTENSION: &str = "kob";
const RESOURCE_TYPE: &str = "KeyonBank";

thread_local! {
    static REGISTERED: RefCell<Option<Gd<KeyonBankLoader>>> = const { RefCell::new(None) };
}

pub fn register() {
    let loader = KeyonBankLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    REGISTERED.set(Some(loader));
}

pub fn unregister() {
    if let Some(loader) = REGISTERED.take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[derive(GodotClass)]
#[class(tool, init, base = ResourceFormatLoader)]
struct KeyonBankLoader;

#[godot_api]
impl IResourceFormatLoader for KeyonBankLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [GString::from(EXTENSION)].into()
    }

    fn handles_type(&self, type_name: StringName) -> bool {
        type_name == RESOURCE_TYPE || type_name == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if path.get_extension().to_lower() == EXTENSION { RESOURCE_TYPE.into() } else { GString::new() }
    }

    fn load(&self, path: GString, _original_path: GString, _uses_threads: bool, _cache_mode: i32) -> Variant {
        if !FileAccess::file_exists(&path) {
            return Error::ERR_FILE_NOT_FOUND.to_variant();
        }
        match KeyonBank::from_data(FileAccess::get_file_as_bytes(&path)) {
            Ok(bank) => bank.to_variant(),
            Err(error) => {
                godot_error!("{path}: {error}");
                Error::ERR_FILE_CORRUPT.to_variant()
            }
        }
    }
}
