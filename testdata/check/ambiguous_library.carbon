// In a workspace, an import that two files answer equally well gets a warning, and so do they.
// option: workspace

// file: left/shapes.carbon
// warning: ambiguous-library
library "shapes";
fn Draw();

// file: right/shapes.carbon
// warning: ambiguous-library
library "shapes";
fn Draw();

// file: app/main.carbon
// says: both `../left/shapes.carbon` and `../right/shapes.carbon` declare
// warning: ambiguous-library
import library "shapes";
fn Run() { Draw(); }

// Two files of one folder are rivals even if nothing imports them, as happens when a file is copied.
// file: notes.carbon
// warning: ambiguous-library
library "notes";

// file: notes copy.carbon
// says: `notes.carbon` also declares
// warning: ambiguous-library
library "notes";
