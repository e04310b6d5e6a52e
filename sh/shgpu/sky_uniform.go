package shgpu

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
)

const skyUniformUsage = wgpu.BufferUsageUniform | wgpu.BufferUsageCopyDst

// skyUniform mirrors ShSky.
type skyUniform struct {
	Unused        [4]uint32
	SkyFromWorld  [3]mgl32.Vec4
	TowardSun     mgl32.Vec3
	Intensity     float32
	SunLux        mgl32.Vec3
	Physical      uint32
	Zenith        mgl32.Vec3
	SunU          float32
	Nadir         mgl32.Vec3
	HazeReach     float32
	PanoramaScale mgl32.Vec3
	PanoramaRows  float32
	CubeScale     mgl32.Vec3
	LastLevel     float32
	TowardDisc    mgl32.Vec3
	Stars         float32
	SunDisc       mgl32.Vec3
	_             float32
	MoonDisc      mgl32.Vec3
	_             float32
	Mist          mgl32.Vec3
	_             float32
	Irradiance    [9]mgl32.Vec4
	Aside         mgl32.Vec3
	_             float32
	Coarse        [16][32]mgl32.Vec4
}

// skyHeaderBytes is the part that is uploaded when a sky changes in place.
const skyHeaderBytes = unsafe.Offsetof(skyUniform{}.Irradiance)
