//! Measures what the engine renders from small banks, which `builder` makes without a project or the compiler.

mod builder;
mod call_orders;
mod doppler;
mod fm;
mod followers;
mod game_banks;
mod game_calls;
mod game_events;
mod game_mix;
mod game_music;
mod game_rules;
mod game_sounds;
mod game_state;
mod game_stingers;
mod keys;
mod layers;
mod macros;
mod mixer;
mod purity;
mod samples;
mod second_oscillator;
mod sound_loops;
mod voices;
