//! The page's side of the sound: a link to the engine in the AudioWorklet.

use std::time::Duration;

use keyon_session::link::remote::{Port, RemoteLink};
use keyon_session::platform::sound::{
    DeviceChoice, DeviceError, DeviceName, InputError, OpenDevice, SoundDevices, SoundInput, SoundOutput,
};

use super::host;

#[derive(Clone)]
pub struct BrowserSound(pub host::SoundOutput);

impl SoundDevices for BrowserSound {
    /// A page plays on the device that the browser has chosen.
    fn list(&self) -> Vec<DeviceName> {
        Vec::new()
    }

    fn open(&self, choice: &DeviceChoice) -> Result<OpenDevice, DeviceError> {
        self.0
            .open(choice.buffer_frames)
            .map_err(|error| DeviceError::Unavailable(String::from(error.message()).into()))?;
        Ok(OpenDevice { output: Box::new(self.clone()), link: Box::new(RemoteLink::new(self.clone())) })
    }

    fn record(&self) -> Result<Box<dyn SoundInput>, InputError> {
        Ok(Box::new(BrowserMicrophone(self.0.record())))
    }
}

struct BrowserMicrophone(host::Microphone);

impl SoundInput for BrowserMicrophone {
    fn rate_hz(&self) -> u32 {
        self.0.rate()
    }

    fn read_into(&mut self, samples: &mut Vec<f32>) -> Result<(), InputError> {
        samples.extend(std::iter::from_fn(|| self.0.take_block()).flatten());
        self.0.failure().map_or(Ok(()), |failure| Err(InputError::Unavailable(failure.into())))
    }
}

impl Drop for BrowserMicrophone {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl SoundOutput for BrowserSound {
    fn rate_hz(&self) -> u32 {
        self.0.rate()
    }

    fn latency(&self) -> Duration {
        Duration::try_from_secs_f64(self.0.latency()).unwrap_or_default()
    }

    fn load(&self) -> f32 {
        self.0.load()
    }

    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

impl Port for BrowserSound {
    fn post(&mut self, packet: &[u8]) {
        self.0.post(packet);
    }

    fn take(&mut self) -> Option<Vec<u8>> {
        self.0.take_report()
    }
}
