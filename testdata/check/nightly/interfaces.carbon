// option: nightly

interface Container {
  let Item: type;
  default let Capacity: i32 = 8;
  fn Count(self) -> i32;
  default fn IsEmpty(self) -> bool { return self.Count() == 0; }
  final fn IsFull(self) -> bool { return self.Count() == Capacity; }
}

class Bag {
  extend impl as Container {
    alias Small = u8;
    where Item = Small;
    fn Count(unused self) -> i32 { return 0; }
  }
}
// eval: Bag.Item => u8
// eval: Bag.Capacity => 8
fn Ask(bag: Bag) -> bool { return bag.IsEmpty() or bag.IsFull(); }

// error: ImplAssociatedConstantNeedsValue
impl i32 as Container {
  where Capacity = 1;
  fn Count(self) -> i32 { return self; }
  fn IsEmpty(unused self) -> bool { return false; }
  // error: ImplFinalFunction
  fn IsFull(unused self) -> bool { return true; }
}

interface Edge {
  let From: type;
  let To: type;
  observe From == To;
}
fn Reverse[E: Edge](from: E.From*, visit: E.To) {
  let _: E.To = *from;
  let _: E.From = visit;
}

fn Observing[A: type, B: Container](a: A, b: B) -> i32 {
  // error: ConversionFailure
  let _: A = b;
  observe A == B impls Container;
  let _: A = b;
  return a.(Container.Count)();
}

// error: ObserveInWrongScope
observe i32 == i32;

class Locksmith;
fn Open();

class Safe {
  friend Locksmith;
  // error: SemanticsTodo
  friend Open;
  private var code: i32;
}
class Locksmith { fn Peek(safe: Safe) -> i32 { return safe.code; } }
// error: ClassInvalidMemberAccess
fn Steal(safe: Safe) -> i32 { return safe.code; }

// A friend is an entity, and not a name.
namespace Other;
// error: ClassInvalidMemberAccess
class Other.Locksmith { fn Peek(safe: Safe) -> i32 { return safe.code; } }

interface Step { let Result: type; }
constraint Stepping {
  require impls Step;
  alias Stride = Step.Result;
}
constraint Summable {
  extend require impls Container;
  require Self.(Item) impls Core.Copy & Stepping;
  alias Stride = Self.(Item).(Stepping.Stride);
}
fn Stride(generic T: Summable where .Stride impls Core.Copy, stride: T.Stride) -> T.Stride { return stride; }
fn Copied(generic T: Summable, item: T.Item) -> T.Item { return item; }

impl u8 as Step where .Result = i16 {}
fn BagStride() -> i16 { return Stride(Bag, 1); }
