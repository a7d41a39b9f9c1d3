// An `eval fn` can build tuples, structs and adapters, and take them apart.

eval fn Swapped(a: i32, b: i32) -> i32 {
  let (x: i32, y: i32) = (b, a);
  return x - y;
}
var swapped: array(bool, Swapped(1, 3)) = (true, true);

eval fn Second(a: i32, b: i32) -> i32 {
  let pair: (i32, i32) = (a, b);
  return pair.1;
}
var second: array(bool, Second(5, 1)) = (true,);

// Fields are matched by name, in whatever order they are written.
eval fn Width(w: i32, h: i32) -> i32 {
  let size: {.w: i32, .h: i32} = {.h = h, .w = w};
  return size.w;
}
var width: array(bool, Width(1, 7)) = (true,);

class Metres { adapt i32; }
eval fn RoundTrip(n: i32) -> i32 { return (n as Metres) as i32; }
var round_trip: array(bool, RoundTrip(2)) = (true, true);
