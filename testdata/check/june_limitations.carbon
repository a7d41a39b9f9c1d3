// What the language allows and the 2026-06 compiler refuses, beside each way round.

// file: destroy.carbon
library "destroy";

abstract class Shape { abstract fn Area(self) -> i32; }
class Square {
  extend base: Shape;
  override fn Area(self) -> i32 { return self.side * self.side; }
  var side: i32;
}
fn Local() {
  // error: MissingImplInMemberAccess
  var unused square: Square = {.base = {}, .side = 2};
}
// says: this is a limitation of the 2026-06 compiler

fn Maybe[T:! Core.Copy & Core.Destroy](x: T) -> bool {
  // error: MissingImplInMemberAccess
  var maybe: Core.Optional(T) = Core.Optional(T).Some(x);
  return maybe.HasValue();
}

// file: deduce.carbon
library "deduce";

class Cell(T:! Core.Copy & Core.Destroy & Core.UnformedInit) {
  fn Set(ref self, value: T) { self.value = value; }
  var value: T;
}
fn Fill(ref cell: Cell(i64)) {
  // error: ConversionFailureTypeToFacet
  cell.Set(1);
  cell.Set(1 as i64);
}

// file: siblings.carbon
library "siblings";

interface Holds(T:! type) {}
class Edges { impl as Holds(i32) {} }

interface Graph {
  let Vertex:! type;
  let Neighbours:! Holds(Vertex);
}
// says: make the other one a parameter of the interface
// error: ConversionFailureTypeToFacet
impl () as Graph where .Vertex = i32 and .Neighbours = Edges {}

interface GraphOf(Vertex:! type) { let Neighbours:! Holds(Vertex); }
impl () as GraphOf(i32) where .Neighbours = Edges {}

// file: templates.carbon
library "templates";

// says: bind the value with `let`
fn Operand[template T:! type](t: T) -> i32 {
  // error: MissingImplInMemberAccess
  return t.x + 1;
}
fn Method[template T:! type](t: T) {
  // error: CallToNonCallable
  t.Go();
}
fn Bound[template T:! type](t: T) -> i32 {
  let x: i32 = t.x;
  return x + 1;
}

// file: fields.carbon
library "fields";

class Point { var x: i32; var y: i32; }
// says: stores `.y` in the place of `.x`
// warning: misplaced-fields
fn Swapped(n: i32) -> Point { return {.y = n, .x = 0}; }
fn Constant() -> Point { return {.y = 1, .x = 0}; }
fn Value(n: i32) { let _: {.x: i32, .y: i32} = {.y = n, .x = 0}; }

// file: receivers.carbon
library "receivers";

class Counter {
  // says: write `var self: Self`
  // error: AssignmentToNonAssignable
  fn Bare(var self) { self.n = 1; }
  fn Typed(var self: Self) { self.n = 1; }
  fn Reads(var self) -> i32 { return self.n; }
  var n: i32;
}

// file: shapes.carbon
library "shapes";

class Circle { fn Radius(self) -> i32; }
fn Diameter(circle: Circle) -> i32;

// file: shapes.impl.carbon
impl library "shapes";

// says: move this definition to the API file
// error: QualifiedNameInNonScope
fn Circle.Radius(unused self) -> i32 { return 1; }
fn Diameter(circle: Circle) -> i32 { return 2 * circle.Radius(); }
