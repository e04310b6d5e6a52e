package gather

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// Frame is what the host has drawn for a view.
type Frame struct {
	// Tracer is the scene to trace. Call its Upload earlier in the same submit.
	Tracer *shgpu.Tracer
	// Camera is the camera that drew the textures, including jitter, in coordinates relative to Origin. For precision
	// far from the world's origin, set Origin to the camera's position.
	Camera camera.View
	Origin mgl32.Vec3
	// Jitter is how far the camera's jitter shifted the image, right and up, in pixels.
	Jitter mgl32.Vec2

	// Size is the size of the textures below, in pixels. All are read as floats.
	Size image.Point
	// Depth has the depth buffer's value in its first channel.
	Depth *wgpu.TextureView
	// Normals has the world-space normal in xyz, or zero to skip the pixel, and the perceptual roughness in w. A
	// negative roughness traces no reflection, and uses the diffuse light instead. To spend fewer rays on faint
	// reflections, scale the normal by the specular fraction of all the light that the surface reflects.
	Normals *wgpu.TextureView
	// Motion has motion vectors: the offset to each surface's position in the previous frame, right and down, in pixels
	// and without jitter. If it is nil, only the camera is assumed to move.
	Motion *wgpu.TextureView
	// Anisotropy may be nil. It has a world-space tangent in xyz, and k >= 0 in w. GGX's alpha is the roughness
	// squared, multiplied by 1 + k along the tangent, and divided by 1 + k across it.
	Anisotropy *wgpu.TextureView
	// Layers are traced in the same pass.
	Layers Layers
	// Matte turns off reflections for the whole frame, which saves their passes and their memory.
	Matte bool

	// Rays is the approximate budget of diffuse paths per frame. A large image gets fewer than one per pixel, and a
	// small one up to 8. Default: [UsualRays].
	Rays int
	// Brief limits paths to two hits instead of four while the light is not changing. Small views gain the most,
	// because their time is set by their longest path.
	Brief bool
	// Coast casts no rays, and only carries the light along with the picture. The next frame that does cast them has
	// one for every cell, so several small views can take turns. It is ignored until the view has settled after a cut.
	Coast bool
	// Rounds does the work of that many frames in one call, up to 64, to converge sooner. Default: 1.
	Rounds int
	// Cut discards the history, as for a camera cut. The result then does not depend on earlier frames.
	Cut bool

	// Beside, if not nil, adds dispatches of your own to the pass that traces, such as your direct lighting. A large GPU runs
	// them while it waits for the longest paths, provided that none writes what the tracing or another of them binds. It is
	// called once, unless the frame coasts.
	Beside func(pass *wgpu.ComputePassEncoder)
}

// UsualRays is the default of [Frame.Rays]: one ray per 2x2 pixels at 1080p.
const UsualRays = 1 << 19

const (
	mostRaysEach = 8
	mostRounds   = 64
	// A view is warm after this many frames of one round.
	warmingFrames = 4
	// It may coast after this many.
	settlingFrames = 8
	// Its paths then take this many steps.
	usualSteps, briefSteps = 4, 2
	// Coarser cells than this would show.
	widestStride = 4
	// The tallest texture that every device takes.
	mostRows = 8192
)

func (f *Frame) check() error {
	switch {
	case f.Tracer == nil || f.Tracer.Group() == nil:
		return errors.New("gather: the frame needs a tracer that has been uploaded")
	case f.Depth == nil || f.Normals == nil:
		return errors.New("gather: the frame needs Depth and Normals")
	case f.Size.X <= 0 || f.Size.Y <= 0:
		return fmt.Errorf("gather: a picture cannot be %dx%d", f.Size.X, f.Size.Y)
	case f.Rays < 0 || f.Rounds < 0 || f.Rounds > mostRounds:
		return fmt.Errorf("gather: %d rays in %d rounds: neither may be negative, and there are at most %d rounds", f.Rays, f.Rounds, mostRounds)
	}
	return f.Layers.check(f.Matte)
}

func (f *Frame) warmSteps(age uint32) uint32 {
	switch {
	case age < warmingFrames || f.Rounds > 1:
		return 0
	case f.Brief:
		return briefSteps
	}
	return usualSteps
}

// grid is how a picture's rays are laid out.
type grid struct {
	size, cells  image.Point
	stride, rays int
}

func (f *Frame) grid() grid {
	budget := cmp.Or(f.Rays, UsualRays)
	g := grid{size: f.Size, cells: f.Size, stride: 1}
	for g.stride < widestStride && g.cells.X*g.cells.Y > budget+budget/4 {
		g.stride++
		g.cells = groups(f.Size, g.stride)
	}
	g.rays = max(min(budget/(g.cells.X*g.cells.Y), mostRaysEach, mostRows/g.cells.Y), 1)
	return g
}

// fewestJobs returns how many jobs each invocation of the tracing pass must be ready to do.
func (g grid) fewestJobs() int {
	const usual, mostInvocations = 4, 65535 * 64
	return max(usual, g.cells.X*g.cells.Y*((1+len(Layers{}))*g.stride*g.stride+g.rays)/mostInvocations+1)
}

// groups returns how many squares of some side cover a size.
func groups(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}

// eye is a camera, with its position apart from its matrix.
type eye struct {
	clipFromRelative mgl64.Mat4
	position         mgl64.Vec3
	jitter           mgl32.Vec2
}

func (f *Frame) eye() eye {
	return eye{widen(f.Camera.ClipFromView).Mul4(widen(f.Camera.ViewFromWorld.Mat3().Mat4())), widen3(f.Origin).Add(widen3(f.Camera.Position())), f.Jitter}
}

// pace says which cells cast rays in a frame. It has the values of inputs.wgsl's PACE_ constants.
type pace uint32

const (
	steady     pace = iota // settled cells take turns
	coasting               // none does
	catchingUp             // all do
)

func (f *Frame) pace(age uint32, last pace) pace {
	switch {
	case age < settlingFrames || f.Rounds > 1:
		return steady
	case f.Coast:
		return coasting
	case last == coasting:
		return catchingUp
	}
	return steady
}

// viewUniform mirrors struct GatherView.
type viewUniform struct {
	Unused                                                             [4]uint32
	RelativeFromClip, ClipFromRelative, PreviousFromRelative           mgl32.Mat4
	Eye                                                                mgl32.Vec3
	PixelAngle                                                         float32
	Forward                                                            mgl32.Vec3
	PixelSide                                                          float32
	Moved                                                              mgl32.Vec3
	SkyDepth                                                           float32
	Size, Cells                                                        [2]uint32
	Stride, Rays, Age, Continues, HasMotion, Jittered, HasGrain, Layer uint32
	FewestJobs, WarmSteps                                              uint32
	Pace                                                               pace
	_                                                                  uint32
}

func (f *Frame) uniform(g grid, before eye) viewUniform {
	now := f.eye()
	moved, shift := now.position.Sub(before.position), now.jitter.Sub(before.jitter)
	rejitter := mgl64.Translate3D(2*float64(shift[0])/float64(g.size.X), 2*float64(shift[1])/float64(g.size.Y), 0)
	u := viewUniform{
		RelativeFromClip: narrowed(inverse(now.clipFromRelative)), ClipFromRelative: narrowed(now.clipFromRelative),
		PreviousFromRelative: narrowed(rejitter.Mul4(before.clipFromRelative).Mul4(mgl64.Translate3D(moved.Elem()))),
		Eye:                  narrowed3(now.position.Sub(widen3(f.Tracer.Origin()))), Forward: f.Camera.Forward(), Moved: narrowed3(moved),
		Size: [2]uint32{uint32(g.size.X), uint32(g.size.Y)}, Cells: [2]uint32{uint32(g.cells.X), uint32(g.cells.Y)},
		Stride: uint32(g.stride), Rays: uint32(g.rays), FewestJobs: uint32(g.fewestJobs()),
	}
	if pixel := 2 / (mgl32.Abs(f.Camera.ClipFromView.At(1, 1)) * float32(g.size.Y)); f.Camera.Orthographic() {
		u.PixelSide = pixel
	} else {
		u.PixelAngle = pixel
	}
	if now.jitter != before.jitter {
		u.Jittered = 1
	}
	if f.Camera.DepthOrder() == camera.Ordinary {
		u.SkyDepth = 1
	}
	return u
}

// inverse scales the matrix first, as Inv takes one with a small determinant for singular.
func inverse(m mgl64.Mat4) mgl64.Mat4 {
	scale := math.Pow(math.Abs(m.Det()), -0.25)
	return m.Mul(scale).Inv().Mul(scale)
}

func widen(m mgl32.Mat4) (to mgl64.Mat4) {
	for i, x := range m {
		to[i] = float64(x)
	}
	return to
}

func narrowed(m mgl64.Mat4) (to mgl32.Mat4) {
	for i, x := range m {
		to[i] = float32(x)
	}
	return to
}

func widen3(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrowed3(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}
