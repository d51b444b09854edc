//! Macros as they are typed: `15 12 | 8 / 4 @30`.

use keyon_bank::{Macro, MacroTarget};

use super::Key;

/// Empty text is no macro.
pub fn parse(text: &str, target: MacroTarget) -> Result<Option<Macro>, String> {
    let (steps, rate) = text.split_once('@').map_or((text, None), |(steps, rate)| (steps, Some(rate.trim())));
    let spaced = steps.replace('|', " | ").replace('/', " / ");
    let mut sequence = Macro::new(Vec::new());
    let mut notes = 0;
    for word in spaced.split_whitespace() {
        let point = match word {
            "|" => &mut sequence.loop_start,
            "/" => &mut sequence.release_start,
            _ => {
                let key = word.parse::<Key>().ok();
                notes += usize::from(key.is_some());
                let step = key.map(|key| key.midi().into()).or_else(|| word.parse().ok());
                sequence.steps.push(step.ok_or_else(|| {
                    format!("`{word}` is not a step; write numbers with spaces between them, like 15 12 | 8 / 4")
                })?);
                continue;
            }
        };
        if point.replace(sequence.steps.len()).is_some() {
            return Err(format!("a macro has only one `{word}`"));
        }
    }
    if spaced.trim().is_empty() {
        return Ok(None);
    }
    if notes > 0 && notes < sequence.steps.len() {
        return Err("the steps are either all notes (fixed) or all numbers (relative)".into());
    }
    sequence.fixed = notes > 0;
    if let Some(rate) = rate {
        sequence.rate_hz =
            rate.parse().map_err(|_| format!("`@{rate}` is not a rate; write steps a second, like @30"))?;
    }
    sequence.check(target).map(|()| Some(sequence))
}

pub fn format(sequence: &Macro) -> String {
    let mut words = Vec::new();
    for (index, &step) in sequence.steps.iter().enumerate() {
        words.extend((sequence.release_start == Some(index)).then(|| "/".to_owned()));
        words.extend((sequence.loop_start == Some(index)).then(|| "|".to_owned()));
        let key = Key::from_midi(step as i32).filter(|_| sequence.fixed);
        words.push(key.map_or_else(|| step.to_string(), |key| key.to_string()));
    }
    words.extend((sequence.rate_hz != Macro::RATE.default).then(|| format!("@{}", sequence.rate_hz)));
    words.join(" ")
}
