library "heap";

interface Ranked {
  fn Precedes(self, other: Self) -> bool;
}

impl forall [N:! Core.IntLiteral] Core.Int(N) as Ranked {
  fn Precedes(self, other: Self) -> bool { return self < other; }
}

// A binary heap of at most `Capacity` items.
class Heap(T:! Ranked & Core.Copy & Core.Destroy & Core.UnformedInit, Capacity:! Core.IntLiteral) {
  fn Make() -> Self { return {.items = Unformed(), .size = 0}; }

  // False if the heap is full.
  fn Push(ref self, item: T) -> bool {
    if (self.size == (Capacity as i32)) { return false; }
    var at: i32 = self.size;
    self.items[at] = item;
    ++self.size;
    while (at > 0 and self.items[at].Precedes(self.items[(at - 1) / 2])) {
      self.Swap(at, (at - 1) / 2);
      at = (at - 1) / 2;
    }
    return true;
  }

  fn IsEmpty(self) -> bool { return self.size == 0; }

  fn Pop(ref self) -> Core.Optional(T) {
    if (self.IsEmpty()) { return Core.Optional(T).None(); }
    return Core.Optional(T).Some(self.TakeFirst());
  }

  fn TakeFirst(ref self) -> T {
    --self.size;
    self.Swap(0, self.size);
    var at: i32 = 0;
    while (2 * at + 1 < self.size) {
      var child: i32 = 2 * at + 1;
      if (child + 1 < self.size and self.items[child + 1].Precedes(self.items[child])) { ++child; }
      if (not self.items[child].Precedes(self.items[at])) { break; }
      self.Swap(at, child);
      at = child;
    }
    return self.items[self.size];
  }

  private fn Unformed() -> array(T, Capacity) {
    returned var items: array(T, Capacity);
    return var;
  }

  private fn Swap(ref self, first: i32, second: i32) {
    var kept: T = self.items[first];
    self.items[first] = self.items[second];
    self.items[second] = kept;
  }

  private var items: array(T, Capacity);
  private var size: i32;
}
