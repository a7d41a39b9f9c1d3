// Valid generic code, as people write it.

import Core library "io";
import Core library "range";

alias Value = Core.Copy & Core.Destroy;

// A container with an out-of-line method, a nested class and an `Iterate` impl.
class Stack(T:! Value & Core.UnformedInit, N:! Core.IntLiteral) {
  class Cursor {
    var index: i32;
  }
  fn Make() -> Self {
    returned var stack: Self;
    stack.size = 0;
    return var;
  }
  fn Push(ref self, item: T) -> bool;
  fn Pop(ref self) -> Core.Optional(T) {
    if (self.size == 0) { return Core.Optional(T).None(); }
    --self.size;
    return Core.Optional(T).Some(self.items[self.size]);
  }
  fn Top(ref self) -> ref T { return self.items[self.size - 1]; }
  fn Fold[A:! Value](self, start: A) -> (A, T) { return (start, self.items[0]); }
  impl as Core.UnformedInit {}
  impl as Core.IndexWith(i32) where .ElementType = T {
    fn At(self, index: i32) -> T { return self.items[index]; }
  }
  impl as Core.Iterate where .ElementType = T and .CursorType = i32 {
    fn NewCursor(unused self) -> i32 { return 0; }
    fn Next(self, cursor: i32*) -> Core.Optional(T) {
      if (*cursor >= self.size) { return Core.Optional(T).None(); }
      ++*cursor;
      return Core.Optional(T).Some(self.items[*cursor - 1]);
    }
  }
  private var items: array(T, N);
  private var size: i32;
}

fn Stack(T:! Value & Core.UnformedInit, N:! Core.IntLiteral).Push(ref self, item: T) -> bool {
  if (self.size == N) { return false; }
  self.items[self.size] = item;
  self.size += 1;
  return true;
}

fn Drain[T:! Value & Core.UnformedInit, N:! Core.IntLiteral](ref stack: Stack(T, N)) -> i32 {
  var count: i32 = 0;
  // error: MissingImplInMemberAccess
  while (stack.Pop().HasValue()) { ++count; }
  return count;
}

fn UseStack() -> i64 {
  var stack: Stack(i64, 8) = Stack(i64, 8).Make();
  stack.Push(1 as i64);
  stack.Top() = 4;
  stack.Top() *= 2;
  let cursor: Stack(i64, 8).Cursor = {.index = 0};
  var total: i64 = stack[cursor.index] + stack.Fold(true).1;
  for (item: i64 in stack) { total += item; }
  return total + Drain(ref stack);
}

// A type that points to itself.
class Node(T:! Value) {
  fn Last(ref self) -> Self* {
    var node: Self* = &self;
    while (node->next.HasValue()) { node = node->next.Get(); }
    return node;
  }
  var value: T;
  var next: Core.Optional(Node(T)*);
}

fn UseNode() -> i32 {
  var tail: Node(i32) = {.value = 2, .next = Core.Optional(Node(i32)*).None()};
  var head: Node(i32) = {.value = 1, .next = &tail};
  return head.Last()->value;
}

// Operators through constraints.
constraint Number {
  extend require impls Core.Copy;
  require impls Core.Destroy;
  require impls Core.OrderedWith(Self);
}
fn Max[T:! Number](a: T, b: T) -> T { return if a < b then b else a; }
fn Clamp[T:! Number](n: T, low: T) -> T { return Max(Max(n, low), low); }
fn Twice[T:! Core.AddWith(.Self) where .Result = .Self](n: T) -> T { return n + n; }
fn Plus[U:! type, T:! Core.AddWith(U)](a: T, b: U) -> T.Result { return a + b; }
fn Same[T:! Core.EqWith(.Self)](a: T, b: T) -> bool { return a == b; }
fn ToWide[T:! Core.ImplicitAs(i64)](n: T) -> i64 { return n; }
fn Swap[T:! Value](a: T*, b: T*) {
  var held: T = *a;
  *a = *b;
  *b = held;
}
fn Gcd[N:! Core.IntLiteral](a: Core.Int(N), b: Core.Int(N)) -> Core.Int(N) {
  if (b == 0) { return a; }
  return Gcd(b, a % b);
}
fn Sort[T:! Value & Core.OrderedWith(.Self), N:! Core.IntLiteral](ref items: array(T, N)) {
  for (i: i32 in Core.Range(N)) {
    for (j: i32 in Core.Range(i)) {
      if (items[i] < items[j]) { Swap(&items[i], &items[j]); }
    }
  }
}
fn UseOperators(n: i32, x: f64) -> i64 {
  var items: array(i32, 3) = (3, n, 2);
  Sort(ref items);
  if (Same(Twice(x), Max(x, x))) { return Plus(n, 1 as i64); }
  return ToWide(Clamp(Twice(n), Gcd(n, n)));
}

// Associated constants that are facets, and blanket impls that build on each other.
interface Show { fn Print(self); }
impl i32 as Show { fn Print(self) { Core.Print(self); } }
impl forall [T:! Show] T* as Show { fn Print(self) { self->Print(); } }
impl forall [A:! Show, B:! Show] (A, B) as Show {
  fn Print(self) {
    self.0.Print();
    self.1.Print();
  }
}
impl forall [T:! Show & Value, N:! Core.IntLiteral] array(T, N) as Show {
  fn Print(self) {
    for (i: i32 in Core.Range(N)) { self[i].Print(); }
  }
}
interface Source {
  let Item:! Show & Value;
  let Size:! i32;
  fn Take(ref self) -> Item;
}
class Counter {
  var at: i32;
  extend impl as Source where .Item = i32 and .Size = 3 {
    fn Take(ref self) -> i32 {
      ++self.at;
      return self.at;
    }
  }
}
class Zip(A:! Source, B:! Source) {
  var a: A;
  var b: B;
}
impl forall [A:! Source, B:! Source] Zip(A, B) as Source where .Item = (A.Item, B.Item) and .Size = A.Size {
  fn Take(ref self) -> (A.Item, B.Item) { return (self.a.Take(), self.b.Take()); }
}
fn PrintAll[S:! Source](source: S*) {
  for (_: i32 in Core.Range(S.Size)) {
    let item: S.Item = source->Take();
    item.Print();
  }
}
fn First[S:! Source where .Item = i32](ref source: S) -> i32 { return source.Take() + 1; }
fn PrintEach[R:! Core.Iterate where .ElementType impls Show](range: R) {
  // error: MissingImplInMemberAccess
  for (item: R.ElementType in range) { item.(Show.Print)(); }
}
fn UseSources() {
  var zip: Zip(Counter, Zip(Counter, Counter)) = {.a = {.at = 0}, .b = {.a = {.at = 1}, .b = {.at = 2}}};
  PrintAll(&zip);
  var grid: array((i32, i32*), 1) = ((First(ref zip.a), &zip.a.at),);
  grid.(Show.Print)();
  PrintEach(grid);
  PrintEach(Core.Range(Counter.Size));
}

// A generic function in an interface, and a generic class in a generic class.
interface Visitor { fn Visit[T:! Show](self, item: T); }
class Printer {
  extend impl as Visitor {
    fn Visit[U:! Show](unused self, item: U) { item.Print(); }
  }
}
fn Walk[V:! Visitor](visitor: V, n: i32) { visitor.Visit((n, n)); }
class Table(K:! Value) {
  class Row(V:! Value) {
    fn Flip(self) -> (V, K) { return (self.value, self.key); }
    var key: K;
    var value: V;
  }
}
fn UseVisitor(printer: Printer, n: i32) {
  Walk(printer, n);
  printer.Visit(n);
}

// A generic class with operators, conversions and a default value.
class Vec(T:! Value & Core.AddWith(.Self) where .Result = .Self) {
  var x: T;
  var y: T;
  impl as Core.AddWith(Self) where .Result = Self {
    fn Op(self, other: Self) -> Self { return {.x = self.x + other.x, .y = self.y + other.y}; }
  }
  impl as Core.Copy {
    fn Op(self) -> Self { return {.x = self.x, .y = self.y}; }
  }
  impl T as Core.ImplicitAs(Vec(T)) {
    fn Convert(self) -> Vec(T) { return {.x = self, .y = self}; }
  }
}
impl Vec(i32) as Core.Default {
  fn Op() -> Self { return {.x = 0, .y = 0}; }
}
fn UseVec(n: i32) -> Vec(Vec(i32)) {
  var zero: Vec(i32);
  let both: Vec(i32) = n;
  return Twice({.x = zero + both, .y = both} as Vec(Vec(i32)));
}

// Generic base classes, and a base that is told its derived class.
abstract class Sink(T:! type) {
  abstract fn Put(ref self, item: T);
  fn PutTwice(ref self, item: T) {
    self.Put(item);
    self.Put(item);
  }
}
class Latest(T:! Value) {
  extend base: Sink(T);
  override fn Put(ref self, item: T) { self.item = item; }
  var item: T;
}
base class Linked(Derived:! type) {
  var link: Derived*;
}
class Ring {
  extend base: Linked(Ring);
  fn Skip(self) -> Ring* { return self.link->link; }
}
fn NewLatest() -> Latest(i32) { return {.base = {}, .item = 0}; }
fn UseSink(ref latest: Latest(i32)) -> i32 {
  let sink: Sink(i32)* = &latest;
  sink->PutTwice(2);
  latest.PutTwice(3);
  return latest.item;
}

// An adapter gives a type another impl.
class Reversed(T:! Core.OrderedWith(.Self)) {
  adapt T;
  fn Before(self, other: Self) -> bool { return (other as T) < (self as T); }
}
fn UseAdapter(n: i32) -> bool { return (n as Reversed(i32)).Before(n as Reversed(i32)); }
