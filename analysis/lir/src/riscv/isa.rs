//! ISA strings, such as `rv64gc_zba_zbb`.

/// What the letter `g` stands for, beside the base.
const GENERAL: [&str; 6] = ["m", "a", "f", "d", "zicsr", "zifencei"];

/// The features that the part after `rv32` or `rv64` turns on, as `+m,+zba`. Whether they exist is for LLVM to say.
pub(crate) fn features(extensions: &str) -> Result<String, &'static str> {
    if !extensions.starts_with(['i', 'e', 'g']) {
        return Err("the width must be followed by `i`, `e` or `g`");
    }
    let mut names = Vec::new();
    for part in extensions.split('_') {
        if part.is_empty() || !part.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit()) {
            return Err("its parts are small letters and digits, with one `_` between them");
        }
        let (letters, word) = part.split_at(part.find(['z', 's', 'x']).unwrap_or(part.len()));
        for (index, letter) in letters.char_indices() {
            let is_in_version = letter == 'p' && letters[..index].ends_with(|it: char| it.is_ascii_digit());
            match letter {
                'g' => names.extend(GENERAL),
                'i' | '0'..='9' => {}
                _ if is_in_version => {}
                _ => names.push(&letters[index..=index]),
            }
        }
        names.extend((!word.is_empty()).then(|| without_version(word)));
    }
    Ok(names.iter().map(|name| format!("+{name}")).collect::<Vec<_>>().join(","))
}

/// `zba1p0` and `zba1` are `zba`. No name ends in a digit.
fn without_version(word: &str) -> &str {
    let is_digit = |it: char| it.is_ascii_digit();
    let name = word.trim_end_matches(is_digit);
    match name.strip_suffix('p') {
        Some(major) if name != word && major.ends_with(is_digit) => major.trim_end_matches(is_digit),
        _ => name,
    }
}
