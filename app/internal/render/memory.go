package render

import (
	"path"
	"reflect"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
)

// Memory returns the bytes of all buffers and textures, by system.
func (r *Renderer) Memory() map[string]int {
	bytes := map[string]int{}
	for _, holding := range footprint.Of(r) {
		bytes[systemOf(holding.Holder)] += holding.Bytes
	}
	return bytes
}

func systemOf(holder reflect.Type) string {
	switch holder {
	case reflect.TypeFor[Renderer]():
		return "other"
	case reflect.TypeFor[decalTargets]():
		return "decals"
	case reflect.TypeFor[faceTable]():
		return "probes"
	}
	switch path.Base(holder.PkgPath()) {
	case "instancinggpu", "deform":
		return "geometry"
	case "material":
		return "textures"
	case "render", "post":
		return "targets"
	case "clustergpu", "lights":
		return "clusters"
	case "shadowatlasgpu":
		return "shadows"
	case "shgpu":
		return "probes"
	case "particlesgpu", "radix", "atlas":
		return "particles"
	case "decalfxgpu":
		return "decals"
	}
	return "other"
}
