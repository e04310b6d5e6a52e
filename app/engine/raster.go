package engine

import "github.com/oliverbestmann/webgpu/wgpu"

// Raster says what draws opaque triangles that no effect reaches. The pictures differ only by rounding.
type Raster uint8

// The rasterisers.
const (
	RasterAuto     Raster = iota // compute on GPUs that are known to be faster so, else the hardware
	RasterHardware               // the GPU's own rasteriser
	RasterCompute                // compute shaders, which need 64-bit atomics
)

var rasterNames = names[Raster]{"auto", "hardware", "compute"}

// String returns the rasteriser's name.
func (r Raster) String() string { return rasterNames.of(r) }

// MarshalText writes the rasteriser's name.
func (r Raster) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rasteriser's name.
func (r *Raster) UnmarshalText(text []byte) error { return rasterNames.read(string(text), r) }

// weakRaster knows NVIDIA's GH100, the chip of the H100 and the H200, by its PCI ids. Only two of its
// clusters can run vertex and fragment shaders.
func weakRaster(adapter wgpu.AdapterInfo) bool {
	const nvidia, firstGH100, lastGH100 = 0x10de, 0x2300, 0x237f
	return adapter.VendorId == nvidia && adapter.DeviceId >= firstGH100 && adapter.DeviceId <= lastGH100
}
