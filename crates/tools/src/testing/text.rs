//! The text of small projects, from the few lines that a test cares about.

/// The keys of an instrument or a layer that plays a sine.
pub const SINE: &str = "wave = 'sine'";

/// A project whose song `main` has one channel, which plays the pattern `a` with the instrument `i`.
///
/// `instrument`, `song` and `channel` are further keys for those tables. `channel` may start with its own `order`.
/// `rows` has the pattern's lines with `, ` between them. Unless `song` says otherwise, there are 16 rows of 0.125 s.
pub fn tune(instrument: &str, song: &str, channel: &str, rows: &str) -> String {
    let rows = rows.replace(", ", "\n");
    let order = if channel.starts_with("order") { "" } else { "order = ['a']" };
    format!(
        "format = 1
[instruments.i]
{instrument}
[songs.main]
{song}
[[songs.main.channels]]
name = 'one'
{order}
patterns.a = '''
{rows}
'''
{channel}
"
    )
}

/// A project whose one sound is `s`, with the keys in `sound`. Each layer's keys have `; ` between them.
pub fn sound_text(sound: &str, layers: &[&str]) -> String {
    let mut text = format!("format = 1\n[sounds.s]\n{sound}\n");
    for layer in layers {
        text += "[[sounds.s.layers]]\n";
        text += &layer.replace("; ", "\n");
        text += "\n";
    }
    text
}
