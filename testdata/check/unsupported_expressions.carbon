// The 2026-06 compiler stops at the first of these. We report each, and go on.

fn Compares(a: i32, b: i32) {
  // error: SemanticsTodo
  a <=> b;
}

fn Matches(n: i32) {
  // error: SemanticsTodo
  let (1, _: i32) = (n, n);
}

var flag: bool = true;
// error: SemanticsTodo
var chosen: i32 = if flag then 1 else 2;

// The rest of the file is still checked.
// error: ConversionFailure
let later: i32 = true;
