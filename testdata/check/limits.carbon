// Code on which the compiler would crash or never finish.

// error: nesting-limit
eval fn Bottomless(n: i32) -> i32 { return Bottomless(n); }
let deep: i32 = Bottomless(0);

eval fn Spin() -> i32 {
  while (true) {}
  return 0;
}
// error: evaluation-limit
let long: i32 = Spin();

fn SpinInBody() -> i32 {
  // error: evaluation-limit
  return Spin();
}
