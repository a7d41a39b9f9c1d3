class Image {}

fn Read(image: Image, x: u32, y: u32) -> f32 = "spirv.read";

fn Use(image: Image) -> f32 { return Read(image, 1, 2); }
