//! A declaration's comment as Markdown in which nothing acts: no link, image, HTML or heading.

/// Lines and paragraphs stay apart, and what stands between two backticks is code.
pub(super) fn to_markdown(lines: &[String]) -> String {
    let lines: Vec<_> = lines.iter().map(|line| line_to_markdown(line.replace(char::is_control, " ").trim())).collect();
    let paragraphs = lines.split(String::is_empty).filter(|paragraph| !paragraph.is_empty());
    Vec::from_iter(paragraphs.map(|paragraph| paragraph.join("  \n"))).join("\n\n")
}

fn line_to_markdown(line: &str) -> String {
    let pieces: Vec<_> = line.split('`').collect();
    // With backticks that are unpaired or doubled, it is in doubt where code ends.
    if pieces.len() % 2 == 0 || line.contains("``") {
        return escaped(line);
    }
    let piece = |(index, text): (usize, &&str)| if index % 2 == 1 { format!("`{text}`") } else { escaped(text) };
    pieces.iter().enumerate().map(piece).collect()
}

/// Some editors show the backslashes, so the punctuation of ordinary sentences gets none.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let ends_number_of_item = !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit());
        let is_active = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '$' | '@' => true,
            '-' | '+' | '=' => at == 0,
            ':' => !after.is_empty() && !after.starts_with(' '),
            '.' => ends_number_of_item || before.to_ascii_lowercase().ends_with("www"),
            ')' => ends_number_of_item,
            _ => false,
        };
        if is_active {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}
