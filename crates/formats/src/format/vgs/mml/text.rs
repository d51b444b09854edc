//! Decodes an MML file, and cuts it into lines without comments.

use std::borrow::Cow;

/// What a line that is not empty is for.
pub enum MmlLine<'a> {
    /// A line that starts with `$`. The definition is what follows that.
    Macro { definition: &'a str },
    /// A line that starts with `Ch` and a digit.
    Channel { number: u32, commands: &'a str },
}

impl<'a> MmlLine<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        if let Some(definition) = line.strip_prefix('$') {
            return Some(Self::Macro { definition });
        }
        let (prefix, rest) = line.split_at_checked(2)?;
        if !prefix.eq_ignore_ascii_case("ch") {
            return None;
        }
        let mut characters = rest.chars();
        let number = characters.next()?.to_digit(10)?;
        Some(Self::Channel { number, commands: characters.as_str() })
    }
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Comments may be in any encoding, and only they can be spoilt.
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _has_errors) = encoding_rs::UTF_8.decode(file);
    text
}

/// Whether the first line that is no comment is one of MML.
pub fn is_mml(text: &str) -> bool {
    let first_line = lines(text).find(|line| !line.is_empty());
    first_line.and_then(MmlLine::parse).is_some()
}

/// The lines up to the first NUL, without their comments and outer spaces.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    uncut_lines(text).map(without_comment)
}

fn uncut_lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.split_once('\0').map_or(text, |(before, _)| before);
    // Old Macs end a line with CR alone. Anywhere else a CR starts a comment.
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(line_end)
}

fn without_comment(line: &str) -> &str {
    let end = line.find(['#', '\r']).unwrap_or(line.len());
    line[..end].trim_matches([' ', '\t'])
}

/// Warns of text that looks like music, but that the console's compiler takes for a comment.
pub fn warnings(text: &str) -> Vec<String> {
    const MOST_WARNINGS: usize = 20;

    let mut warnings = Vec::new();
    for (number, line) in (1..).zip(uncut_lines(text)) {
        let mut pieces = line.split('\r');
        let commands = pieces.next().unwrap_or_default();
        if let Some((before, _)) = commands.split_once('#')
            && before.ends_with(|last: char| matches!(last.to_ascii_lowercase(), 'a'..='g'))
        {
            warnings.push(format!(
                "warning: line {number}: `#` starts a comment, so the rest of the line is not played; a sharp is `+`"
            ));
        }
        if pieces.any(|piece| !without_comment(piece).is_empty()) {
            warnings.push(format!("warning: line {number}: the text after a lone CR is not played; save the file with one kind of line end"));
        }
    }
    warnings.truncate(MOST_WARNINGS);
    warnings
}
