//! Macros as they are typed: `15 12 | 8 / 4 @30`.

use keyon_bank::{Macro, MacroError, MacroTarget};

use crate::note::Key;

const LOOP_POINT: &str = "|";
const RELEASE_POINT: &str = "/";

/// Why a text is not a macro.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MacroTextError {
    #[error("`{0}` is not a step; write numbers with spaces between them, like 15 12 | 8 / 4")]
    BadStep(String),
    #[error("a macro has only one `{0}`")]
    RepeatedPoint(&'static str),
    #[error("the steps are either all notes (fixed) or all numbers (relative)")]
    NotesAndNumbers,
    #[error("`@{0}` is not a rate; write steps a second, like @30")]
    BadRate(String),
    #[error(transparent)]
    Invalid(#[from] MacroError),
}

/// Reads a macro for `target`. A text without steps is no macro.
pub fn parse_macro(text: &str, target: MacroTarget) -> Result<Option<Macro>, MacroTextError> {
    let (steps, rate) = match text.split_once('@') {
        Some((steps, rate)) => (steps, Some(rate.trim())),
        None => (text, None),
    };
    if steps.trim().is_empty() {
        return Ok(None);
    }

    let mut sequence = parse_steps(steps)?;
    if let Some(rate) = rate {
        sequence.rate_hz = rate.parse().map_err(|_| MacroTextError::BadRate(rate.to_owned()))?;
    }
    sequence.validate(target)?;
    Ok(Some(sequence))
}

fn parse_steps(text: &str) -> Result<Macro, MacroTextError> {
    // The points need no spaces around them.
    let spaced = text.replace(LOOP_POINT, " | ").replace(RELEASE_POINT, " / ");
    let mut sequence = Macro::new(Vec::new());
    let mut notes = 0;

    for word in spaced.split_whitespace() {
        let next_step = sequence.steps.len();
        if word == LOOP_POINT {
            set_point(&mut sequence.loop_start, next_step, LOOP_POINT)?;
        } else if word == RELEASE_POINT {
            set_point(&mut sequence.release_start, next_step, RELEASE_POINT)?;
        } else if let Ok(key) = Key::parse(word) {
            sequence.steps.push(key.midi().into());
            notes += 1;
        } else {
            let number = word.parse().map_err(|_| MacroTextError::BadStep(word.to_owned()))?;
            sequence.steps.push(number);
        }
    }

    sequence.fixed = notes > 0;
    if sequence.fixed && notes < sequence.steps.len() {
        return Err(MacroTextError::NotesAndNumbers);
    }
    Ok(sequence)
}

fn set_point(point: &mut Option<usize>, step: usize, sign: &'static str) -> Result<(), MacroTextError> {
    if point.is_some() {
        return Err(MacroTextError::RepeatedPoint(sign));
    }
    *point = Some(step);
    Ok(())
}

/// The text that [`parse_macro`] reads as this macro.
pub fn format_macro(sequence: &Macro) -> String {
    let mut words = Vec::new();
    for (index, &step) in sequence.steps.iter().enumerate() {
        if sequence.release_start == Some(index) {
            words.push(RELEASE_POINT.to_owned());
        }
        if sequence.loop_start == Some(index) {
            words.push(LOOP_POINT.to_owned());
        }
        words.push(match Key::from_midi(step as i32) {
            Some(key) if sequence.fixed => key.to_string(),
            _ => step.to_string(),
        });
    }
    if sequence.rate_hz != Macro::RATE.default {
        words.push(format!("@{}", sequence.rate_hz));
    }
    words.join(" ")
}
