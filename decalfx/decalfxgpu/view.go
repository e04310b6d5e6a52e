package decalfxgpu

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/internal/table"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
)

// View holds the decal buffer of one camera.
type View struct {
	decals *Decals
	scope  *gpu.Scope // nil once released

	size    image.Point
	slices  []Slice
	planned outlook // what the slices were found for
	camera  cameraUniform
	uniform *wgpu.Buffer
	entries [decalfx.Bindings]wgpu.BindGroupEntry

	buffer  sheets // a sheet for each slice
	scratch sheets // what a post hook writes, before it is copied back

	// Group 0 of the passes; the decal pass cannot also read the buffer that it writes.
	projecting, reading gpu.Group
	calls               []*call
	callCount           int // of this frame
}

// outlook is all that decides a view's slices.
type outlook struct {
	camera     camera.View
	size       image.Point
	wanted     decalfx.Layers
	projectors uint64 // their version
}

// NewView returns a view in which no layer is seen.
func (d *Decals) NewView() (*View, error) {
	if d.scope == nil {
		return nil, gpu.ErrReleased
	}
	device := d.scope.Device()
	v := &View{
		decals: d, scope: gpu.NewScope(device),
		buffer:  sheets{label: "decal buffer", format: bufferFormat, dimension: wgpu.TextureViewDimension2DArray, scope: gpu.NewScope(device)},
		scratch: sheets{label: "decal post", format: linearFormat, dimension: wgpu.TextureViewDimension2D, scope: gpu.NewScope(device)},
	}
	v.uniform = v.scope.BufferWith("decal camera", gpu.Bytes(&v.camera), uniformUsage)
	if err := v.scope.Err(); err != nil {
		return nil, err
	}
	d.views[v] = true
	return v, nil
}

// Slice is a layer that a view sees, and what the host must draw for it.
type Slice struct {
	Layer int
	// Reaches selects the objects to draw: those with one of these layers.
	Reaches decalfx.Layers
	// Mixed reports that its projectors differ in what they reach, so [Receivers.Objects] is needed.
	Mixed bool
	// Rect holds every pixel that its projectors can touch. Nothing outside it need be drawn.
	Rect image.Rectangle
}

// Plan begins the view's frame. Call it once per submit. wanted is the layers that are read by a post hook, or by a
// surface hook without Volume. Plan returns those that have a projector in view, and allocates their part of the decal
// buffer. If there are none, no pass is needed, and the buffer is freed after some seconds. The result is valid until
// the next Plan.
func (v *View) Plan(view camera.View, width, height int, wanted decalfx.Layers) ([]Slice, error) {
	if v.scope == nil {
		return nil, gpu.ErrReleased
	}
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("decalfx: a view of %dx%d has no pixels", width, height)
	}
	v.size, v.callCount = image.Pt(width, height), 0
	if now := (outlook{view, v.size, wanted, v.decals.projectors.version}); now != v.planned {
		v.planned = now
		v.findSlices(view, wanted)
	}
	// Post resets the scratch's idle time.
	if freed := v.buffer.trim(v.size, len(v.slices)); v.scratch.trim(v.scratch.size, 0) || freed {
		v.dropGroups()
	}
	failure := v.buffer.reserve(v.size, len(v.slices))
	if failure != nil {
		v.slices, v.planned = v.slices[:0], outlook{}
	}

	worldFromView := view.ViewFromWorld.Mat3().Transpose().Mat4()
	worldFromView.SetCol(3, view.Position().Vec4(1))
	next := cameraUniform{ClipFromView: view.ClipFromView, WorldFromView: worldFromView, Size: mgl32.Vec2{float32(width), float32(height)}}
	for i, s := range v.slices {
		next.Slices[s.Layer] = sliceUniform{Rect: sides(s.Rect), Index: uint32(i)}
	}
	if next != v.camera {
		v.camera = next
		if err := v.decals.write(v.uniform, gpu.Bytes(&v.camera)); err != nil {
			return nil, err
		}
	}
	return v.slices, failure
}

func sides(r image.Rectangle) [4]int32 {
	return [4]int32{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

func (v *View) findSlices(view camera.View, wanted decalfx.Layers) {
	var byLayer [decalfx.LayerCount]Slice
	screen := table.NewScreen(view, v.size)
	for i := range v.decals.frame.Projectors {
		p := &v.decals.frame.Projectors[i]
		layers := uint(p.Layers & wanted)
		if layers == 0 {
			continue
		}
		rect, reaches := screen.Rect(&p.WorldFromShape), p.Receivers()
		for ; layers != 0 && !rect.Empty(); layers &= layers - 1 {
			layer := bits.TrailingZeros(layers)
			s := &byLayer[layer]
			*s = Slice{layer, s.Reaches | reaches, s.Mixed || s.Reaches != 0 && s.Reaches != reaches, s.Rect.Union(rect)}
		}
	}
	v.slices = v.slices[:0]
	for _, s := range byLayer {
		if !s.Rect.Empty() {
			v.slices = append(v.slices, s)
		}
	}
}

// rect returns the pixels of a layer, which are none if it is not in view.
func (v *View) rect(layer int) image.Rectangle {
	for _, s := range v.slices {
		if s.Layer == layer {
			return s.Rect
		}
	}
	return image.Rectangle{}
}

// dropGroups lets go of the textures that bind groups keep alive.
func (v *View) dropGroups() {
	v.projecting.Release()
	v.reading.Release()
	for _, c := range v.calls {
		c.group.Release()
	}
}

// Release frees the view.
func (v *View) Release() {
	if v.scope == nil {
		return
	}
	v.dropGroups()
	v.buffer.release()
	v.scratch.release()
	v.scope.Release()
	v.scope = nil
	delete(v.decals.views, v)
}
