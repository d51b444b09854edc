//! Plays a bank through cpal: `cargo run --example game -- audio/bank.kob`. Type a sound's name to play it.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bank = keyon_engine::Bank::from_bytes(&std::fs::read(std::env::args().nth(1).ok_or("usage: game BANK")?)?)?;
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = cpal::StreamConfig { channels: 2, ..device.default_output_config()?.config() };

    let (mut handle, mut renderer) = keyon_engine::open(&bank, config.sample_rate)?;
    let render = move |samples: &mut [f32], _: &_| renderer.render(samples);
    let stream = device.build_output_stream(config, render, |error| eprintln!("{error}"), None)?;
    stream.play()?;

    if let Some(song) = bank.song_names().next() {
        handle.play_song(song)?;
    }
    for line in std::io::stdin().lines() {
        if let Err(error) = handle.play_sound(line?.trim()) {
            eprintln!("{error}");
        }
        while let Some(event) = handle.next_event() {
            println!("{} at beat {}", event.name(), event.beat());
        }
    }
    Ok(())
}
