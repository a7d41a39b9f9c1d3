//! Editor features as plain data. Positions are byte offsets, and nothing here knows a protocol, a disk or a thread.

#![warn(missing_docs)]

mod actions;
mod assists;
mod calls;
mod completion;
mod cpp;
mod declaration;
mod edit;
mod evaluate;
mod functions;
mod hierarchy;
mod highlighting;
mod hints;
mod hover;
mod importable;
mod imports;
mod literal;
mod matching;
mod navigation;
mod outline;
mod rename;
mod search;
mod signature;
mod spelling;
mod structure;
mod symbol;
mod tokens;
mod typing;
mod values;

pub use actions::{Action, ActionKind, actions_for, rewrites_at};
pub use assists::organize_imports;
pub use calls::{Call, Callable, callable_at, incoming_calls, outgoing_calls};
pub use completion::{Completion, CompletionKind, Completions, Documentation, FollowUp, completions};
pub use cpp::{cpp_name_at, cpp_places_at};
pub use edit::Edit;
pub use evaluate::{Evaluated, evaluate_range, evaluate_text, evaluate_text_at, evaluated};
pub use functions::{function_errors, functions_named};
pub use hierarchy::{HierarchyItem, hierarchy_item_at, subtypes, supertypes};
pub use highlighting::{Highlight, highlights};
pub use hints::{Hint, HintKind, inlay_hints};
pub use hover::{Fact, Hover, hover, hover_of_value};
pub use imports::unused_imports;
pub use navigation::{declarations_at, definitions_at, implementations_at, type_definitions_at};
pub use outline::{DocumentSymbol, FoundSymbol, document_symbols, index_file, workspace_symbols};
pub use rename::{rename, renameable_at};
pub use search::{Threads, references, references_in_file};
pub use signature::{SignatureHelp, signature_help};
pub use structure::{Fold, FoldKind, enclosing_ranges, folds};
pub use symbol::SymbolKind;
pub use tokens::word_at;
pub use typing::format_typed;
pub use values::show_value;
