mod examples;
mod incremental;
mod indexes;
mod old_spellings;
mod structure;
mod warnings;
mod workspace;
