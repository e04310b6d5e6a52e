@group(1) @binding(3) var radiance: texture_storage_2d<rgba16float, write>;
