// A redeclaration repeats each default value, or writes `_` for it.
// option: nightly

fn Same(width: i32 = 8, (x: i32 = 1, y: i32 = 2) = (3, 4));
fn Same(unused width: i32 = 8, (unused x: i32 = 1, unused y: i32 = 2) = (3, 4)) {}

fn Other(width: i32 = 8);
// says: must repeat its default value
// error: RedeclParamDiffers
fn Other(unused width: i32 = 9) {}

fn Dropped(width: i32 = 8);
// error: RedeclParamDiffers
fn Dropped(unused width: i32) {}
