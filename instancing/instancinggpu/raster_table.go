package instancinggpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const (
	tableWidth  = 8192
	tableFormat = wgpu.TextureFormatR32Uint
)

// rasterTable is the texture of raster_table.wgsl. It takes no memory until a host's kernel runs.
type rasterTable struct {
	layout *wgpu.BindGroupLayout
	copy   *wgpu.ComputePipeline

	scope   *gpu.Scope
	texture gpu.Target
	rows    uint32
}

func (t *rasterTable) create(r *rasterCore) {
	t.scope = gpu.NewScope(r.culler.device)
	r.scope.Adopt(t.scope)
	read := gpu.Storage()
	t.layout = r.layout(read, gpu.WritableTexture(tableFormat, wgpu.TextureViewDimension2D), read, read)
	t.copy = r.scope.ComputePipeline(r.scope.Shader("raster", wgsl.Join(directSource(),
		wgsl.Const("LIST_HEADER", uint32(listHeader)), source("raster_copy.wgsl"))), "copy", t.layout)
}

func (t *rasterTable) reserve(words uint32) error {
	if rows := gpu.Workgroups(int(words), tableWidth); rows > t.rows {
		t.scope.Release()
		t.rows = max(rows, min(t.rows+t.rows/2, tableWidth))
		t.texture = t.scope.Target("raster table", tableWidth, int(t.rows), tableFormat, wgpu.TextureUsageStorageBinding|wgpu.TextureUsageTextureBinding)
	}
	return t.scope.Err()
}
