package engine

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render"
)

// Raster says what draws opaque triangles that no effect reaches. The pictures differ only by rounding.
type Raster uint8

// The rasterisers.
const (
	// RasterAuto is compute on GPUs that are known to be faster so, and the hardware on all others.
	RasterAuto     = Raster(render.RasterAuto)
	RasterHardware = Raster(render.RasterHardware)
	// RasterCompute needs a GPU with 64-bit atomics.
	RasterCompute = Raster(render.RasterCompute)
)

var rasterNames = []string{"auto", "hardware", "compute"}

// String returns the rasteriser's name.
func (r Raster) String() string {
	if int(r) >= len(rasterNames) {
		return fmt.Sprintf("Raster(%d)", uint8(r))
	}
	return rasterNames[r]
}

// UnmarshalText reads a rasteriser's name.
func (r *Raster) UnmarshalText(text []byte) error {
	index, err := indexOf(string(text), rasterNames)
	if err == nil {
		*r = Raster(index)
	}
	return err
}

// weakRaster knows NVIDIA's GH100, the chip of the H100 and the H200, by its PCI ids. Only two of its
// clusters can run vertex and fragment shaders.
func weakRaster(adapter wgpu.AdapterInfo) bool {
	const nvidia, firstGH100, lastGH100 = 0x10de, 0x2300, 0x237f
	return adapter.VendorId == nvidia && adapter.DeviceId >= firstGH100 && adapter.DeviceId <= lastGH100
}
