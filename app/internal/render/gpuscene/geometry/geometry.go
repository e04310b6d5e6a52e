// Package geometry packs meshes into the engine's vertex streams.
//
// There are three, so that a depth pass fetches positions alone, and skinning rewrites the first two.
package geometry

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/instancing"
)

// The streams, in order.
const (
	PositionStream = iota
	BasisStream    // normals and tangents
	PaintStream    // UVs and colours
)

type basis struct {
	normal  [4]int16
	tangent [4]int8
}

type paint struct {
	uvs   [2]mgl32.Vec2
	color [4]uint16
}

// Layouts describes the streams to a pipeline. The locations are those of the material's Vertex struct.
func Layouts() []wgpu.VertexBufferLayout {
	stream := func(stride uintptr, attributes ...wgpu.VertexAttribute) wgpu.VertexBufferLayout {
		return wgpu.VertexBufferLayout{ArrayStride: uint64(stride), StepMode: wgpu.VertexStepModeVertex, Attributes: attributes}
	}
	at := func(location uint32, offset uintptr, format wgpu.VertexFormat) wgpu.VertexAttribute {
		return wgpu.VertexAttribute{ShaderLocation: location, Offset: uint64(offset), Format: format}
	}
	var b basis
	var p paint
	return []wgpu.VertexBufferLayout{
		stream(unsafe.Sizeof(mgl32.Vec3{}), at(0, 0, wgpu.VertexFormatFloat32x3)),
		stream(unsafe.Sizeof(b), at(1, 0, wgpu.VertexFormatSnorm16x4), at(2, unsafe.Offsetof(b.tangent), wgpu.VertexFormatSnorm8x4)),
		stream(unsafe.Sizeof(p), at(3, 0, wgpu.VertexFormatFloat32x4), at(4, unsafe.Offsetof(p.color), wgpu.VertexFormatUnorm16x4)),
	}
}

// Strides returns the bytes that a vertex takes in each stream.
func Strides() []int {
	var strides []int
	for _, layout := range Layouts() {
		strides = append(strides, int(layout.ArrayStride))
	}
	return strides
}

// Pack converts a mesh that has passed [asset.Mesh.Validate].
func Pack(mesh *asset.Mesh) instancing.Mesh {
	bases, paints := make([]basis, len(mesh.Positions)), make([]paint, len(mesh.Positions))
	for i, normal := range mesh.Normals {
		for k, v := range normal {
			bases[i].normal[k] = int16(quantise(v, -1, math.MaxInt16))
		}
	}
	if Coarse(mesh) {
		packCurves(mesh, bases)
	}
	for i, tangent := range mesh.Tangents {
		for k, v := range tangent {
			bases[i].tangent[k] = int8(quantise(v, -1, math.MaxInt8))
		}
	}
	for set, uvs := range mesh.UVs {
		for i, uv := range uvs {
			paints[i].uvs[set] = uv
		}
	}
	for i, color := range mesh.Colors {
		for k, v := range color {
			paints[i].color[k] = uint16(quantise(v, 0, math.MaxUint16))
		}
	}
	return instancing.Mesh{
		Streams: [][]byte{wgpu.ToBytes(mesh.Positions), wgpu.ToBytes(bases), wgpu.ToBytes(paints)},
		Indices: mesh.Indices,
		Bounds:  mesh.Bounds(),
	}
}

func quantise(v, least, steps float32) int32 {
	return int32(math.Round(float64(mgl32.Clamp(v, least, 1) * steps)))
}
