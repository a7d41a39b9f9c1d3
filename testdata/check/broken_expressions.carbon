// After a syntax error in a body, the code around it is checked, and the broken part causes no other error.

class Point { var x: i32; }

fn Unfinished(p: Point) {
  // error: ExpectedIdentifierAfterPeriodOrArrow
  let _: i32 = p.;
  // error: ExpectedExpr
  let _: i32 = 1 + ;
  // error: ExpectedExpr
  let _: i32 = not ;
  // error: ExpectedStructLiteralField
  let _: Point = {.x = 1, 2};
  // error: ConversionFailure
  let _: bool = p.x;
}

fn Unknown(p: Point) {
  // error: NameNotFound
  missing->x;
  // error: NameNotFound
  p.(missing);
}
