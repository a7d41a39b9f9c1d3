// A class offers every name of each interface that it extends: members, aliases, and what that interface extends.

interface Sized {
  fn Size(self) -> i32;
  alias Length = Size;
}
interface Named { fn Initial(self) -> char; }
interface Labelled {
  extend require impls Named;
}
interface Holds(T:! type) { fn Get(self) -> T; }
interface Measured { fn Size(self) -> i32; }

class Box {
  extend impl as Sized { fn Size(unused self) -> i32 { return 1; } }
  impl as Named { fn Initial(unused self) -> char { return 'b'; } }
  extend impl as Labelled {}
  extend impl as Holds(bool) { fn Get(unused self) -> bool { return true; } }
}

fn Use(box: Box) -> (i32, i32, char, bool) {
  return (box.Size(), box.Length(), box.Initial(), box.Get());
}

// Two that share a name make only that one ambiguous.
class Crate {
  extend impl as Sized { fn Size(unused self) -> i32 { return 1; } }
  extend impl as Measured { fn Size(unused self) -> i32 { return 2; } }
}

fn Weigh(crate: Crate) -> i32 {
  // error: NameAmbiguousDueToExtend
  return crate.Length() + crate.Size();
}
