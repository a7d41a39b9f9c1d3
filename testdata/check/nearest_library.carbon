// A workspace may hold several programs. Of the files that declare a library, an import takes the nearest.
// option: workspace

// file: chess/rules.carbon
library "rules";
fn Castle();

// file: chess/main.carbon
import library "rules";
fn Run() { Castle(); }

// file: go/rules.carbon
library "rules";
fn Capture();

// file: go/cli/main.carbon
import library "rules";
fn Run() {
  Capture();
  // error: NameNotFound
  Castle();
}
