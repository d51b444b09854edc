//! Reads from a manifest which files its build wrote.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use serde_json::Value;

use super::item::FOLDERS;

/// Anyone can edit a manifest, so a path counts only if it lies where a build puts audio.
pub fn listed_paths(manifest: &[u8]) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    collect_paths(&serde_json::from_slice(manifest).unwrap_or_default(), &mut paths);
    paths.retain(|path| is_in_audio_folder(path));
    paths
}

/// Adds the paths of every list named `files`, however deep it is.
fn collect_paths(value: &Value, paths: &mut BTreeSet<String>) {
    if let Some(files) = value["files"].as_array() {
        paths.extend(files.iter().filter_map(Value::as_str).map(str::to_owned));
    }
    let items = value.as_array().into_iter().flatten();
    let members = value.as_object().into_iter().flat_map(|object| object.values());
    for inner in items.chain(members) {
        collect_paths(inner, paths);
    }
}

fn is_in_audio_folder(path: &str) -> bool {
    match Path::new(path).components().collect::<Vec<_>>()[..] {
        [Component::Normal(folder), Component::Normal(_)] => FOLDERS.iter().any(|known| folder == *known),
        _ => false,
    }
}
