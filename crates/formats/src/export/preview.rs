//! Renders the seam of a loop, so that it can be heard before it is exported.

use super::direction::Direction;
use keyon_bank::BankData;

use super::audio_file::Render;
use super::mixdown::Mixdown;
use super::options::ExportOptions;
use super::plan::Plan;
use crate::error::ExportError;
use crate::format::audio::StereoFrame;
use crate::format::writer::ExportFormat;
use crate::job::{AsyncJob, Job, JobContext};

/// How much is heard on each side of the seam.
const SIDE_SECONDS: u64 = 2;

/// The end of an exported loop and then its start, as a player of the file would join them.
pub struct SeamPreview {
    pub frames: Vec<StereoFrame>,
    pub rate_hz: u32,
}

/// Makes the job that renders the seam of the first song of `bank`, or else of its first sound.
pub fn preview_seam(
    bank: BankData,
    format: ExportFormat,
    options: ExportOptions,
) -> impl Job<Output = Result<SeamPreview, ExportError>> + 'static {
    let ExportOptions { spec, placement, .. } = options.for_format(format);
    let options = ExportOptions { spec, placement, ..ExportOptions::default() };
    AsyncJob::new(async move |job| render_seam(&bank, options, job).await)
}

async fn render_seam(bank: &BankData, options: ExportOptions, job: &JobContext) -> Result<SeamPreview, ExportError> {
    let rate_hz = options.spec.rate_hz;
    let plan = Plan::new(bank, 0, &Direction::default(), options, job).await?;
    let loop_frames = plan.loop_frames().ok_or(ExportError::NoSeam)?;

    let side_frames = (SIDE_SECONDS * u64::from(rate_hz)).min(loop_frames.end - loop_frames.start);
    let end = loop_frames.end - side_frames..loop_frames.end;
    let start = loop_frames.start..loop_frames.start + side_frames;
    let windows = [end, start];
    job.expect_stages(windows.len());

    let mut frames = Vec::new();
    let mut keep = |block: &mut [StereoFrame]| {
        frames.extend_from_slice(block);
        Ok(())
    };
    for window in windows {
        let audio = Mixdown { plan: &plan, stem: None, window };
        audio.render(job, &mut keep).await.map_err(ExportError::Render)?;
    }
    Ok(SeamPreview { frames, rate_hz })
}
