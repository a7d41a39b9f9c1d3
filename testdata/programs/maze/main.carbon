// Prints the length of the shortest way from the top left corner to each `*`, the nearest first.

import Core library "io";
import Core library "range";
import library "grid";
import library "queue";

fn Run() {
  var grid: Grid = Grid.Read();
  let steps: array((i32, i32), 4) = ((0, 1), (1, 0), (0, -1), (-1, 0));
  var cells: Queue(Cell, 64) = Queue(Cell, 64).Make();
  var distances: Queue(i32, 64) = Queue(i32, 64).Make();
  cells.Push({.row = 1, .column = 1} as Cell);
  distances.Push(0);
  while (not cells.IsEmpty()) {
    let cell: Cell = cells.Pop();
    let distance: i32 = distances.Pop();
    let here: char* = grid.At(cell);
    if (*here == '#') { continue; }
    if (*here == '*') { Core.Print(distance); }
    *here = '#';
    for (direction: i32 in Core.Range(4)) {
      cells.Push(cell + steps[direction]);
      distances.Push(distance + 1);
    }
  }
}
