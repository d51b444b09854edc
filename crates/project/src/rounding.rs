//! Rounds computed numbers before they are put into a project.

/// `value` with few enough digits to be read in a project file.
pub fn rounded(value: f64, significant_digits: usize) -> f32 {
    let decimals = significant_digits - 1;
    let rounded = format!("{value:.decimals$e}").parse().unwrap_or(value as f32);
    // Adding zero turns -0 into 0.
    rounded + 0.0
}

/// `value` with this many digits after the point. It is never -0, which a file would show.
pub fn rounded_to_places(value: f64, places: i32) -> f32 {
    let scale = 10_f64.powi(places);
    ((value * scale).round() / scale) as f32 + 0.0
}
