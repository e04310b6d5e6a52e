package oit

import (
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const (
	// usualNodes take 64 MiB, 16 more with glass, and 32 more with layers. A smaller view has nodesInPixel. One that
	// would never fit in a band has twice as many, as each band waits for its own slowest ray.
	usualNodes, nodesInPixel = 1 << 21, 16
	nodesInRow               = 2048

	// The buffer's parts, in bytes. lists.wgsl gives their words.
	headerBytes, bandBytes, nodeBytes, headBytes = 32, 16, 12, 8
	demandOffset                                 = bandBytes
	// Glass is refracted in tiles of this side. The sizes are those of struct Solids before its tiles, and of each.
	solidTile, solidsBytes, solidTileBytes = 8, 12, 8
)

// lists is the memory of the fragments' lists, which all views share.
type lists struct {
	scope    *gpu.Scope
	capacity int // nodes, of which at most half are the pixels' own
	words    *wgpu.Buffer
	solids   *wgpu.Buffer // the tiles that have solid glass
	// These have a texel for each node, or just one if the scene does not need them.
	surfaces, glass, layering gpu.Target
	features                  material.Features
	use                       gpu.LastUse
}

func listShader() wgsl.Source {
	return wgsl.Join(wgsl.Const[uint32]("NODES_IN_ROW", nodesInRow), wgsl.Const[uint32]("SOLID_TILE", solidTile), wgsl.Embedded(shaders, "lists.wgsl"))
}

// reserve makes room for a view.
func (l *lists) reserve(size image.Point, features material.Features) {
	capacity := min(1<<bits.Len(uint(nodesInPixel*size.X*size.Y-1)), usualNodes)
	if size.X*size.Y > usualNodes/2 {
		capacity *= 2
	}
	capacity = max(capacity, nodesInRow, l.capacity)
	if capacity == l.capacity && features&^l.features == 0 {
		return
	}
	l.free()
	plane := func(label string, format wgpu.TextureFormat, needed bool) gpu.Target {
		if !needed {
			return l.scope.Target(label, 1, 1, format, frame.Computed)
		}
		return l.scope.Target(label, nodesInRow, capacity/nodesInRow, format, frame.Computed)
	}
	l.words = l.scope.Buffer("fragment lists", headerBytes+capacity*nodeBytes+capacity/2*headBytes,
		wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
	tiles := 1
	if features&material.Glass != 0 {
		tiles += capacity / 2 / solidTile // as a band may be one pixel wide
	}
	l.solids = l.scope.Buffer("tiles of solid glass", solidsBytes+tiles*solidTileBytes, wgpu.BufferUsageStorage|wgpu.BufferUsageIndirect|wgpu.BufferUsageCopyDst)
	l.surfaces = plane("fragments' surfaces", wideFormat, true)
	l.glass = plane("fragments' glass", narrowFormat, features&material.Glass != 0)
	l.layering = plane("fragments' layers", wideFormat, features&material.Layered != 0)
	if err := l.scope.Err(); err != nil {
		l.free()
		frame.Check(err)
	}
	l.capacity, l.features = capacity, features
}

func (l *lists) free() {
	l.scope.Release()
	*l = lists{scope: l.scope}
}
