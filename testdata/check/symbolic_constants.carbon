// A constant that depends on a generic parameter gets its value in each specific.

class Grid(Size:! (i32, i32)) { var row: array(bool, Size.0); var column: array(bool, Size.1); }
fn Row(grid: Grid((2, 3))*) -> array(bool, 2)* { return &grid->row; }
fn Column(grid: Grid((2, 3))*) -> array(bool, 2)* {
  // error: ConversionFailure
  return &grid->column;
}

class Page(Size:! {.lines: i32}) { var text: array(bool, Size.lines); }
fn Text(page: Page({.lines = 4})*) -> array(bool, 4)* { return &page->text; }

// A conversion to an adapter is a constant too.
class Count { adapt i32; }
class Counted(N:! Count) {}
class Wrapped(N:! i32) { var inner: Counted(N as Count); }

// Arithmetic on a generic parameter is not.
// error: CompTimeArgumentNotConstant
class Wider(N:! Core.IntLiteral) { var value: Core.Int(N * 2); }
