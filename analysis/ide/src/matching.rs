//! How well a name fits what the user has typed.

/// The better fits come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Whole,
    Prefix,
    PrefixInOtherCase,
    /// The letters occur in order, and the first of them begins a word of the name.
    Scattered,
}

pub(crate) fn fit(name: &str, typed: &str) -> Option<Fit> {
    let name = name.as_bytes();
    let typed = typed.as_bytes();
    let Some((first, rest)) = typed.split_first() else { return Some(Fit::Prefix) };
    let begins_word = |at: usize| at == 0 || name[at].is_ascii_uppercase() || !name[at - 1].is_ascii_alphanumeric();
    let start = (0..name.len()).find(|&at| name[at].eq_ignore_ascii_case(first) && begins_word(at))?;
    let mut letters = name[start + 1..].iter();
    if !rest.iter().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(wanted))) {
        return None;
    }
    Some(match &name[..typed.len()] {
        _ if name == typed => Fit::Whole,
        prefix if prefix == typed => Fit::Prefix,
        prefix if prefix.eq_ignore_ascii_case(typed) => Fit::PrefixInOtherCase,
        _ => Fit::Scattered,
    })
}
