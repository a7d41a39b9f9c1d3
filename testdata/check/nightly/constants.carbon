// option: nightly

var grid: array(i32, 4 * 4);
// eval: typeof(grid) => array(i32, 16)
// eval: typeof(grid[0] < 1) => bool

// error: SemanticsTodo
let generic Side: i32 = 4;

fn Local(n: i32) -> i32 {
  var copy: typeof(n) = n * n;
  // error: SemanticsTodo
  let generic _: type = bool;
  return copy;
}

// The operand of `typeof` never runs, so its temporary needn't be destroyed.
fn Make(generic T: type) -> T;
fn Unevaluated(generic T: type, p: typeof(Make(T))*) -> T* { return p; }
