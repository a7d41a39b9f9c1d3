// An import cycle is reported in each of its files, and in those that depend on them.
// option: no-prelude

// file: hen.carbon
library "hen";
// error: ImportCycleDetected
import library "egg";

// file: egg.carbon
library "egg";
// error: ImportCycleDetected
import library "hen";

// file: egg.impl.carbon
// error: ImportCycleDetected
impl library "egg";
