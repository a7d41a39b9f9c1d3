mod examples;
mod incremental;
mod indexes;
mod old_spellings;
mod structure;
mod workspace;
