package engine

import "github.com/oliverbestmann/webgpu/wgpu"

// weakRaster knows NVIDIA's GH100, the chip of the H100 and the H200, by its PCI ids. Only two of its
// clusters can run vertex and fragment shaders.
func weakRaster(adapter wgpu.AdapterInfo) bool {
	const nvidia, firstGH100, lastGH100 = 0x10de, 0x2300, 0x237f
	return adapter.VendorId == nvidia && adapter.DeviceId >= firstGH100 && adapter.DeviceId <= lastGH100
}
