//! Suggestions for misspelled names.

/// How alike a name must be to one that exists to count as a slip, from 0 to 1.
const NEAR_MISS: f64 = 0.8;

fn likeness(a: &str, b: &str) -> f64 {
    strsim::jaro(&a.to_lowercase(), &b.to_lowercase())
}

pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().max_by(|a, b| likeness(name, a).total_cmp(&likeness(name, b)))
}

pub fn near_miss<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, known).filter(|nearest| likeness(name, nearest) >= NEAR_MISS)
}
