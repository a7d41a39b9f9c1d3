// `extend require` makes another interface's names visible. Only a named constraint also promises its impl.

interface Keyed(Key:! type) { fn Get(self) -> Key; }

constraint Map(Key:! type) { extend require impls Keyed(Key); }
fn FromMap[T:! Map(bool)](x: T) -> bool { return x.Get(); }

interface Table(Key:! type) { extend require impls Keyed(Key); }
fn FromTable[T:! Table(bool)](x: T) -> bool {
  // error: MissingImplInMemberAccess
  return x.Get();
}
