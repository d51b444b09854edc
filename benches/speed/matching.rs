//! Matching a recording of one second.

use keyon_design::{Clip, LONGEST_MATCH_SECONDS, match_clip};
use keyon_formats::Job;
use keyon_tools::testing::{RATE, Singer, frame_at, white_noise};

use crate::timing::milliseconds;

pub fn time() {
    let voice = Singer::default().hum(&[(57, 1), (60, 1), (64, 2)]).0;
    for (name, samples) in [("a voice", voice), ("noise", white_noise(0.1).take(frame_at(1.0)).collect())] {
        let spent = milliseconds(|| {
            let clip = Clip::new(&samples, RATE, LONGEST_MATCH_SECONDS).unwrap();
            assert!(!match_clip(clip.into()).finish().is_empty());
        });
        println!("Matching 1 s of {name}: {:.1} s", spent / 1e3);
    }
}
