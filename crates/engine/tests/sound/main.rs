//! Measures what the engine renders from small banks, which `builder` makes without a project or the compiler.

mod builder;
mod call_orders;
mod followers;
mod game_calls;
mod game_music;
mod game_sounds;
mod keys;
mod layers;
mod macros;
mod mixer;
mod purity;
mod sound_loops;
mod voices;
