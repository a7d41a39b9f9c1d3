//! Choices that users make with one word, in a flag or in the configuration.

/// An enumeration with a word for each variant.
pub trait Word: Copy + Send + Sync + 'static {
    /// In the order in which help texts list them.
    const WORDS: &[(&str, Self)];

    /// The variant that `word` names, in any case.
    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, variant)| variant)
    }

    /// All that a user may write.
    fn words() -> Vec<&'static str> {
        Self::WORDS.iter().map(|&(word, _)| word).collect()
    }
}
