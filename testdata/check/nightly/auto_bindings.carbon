// option: nightly

fn Pair() -> (i32, bool);

fn Bindings(n: i64, numbers: array(u8, 2)) -> i64 {
  let same: auto = n;
  var changed: auto = same + 1;
  changed += 1;
  let (count: auto, flag: auto) = Pair();
  let _: (i32, bool) = (count, flag);
  let {.x = x: auto} = {.x = n};
  for (number: auto in numbers) { let _: u8 = number; }
  // error: ConversionFailure
  let _: i32 = same;
  return changed + x;
}

let global: auto = 1 as u16;
// eval: typeof(global) => u16
