// option: nightly

fn Half(n: i32) => n / 2;
fn Widened(n: i32) => n as i64;
// error: ReturnTypeInTerseFunction
fn Spelled(n: i32) -> i64 => n;
fn Pair[T: Core.Copy](x: T) => (x, x);
fn Nothing() -> auto {}
fn Element(ref a: array(i32, 2)) -> ref auto { return a[1]; }
fn Built() -> auto {
  returned var n: i64 = 1;
  return var;
}

// The first `return` settles the type, so later ones may recurse.
fn Factorial(n: i32) -> auto {
  if (n < 2) { return n; }
  return n * Factorial(n - 1);
}

eval fn Square(n: i32) => n * n;
// eval: Square(12) => 144

interface Sized { fn Size(self) -> i64; }

class Box {
  fn Volume(self) => self.Area() * self.side;
  fn Area(self) => self.side * self.side;
  extend impl as Sized {
    fn Size(self) => self.Volume();
  }
  var side: i32;
}

fn SizeOf[T: Sized](x: T) => x.Size();

fn Uses(box: Box, var a: array(i32, 2)) {
  let _: (i32, i64, (bool, bool), (), i64) = (Half(1), Widened(1), Pair(true), Nothing(), SizeOf(box));
  Element(ref a) = box.Volume();
  // error: ConversionFailure
  let _: i32 = Built();
}

// error: CallBeforeReturnTypeDeduced
fn Endless(n: i32) => Endless(n);

fn Declared() -> i32;
// error: DeducedReturnTypeRedecl
fn Declared() => 0 as i32;

// error: SemanticsTodo
fn OnlyDeclared() -> auto;

fn Disagrees(flag: bool) -> auto {
  if (flag) { return flag; }
  // error: ConversionFailure
  return 1;
}

// error: InvalidMainRunReturnType
fn Run() => true;
