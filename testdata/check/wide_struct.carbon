// However many fields a struct has, each is found by its name, and may be given in any order.

alias Wide = {
  .m0: i32, .m1: i32, .m2: i32, .m3: i32, .m4: i32, .m5: i32, .m6: i32, .m7: i32,
  .m8: i32, .m9: i32, .m10: i32, .m11: i32, .m12: i32, .m13: i32, .m14: i32, .m15: i32,
  .m16: i32, .m17: i32, .m18: i32, .m19: i32, .m20: i32, .m21: i32, .m22: i32, .m23: i32,
  .m24: i32, .m25: i32, .m26: i32, .m27: i32, .m28: i32, .m29: i32, .m30: i32, .m31: i32,
  .m32: i32, .m33: i32, .m34: i32, .m35: i32, .m36: i32, .m37: bool, .m38: i32, .m39: i32,
};

let wide: Wide = {
  .m39 = 39, .m38 = 38, .m37 = true, .m36 = 36, .m35 = 35, .m34 = 34, .m33 = 33, .m32 = 32,
  .m31 = 31, .m30 = 30, .m29 = 29, .m28 = 28, .m27 = 27, .m26 = 26, .m25 = 25, .m24 = 24,
  .m23 = 23, .m22 = 22, .m21 = 21, .m20 = 20, .m19 = 19, .m18 = 18, .m17 = 17, .m16 = 16,
  .m15 = 15, .m14 = 14, .m13 = 13, .m12 = 12, .m11 = 11, .m10 = 10, .m9 = 9, .m8 = 8,
  .m7 = 7, .m6 = 6, .m5 = 5, .m4 = 4, .m3 = 3, .m2 = 2, .m1 = 1, .m0 = 0,
};

// eval: wide.m0 + wide.m39 * 2 => 78
// eval: wide.m37 => true

fn Read(given: Wide) -> i32 {
  // error: QualifiedExprNameNotFound
  return if given.m37 then given.m38 else given.m40;
}
