// The 2026-06 dialect parses these, and can't check them.

// error: SemanticsTodo
fn Half(n: i32) => n / 2;
// error: SemanticsTodo
alias Twice = fn (n: i32) -> i32 { return n + n; };
// error: UnknownBuiltinFunctionName
fn Array(element: type, length: Core.IntLiteral) -> type = "array.make_type";
// says: a generic `let` is not supported yet
// error: SemanticsTodo
let Side:! i32 = 4;
