// Package decalfxgpu runs the passes of package decalfx on a WebGPU device.
//
// [Decals] holds the projectors, and each camera has a [View] of them. One goroutine uses them all.
package decalfxgpu

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

var errUnbuilt = errors.New("decalfx: the passes are not built yet")

// Decals holds a frame's projectors, listeners and images on the GPU, for any number of views.
type Decals struct{}

// New returns decals with an empty frame. Passes are compiled when first used.
func New(device *wgpu.Device) (*Decals, error) { return nil, errUnbuilt }

// Set replaces the frame, and uploads what differs. Call it once in each submit, before any view is planned.
// An error names what was left out (such as a projector whose source does not compile); all the rest is set.
func (d *Decals) Set(frame decalfx.Frame) error { return errUnbuilt }

// Check compiles all of an effect. A fault is a [*wgsl.Error] with the effect's name and line. The answer
// is remembered, so it is cheap to ask in every frame, and to keep the last good effect when a new one fails.
func (d *Decals) Check(effect *decalfx.Effect) error { return errUnbuilt }

// Shader returns [decalfx.Shader] with the source hooks that projectors use.
func (d *Decals) Shader(slot wgsl.Slot) wgsl.Source { return decalfx.Shader(slot) }

// ShaderGeneration changes when [Decals.Shader] does, which is when Set meets a new source hook.
// Shaders made before that take the new hook as white.
func (d *Decals) ShaderGeneration() uint64 { return 0 }

// Entries returns what to bind for [LayoutEntries] in passes with no decal buffer, such as shadows. There,
// every surface hook acts on the whole volume. Set may change the entries, so keep them in a [gpu.Group].
func (d *Decals) Entries(firstBinding uint32) []wgpu.BindGroupEntry { return nil }

// Change is a box of the world in which effects may have changed the shape of objects.
type Change struct {
	Min, Max mgl32.Vec3
	// Layers are those whose listeners are concerned, and Reaches those of the objects.
	Layers, Reaches decalfx.Layers
}

// Changes returns where the last Set may have changed shadows: the old and new bounds of each projector
// that changed, or whose listener changed or moves with time, if a listener to it displaces or discards.
// A hole changes only that box. A moved vertex drags its triangles, so for a vertex hook refresh the bounds
// of each object that touches the box, grown by [decalfx.Listener.Margin]. It is valid until the next Set.
func (d *Decals) Changes() []Change { return nil }

// Release frees the decals and their views.
func (d *Decals) Release() {}

// LayoutEntries returns the layout of the bindings of [decalfx.Shader].
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return nil
}

// View holds the decal buffer of one camera.
type View struct{}

// NewView returns a view in which no layer is seen.
func (d *Decals) NewView() (*View, error) { return nil, errUnbuilt }

// Slice is a layer that a view sees, and what the host must draw for it.
type Slice struct {
	Layer int
	// Reaches is the objects to draw: those with one of these layers.
	Reaches decalfx.Layers
	// Mixed reports that its projectors differ in what they reach, so [Receivers.Objects] is needed.
	Mixed bool
	// Rect holds every pixel that its projectors can touch. Nothing outside it need be drawn.
	Rect image.Rectangle
}

// Plan begins the view's frame, once in each submit. Of the wanted layers (those that a post hook, or a surface
// hook without Volume, reads) it returns the ones with a projector in view, and makes room for them.
// With none, there is no pass and no buffer. The result is valid until the next Plan.
func (v *View) Plan(view camera.View, width, height int, wanted decalfx.Layers) ([]Slice, error) {
	return nil, errUnbuilt
}

// Receivers is what the host drew for one slice, with effects off, at the view's size.
type Receivers struct {
	// Depth is a view of a depth texture, cleared to the far end.
	Depth *wgpu.TextureView
	// Objects is an r32uint texture of decal_receiver(normal, layers). Without it, normals come from the depth,
	// so angle fades are faceted, and each projector lands on all that was drawn.
	Objects *wgpu.TextureView
}

// Project records the pass, named "decals", that fills one planned layer. Call it for each slice.
// Slices may share receivers, and the host may draw over those once Project has returned.
func (v *View) Project(encoder *wgpu.CommandEncoder, timer *gpu.Timer, layer int, receivers Receivers) error {
	return errUnbuilt
}

// Entries returns what to bind for [LayoutEntries]. Set and Plan may change the entries, so keep them in a [gpu.Group].
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry { return nil }

// Picture is what a post effect changes, in place.
type Picture struct {
	// Color has the view's size, and TextureBinding and StorageBinding usage. It is rgba16float and linear,
	// or rgba8unorm and holds sRGB-encoded values. Its alpha is kept.
	Color gpu.Target
	// Depth is a view of the depth of all that the picture shows.
	Depth *wgpu.TextureView
	// Exposure, with CopySrc usage, holds an f32 at ExposureOffset: the factor that brings the picture's white
	// near 1 for the hook. The hook's result is divided by it. Default: 1.
	Exposure       *wgpu.Buffer
	ExposureOffset uint64
}

// Post records the pass, named "decal post", that runs the post hook of one of the frame's listeners.
// If its layer is not in view, it records nothing. Effects apply in the order of the calls.
func (v *View) Post(encoder *wgpu.CommandEncoder, timer *gpu.Timer, listener int, picture Picture) error {
	return errUnbuilt
}

// Release frees the view.
func (v *View) Release() {}
