package frame

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// The workgroup of passes that have an invocation for each pixel. A GPU starts about one workgroup a clock, however
// many cores it has, so with smaller ones a simple pass would mostly wait for that.
const TileWidth, TileHeight = 8, 16

// TileShader declares TILE_WIDTH and TILE_HEIGHT.
func TileShader() wgsl.Source {
	return wgsl.Join(wgsl.Const[uint32]("TILE_WIDTH", TileWidth), wgsl.Const[uint32]("TILE_HEIGHT", TileHeight))
}

// Dispatch runs a pipeline with that workgroup over some pixels.
func Dispatch(pass *wgpu.ComputePassEncoder, pipeline *wgpu.ComputePipeline, size image.Point) {
	pass.SetPipeline(pipeline)
	pass.DispatchWorkgroups(gpu.Workgroups(size.X, TileWidth), gpu.Workgroups(size.Y, TileHeight), 1)
}
