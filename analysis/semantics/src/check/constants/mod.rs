//! Constants by the language's narrow rules: calls of builtins and of `eval` functions.

pub(super) mod bit_cast;
pub(super) mod builtin;
pub(super) mod eval_fn;
