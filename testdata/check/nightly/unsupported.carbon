// Nightly parses these, and can't check them. We report each, and go on.
// option: nightly

fn Positional() {
  // error: SemanticsTodo
  $0;
}

fn Expands(pair: (i32, i32)) {
  // error: SemanticsTodo
  expand pair;
}

// error: ConversionFailure
let later: i32 = true;
