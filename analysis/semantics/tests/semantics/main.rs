mod examples;
mod incremental;
mod indexes;
mod old_spellings;
mod warnings;
mod workspace;
