//! Keyon's spatializer and its reverb, as a native audio plugin for Unity. `docs/3d.md` says how to use it.

mod abi;
mod buffers;
mod callbacks;
mod effect;
mod host;
mod instance;
mod reverb;
mod send;
mod spatializer;

use abi::UnityDefinition;
use callbacks::definition;
use reverb::SharedReverb;
use spatializer::Spatializer;

static DEFINITIONS: [&UnityDefinition; 2] = [&definition::<Spatializer>(), &definition::<SharedReverb>()];

/// Tells the host where the effects' definitions are, and returns how many there are. Nothing in it can panic.
#[unsafe(no_mangle)]
extern "C" fn UnityGetAudioEffectDefinitions(definitions: Option<&mut *const &UnityDefinition>) -> i32 {
    let Some(definitions) = definitions else { return 0 };
    *definitions = DEFINITIONS.as_ptr();
    DEFINITIONS.len() as i32
}
