//! A drawn wave's steps as they are typed: at the height of a chip's wave memory, in decimal or in hex.

use std::ops::RangeInclusive;

use strum::{Display, EnumIter};

use super::wave_shapes::STEP_COUNTS;

/// How many bits each step has.
#[derive(Clone, Copy, Debug, Default, Display, EnumIter, PartialEq, Eq)]
pub enum WaveHeight {
    #[strum(to_string = "4 bits")]
    FourBits,
    #[strum(to_string = "5 bits")]
    FiveBits,
    #[default]
    #[strum(to_string = "8 bits")]
    Full,
}

impl WaveHeight {
    /// The lowest height that holds these steps. A wave of only the extremes, which any would, is at full height.
    pub fn of(steps: &[i8]) -> Self {
        let has_levels_between = steps.iter().any(|&step| step != i8::MIN && step != i8::MAX);
        let lower = [Self::FourBits, Self::FiveBits].into_iter().find(|height| height.quantised(steps) == steps);
        lower.filter(|_| has_levels_between).unwrap_or(Self::Full)
    }

    /// The values that a step can have.
    pub fn values(self) -> RangeInclusive<i32> {
        match self {
            Self::FourBits => 0..=15,
            Self::FiveBits => 0..=31,
            Self::Full => -128..=127,
        }
    }

    fn steps_per_value(self) -> f32 {
        f32::from(u8::MAX) / (self.values().end() - self.values().start()) as f32
    }

    /// The value that is nearest to a step.
    pub fn value_of(self, step: i8) -> i32 {
        self.values().start() + ((f32::from(step) - f32::from(i8::MIN)) / self.steps_per_value()).round() as i32
    }

    /// The step for a value. The lowest and the highest are at full scale.
    pub fn step_of(self, value: i32) -> i8 {
        ((value - self.values().start()) as f32 * self.steps_per_value() + f32::from(i8::MIN)).round() as i8
    }

    pub fn quantised(self, steps: &[i8]) -> Vec<i8> {
        steps.iter().map(|&step| self.step_of(self.value_of(step))).collect()
    }
}

/// How steps are written. Hex counts from 0 at every height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaveNotation {
    pub height: WaveHeight,
    pub is_hex: bool,
}

/// Why typed text is not the steps of a wave.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WaveTextError {
    #[error("`{word}` is not a whole number from {} to {}", values.start(), values.end())]
    NotAStep { word: String, values: RangeInclusive<i32> },
    #[error("type {} to {} steps", STEP_COUNTS.start(), STEP_COUNTS.end())]
    StepCount,
}

impl WaveNotation {
    pub fn write(self, steps: &[i8]) -> String {
        let lowest = *self.height.values().start();
        let word = |&step: &i8| match self.height.value_of(step) {
            value if !self.is_hex => value.to_string(),
            value if self.height == WaveHeight::FourBits => format!("{value:X}"),
            value => format!("{:02X}", value - lowest),
        };
        steps.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    /// Reads numbers with spaces or commas between them. Brackets are ignored, so a project's list can be pasted.
    ///
    /// At full height, a wave that keeps to the values of a lower one is taken as that, or it would be nearly silent.
    pub fn parse(self, text: &str) -> Result<Vec<i8>, WaveTextError> {
        let is_separator = |character: char| character.is_whitespace() || ",;[]{}".contains(character);
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        let is_hex =
            self.is_hex || text.contains(|character: char| "abcdefABCDEF$".contains(character)) || text.contains("0x");

        let values = if is_hex { self.hex_values(&words)? } else { self.decimal_values(&words)? };
        if !STEP_COUNTS.contains(&values.len()) {
            return Err(WaveTextError::StepCount);
        }

        let holds_all = |height: &WaveHeight| values.iter().all(|value| height.values().contains(value));
        let lower = [WaveHeight::FourBits, WaveHeight::FiveBits].into_iter().find(holds_all);
        let is_silence = values.iter().all(|&value| value == 0);
        let height = lower.filter(|_| self.height == WaveHeight::Full && !is_silence).unwrap_or(self.height);

        let offset = if is_hex { *height.values().start() } else { 0 };
        let step_of = |&value: &i32| {
            let is_allowed = height.values().contains(&(value + offset));
            is_allowed.then(|| height.step_of(value + offset)).ok_or_else(|| self.not_a_step(&value.to_string()))
        };
        values.iter().map(step_of).collect()
    }

    fn decimal_values(self, words: &[&str]) -> Result<Vec<i32>, WaveTextError> {
        words.iter().map(|word| word.parse().map_err(|_| self.not_a_step(word))).collect()
    }

    /// At 4 bits, and in a word that is too long to be a byte, each digit is a step, as in a Game Boy's memory.
    fn hex_values(self, words: &[&str]) -> Result<Vec<i32>, WaveTextError> {
        let mut values = Vec::new();
        for word in words {
            let digits = word.trim_start_matches('$').trim_start_matches("0x");
            let digits: Option<Vec<i32>> = digits.chars().map(|digit| Some(digit.to_digit(16)? as i32)).collect();
            match digits.ok_or_else(|| self.not_a_step(word))?[..] {
                [high, low] if self.height != WaveHeight::FourBits => values.push(16 * high + low),
                ref digits => values.extend(digits),
            }
        }
        Ok(values)
    }

    fn not_a_step(self, word: &str) -> WaveTextError {
        WaveTextError::NotAStep { word: word.to_owned(), values: self.height.values() }
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn typed_steps_may_be_pasted_from_a_project() {
        let parse = |text| WaveNotation::default().parse(text);
        assert_eq!(parse("[0, 90, 127,\t-128]"), Ok(vec![0, 90, 127, -128]));
        assert!(parse("0 1 2 200").unwrap_err().to_string().contains("`200`"));
        assert_eq!(parse("0 1 2"), Err(WaveTextError::StepCount));
    }

    #[test]
    fn a_chip_s_wave_comes_out_at_full_scale_however_it_is_typed() {
        for text in ["0 5 15 10", "0 5 F A", "05fa", "$00, $05, $0F, $0A", "0x0 0x5 0xF 0xA"] {
            assert_eq!(WaveNotation::default().parse(text), Ok(vec![-128, -43, 127, 42]), "{text}");
        }
        assert_eq!(WaveNotation::default().parse("0 31 0 31"), Ok(vec![-128, 127, -128, 127]));
    }

    #[test]
    fn what_is_written_reads_back_in_every_notation() {
        for height in WaveHeight::iter() {
            let steps = height.quantised(&[-128, -70, -1, 0, 33, 127]);
            for is_hex in [false, true] {
                let notation = WaveNotation { height, is_hex };
                assert_eq!(notation.parse(&notation.write(&steps)).as_ref(), Ok(&steps), "{notation:?}");
            }
        }
    }
}
