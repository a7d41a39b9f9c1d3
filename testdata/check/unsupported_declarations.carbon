// The 2026-06 compiler can't check these. We report each, and go on.

choice Reply {
  Yes,
  // error: SemanticsTodo
  Number(value: i32)
}

// error: SemanticsTodo
fn NoParameters {}

// error: SemanticsTodo
extern library "owner" class Owned;

// The rest of the file is still checked.
// error: ConversionFailure
let later: i32 = true;
