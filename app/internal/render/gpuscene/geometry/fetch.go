package geometry

import (
	_ "embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed fetch.wgsl
var fetch string

// FetchShader gives fetch_vertex, which fills the material's Vertex struct. It binds each stream as storage.
func FetchShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("GEOMETRY"), wgsl.File("fetch.wgsl", fetch))
}
