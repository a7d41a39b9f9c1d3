// One generic heap, holding integers of two widths and a class.

import Core library "io";
import Core library "range";
import library "heap";

class Task {
  impl as Ranked {
    fn Precedes(self, other: Self) -> bool { return self.due < other.due; }
  }
  impl as Core.Copy {
    fn Op(self) -> Self { return {.name = self.name, .due = self.due}; }
  }
  impl as Core.UnformedInit {}

  var name: str;
  var due: i16;
}

fn PrintSorted[N:! Core.IntLiteral](values: array(Core.Int(N), 6)) {
  var heap: Heap(Core.Int(N), 5) = Heap(Core.Int(N), 5).Make();
  for (index: i32 in Core.Range(6)) {
    if (not heap.Push(values[index])) { Core.PrintStr("full\n"); }
  }
  while (not heap.IsEmpty()) { Core.Print(heap.TakeFirst() as i32); }
}

fn Run() {
  var bytes: array(i8, 6) = (5, -128, 127, 0, -3, 9);
  PrintSorted(bytes);
  var longs: array(i64, 6) = (70000, 3, -70000, 12, 3, 1);
  PrintSorted(longs);

  var tasks: Heap(Task, 8) = Heap(Task, 8).Make();
  tasks.Push({.name = "ship\n", .due = 30} as Task);
  tasks.Push({.name = "design\n", .due = 10} as Task);
  tasks.Push({.name = "build\n", .due = 20} as Task);
  var next: Core.Optional(Task) = tasks.Pop();
  while (next.HasValue()) {
    Core.PrintStr(next.Get().name);
    next = tasks.Pop();
  }
}
