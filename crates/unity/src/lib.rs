//! Keyon's spatializer and its reverb, as a native audio plugin for Unity. `docs/3d.md` says how to use it.

mod abi;
mod effect;
mod reverb;
mod send;
mod spatializer;

use abi::Definition;
use effect::definition;

static DEFINITIONS: [&Definition; 2] =
    [&definition::<spatializer::Spatializer>(), &definition::<reverb::SharedReverb>()];

/// Tells the host where the effects' definitions are, and returns how many there are.
#[unsafe(no_mangle)]
extern "C" fn UnityGetAudioEffectDefinitions(out: Option<&mut *const &Definition>) -> i32 {
    out.map_or(0, |out| {
        *out = DEFINITIONS.as_ptr();
        DEFINITIONS.len() as i32
    })
}
