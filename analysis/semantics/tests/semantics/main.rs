mod examples;
mod fixtures;
mod incremental;
mod many_impls;
mod old_spellings;
mod workspace;
