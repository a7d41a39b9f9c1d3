//! Suggestions for misspelled names, by one measure wherever a name is unknown.

/// How many slips turn one name into the other: a letter added, dropped or changed, or two neighbours swapped. Names
/// that differ only in case are the nearest of all.
fn distance(name: &str, candidate: &str) -> usize {
    if candidate.eq_ignore_ascii_case(name) { 0 } else { strsim::osa_distance(candidate, name) }
}

/// The candidate that `name` is most likely a misspelling of, if any is near enough: a slip for every three letters.
///
/// ```
/// use carbon_diagnostics::spelling::near_miss;
///
/// assert_eq!(near_miss("cuont", ["amount", "count"]), Some("count"));
/// assert_eq!(near_miss("COUNT", ["count"]), Some("count"));
/// assert_eq!(near_miss("x", ["y"]), None);
/// ```
pub fn near_miss<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let limit = name.len().div_ceil(3).min(name.len().saturating_sub(1));
    let may_be_near = |&candidate: &&str| candidate != name && candidate.len().abs_diff(name.len()) <= limit;
    let measured = candidates.into_iter().filter(may_be_near).map(|candidate| (distance(name, candidate), candidate));
    measured.filter(|&(distance, _)| distance <= limit).min().map(|(_, candidate)| candidate)
}

/// All the candidates, the nearest to `name` first.
pub fn nearest_first<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut candidates: Vec<_> = candidates.into_iter().collect();
    candidates.sort_by_cached_key(|candidate| distance(name, candidate));
    candidates
}

/// As [`near_miss`], for long names such as codes, of which a user may remember only a part.
///
/// ```
/// use carbon_diagnostics::spelling::near_miss_or_whole;
///
/// assert_eq!(near_miss_or_whole("unused", ["UnusedBinding", "invalid-allow"]), Some("UnusedBinding"));
/// ```
pub fn near_miss_or_whole<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let candidates: Vec<_> = candidates.into_iter().collect();
    let part = name.to_lowercase();
    let wholes = candidates.iter().copied().filter(|&it| it != name && it.to_lowercase().contains(&part));
    let is_telling = part.len() >= 4;
    near_miss(name, candidates.iter().copied()).or_else(|| is_telling.then(|| wholes.min_by_key(|it| it.len()))?)
}
