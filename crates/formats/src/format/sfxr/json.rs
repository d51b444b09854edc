//! Reads the sliders from jsfxr's JSON.

use keyon_bank::limits;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::SfxrError;
use super::sliders::Sliders;

/// What jsfxr writes besides its sliders. None of it changes the sound.
const OTHER_KEYS: [&str; 4] = ["oldParams", "p_vib_delay", "sample_rate", "sample_size"];

/// One sound of a JSON text.
pub struct JsonSound {
    /// The key that it stands under, if the text is an object of sounds.
    pub key: Option<String>,
    pub sliders: Sliders,
    pub unknown_keys: Vec<String>,
}

pub fn read(text: &str) -> Result<Vec<JsonSound>, SfxrError> {
    let whole: Value = serde_json::from_str(text).map_err(SfxrError::InvalidJson)?;
    let Ok(Value::Object(slider_names)) = serde_json::to_value(Sliders::default()) else {
        unreachable!("the sliders are a struct of numbers")
    };

    if let Some(unknown_keys) = unknown_keys(&whole, &slider_names) {
        // The text is read again so that an error has its line.
        let sliders = serde_json::from_str(text).map_err(SfxrError::InvalidJson)?;
        return Ok(vec![JsonSound { key: None, sliders, unknown_keys }]);
    }

    let entries = whole.as_object().filter(|entries| !entries.is_empty()).ok_or(SfxrError::JsonWithoutSliders)?;
    if entries.len() > limits::SOUNDS {
        return Err(SfxrError::TooManySounds);
    }
    let mut sounds = Vec::new();
    for (key, value) in entries {
        let unknown_keys = unknown_keys(value, &slider_names).ok_or(SfxrError::JsonWithoutSliders)?;
        let sliders = Sliders::deserialize(value).map_err(SfxrError::InvalidJson)?;
        sounds.push(JsonSound { key: Some(key.clone()), sliders, unknown_keys });
    }
    Ok(sounds)
}

/// The keys of a sound that mean nothing to jsfxr. `None` if the value has no slider, and so is no sound.
fn unknown_keys(value: &Value, slider_names: &Map<String, Value>) -> Option<Vec<String>> {
    let keys = value.as_object()?.keys();
    let (sliders, others): (Vec<_>, Vec<_>) = keys.partition(|key| slider_names.contains_key(*key));
    let unknown = others.into_iter().filter(|key| !OTHER_KEYS.contains(&key.as_str()));
    (!sliders.is_empty()).then(|| unknown.cloned().collect())
}
