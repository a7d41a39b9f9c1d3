// A name that an initializer uses too early is still declared, so its later uses are no errors.

// error: NameNotFound, NameUseBeforeDecl
var first: i32 = limit;
let limit: i32 = 4;
let twice: i32 = limit * 2;

// error: NameNotFound, NameUseBeforeDecl
var second: i32 = Box.Size();
class Box {
  fn Size() -> i32 { return limit; }
}
fn Measure(unused box: Box) -> i32 { return Box.Size(); }

// The same for a function that a type has also missed.

// error: NameNotFound, NameUseBeforeDecl
var third: i32 = Count();
// error: NameNotFound
alias Counter = Count;
fn Count() -> i32 { return 1; }
