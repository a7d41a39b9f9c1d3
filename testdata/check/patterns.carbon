// The patterns of `let` and `var`.

fn Unit();

fn Shapes(pair: (i32, i32)) -> i32 {
  // Without a comma, parentheses only group.
  let (one: i32) = 1;
  let (only: i32,) = (2,);
  // The empty tuple binds nothing, but its initializer still runs.
  let () = Unit();
  var (a: i32, b: i32) = pair;
  // `var` gives storage to just the part that it covers.
  let (fixed: i32, var changing: i32) = pair;
  changing = one + only;
  // error: AssignmentToNonAssignable
  fixed = a + b;
  return changing;
}

fn Counts() {
  // error: TuplePatternSizeDoesntMatchLiteral
  let (_: i32, _: i32) = (1, 2, 3);
}

// A name is not in scope in its own initializer's value.
fn Early() {
  // error: UsedBeforeInitialization
  let n: i32 = n;
}
