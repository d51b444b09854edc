//! The host's audio buffers for one block.

use keyon_engine::authoring::spatial::sanitize_sample;

use crate::effect::{AudioEffect, PART_FRAMES};

/// The interleaved input and output. They may be the same memory, so they are only reached through pointers.
pub struct HostBuffers {
    input: *const f32,
    output: *mut f32,
    frames: usize,
    input_channels: usize,
    output_channels: usize,
}

impl HostBuffers {
    /// Returns `None` for a null pointer or a negative number of channels.
    ///
    /// # Safety
    /// Each pointer is null, or holds the frames with its channels for as long as the result lives.
    pub unsafe fn new(
        input: *const f32,
        output: *mut f32,
        frames: u32,
        input_channels: i32,
        output_channels: i32,
    ) -> Option<Self> {
        if input.is_null() || output.is_null() {
            return None;
        }
        Some(Self {
            input,
            output,
            frames: frames as usize,
            input_channels: usize::try_from(input_channels).ok()?,
            output_channels: usize::try_from(output_channels).ok()?,
        })
    }

    pub fn is_stereo(&self) -> bool {
        self.input_channels == 2 && self.output_channels == 2
    }

    pub fn silence_output(&self) {
        // SAFETY: The output holds this many samples.
        unsafe { self.output.write_bytes(0, self.frames * self.output_channels) };
    }

    /// Copies the input to the output. Channels that the input lacks are silent.
    pub fn copy_through(&self) {
        for frame in 0..self.frames {
            for channel in 0..self.output_channels {
                let sample = if channel < self.input_channels { self.read(frame, channel) } else { 0.0 };
                self.write(frame, channel, sample);
            }
        }
    }

    /// Passes a stereo block through an effect, part by part.
    pub fn process_with(&self, effect: &mut impl AudioEffect) {
        for first_frame in (0..self.frames).step_by(PART_FRAMES) {
            let frames = PART_FRAMES.min(self.frames - first_frame);

            let mut input = [[0.0; PART_FRAMES]; 2];
            for (channel, samples) in input.iter_mut().enumerate() {
                for (offset, sample) in samples[..frames].iter_mut().enumerate() {
                    *sample = sanitize_sample(self.read(first_frame + offset, channel));
                }
            }

            let mut output = [[0.0; PART_FRAMES]; 2];
            let input_part = input.each_ref().map(|samples| &samples[..frames]);
            let output_part = output.each_mut().map(|samples| &mut samples[..frames]);
            effect.process(first_frame, input_part, output_part);

            for (channel, samples) in output.iter().enumerate() {
                for (offset, &sample) in samples[..frames].iter().enumerate() {
                    self.write(first_frame + offset, channel, sample);
                }
            }
        }
        effect.end_block();
    }

    fn read(&self, frame: usize, channel: usize) -> f32 {
        assert!(frame < self.frames && channel < self.input_channels);
        // SAFETY: The input holds this frame and channel.
        unsafe { self.input.add(frame * self.input_channels + channel).read() }
    }

    fn write(&self, frame: usize, channel: usize, sample: f32) {
        assert!(frame < self.frames && channel < self.output_channels);
        // SAFETY: The output holds this frame and channel.
        unsafe { self.output.add(frame * self.output_channels + channel).write(sample) };
    }
}
