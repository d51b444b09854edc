//! How a voice of a project says that it plays FM.

use keyon_bank::Voice;

use crate::name::Name;

/// The name of the wave that plays a voice's FM patch.
pub const FM_WAVE: &str = "fm";

/// Whether any of a voice's waves is its FM patch.
pub fn plays_fm(voice: &Voice<Name>) -> bool {
    voice.generators.iter().any(|wave| wave.as_str() == FM_WAVE)
}
