@group(0) @binding(0) var<storage, read_write> gain: f32;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

@compute @workgroup_size(1)
fn write_gain() {
    gain = display_gain(frame, metered, call);
}
