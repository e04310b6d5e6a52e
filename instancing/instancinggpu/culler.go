// Package instancinggpu keeps an [instancing.Scene] on the GPU, culls it there and draws it.
//
// Each frame, call [Culler.Upload], then [List.Cull] for each list, and [List.Draw] in render passes.
// Submit the encoder, and call [List.Submitted]. Everything takes effect where it stands in the
// encoder, so one encoder may hold any number of uploads, culls and draws.
package instancinggpu

import (
	"embed"
	"errors"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// ErrNoFirstInstance means that the device was opened without a feature that the draws need.
var ErrNoFirstInstance = errors.New("instancing: open the device with the indirect-first-instance feature (wgpu.FeatureNameIndirectFirstInstance)")

//go:embed *.wgsl
var shaders embed.FS

// Culler holds a scene's geometry and instances on the GPU. A scene has one Culler in its life.
type Culler struct {
	device       *wgpu.Device
	scene        *instancing.Scene
	scope        *gpu.Scope
	storageLimit int
	kernels      kernels
	choose       choosePass
	scatter      scatterPass
	keep         keepPass
	stager       gpu.Stager
	writes       []write               // reused by each upload
	owned        map[releaser]struct{} // lists, choosers and rasterisers

	instances, members, batches, bounds, lods, indices buffer
	streams                                            []buffer

	// These describe the scene as of the last upload.
	slotCount, memberCount, batchCount int
	hasLODs                            bool
	runs                               []instancing.Run
	batchTriangles                     []int // the most that each can have in a view
	triangles                          int   // their sum

	flushes, uploaded uint64
	broken            error // an upload that failed half way

	released bool
}

type releaser interface{ Release() }

// New returns a culler for a scene, which may be empty or filled.
func New(device *wgpu.Device, scene *instancing.Scene) (*Culler, error) {
	if !gpu.HasFeature(device, wgpu.FeatureNameIndirectFirstInstance) {
		return nil, ErrNoFirstInstance
	}
	limits := device.GetLimits()
	geometryLimit := int(min(limits.MaxBufferSize, math.MaxInt))
	c := &Culler{
		device: device, scene: scene, scope: gpu.NewScope(device), owned: map[releaser]struct{}{},
		storageLimit: int(min(limits.MaxStorageBufferBindingSize, uint64(geometryLimit))),
		indices:      newBuffer("indices", wgpu.BufferUsageIndex, geometryLimit),
	}
	c.instances, c.batches, c.bounds = c.storage("instances"), c.storage("batches"), c.storage("mesh bounds")
	c.lods = c.storage("levels of detail")
	c.keep.kept, c.keep.plan = c.storage("previous transforms"), c.storage("moved pages")
	c.members = newBuffer("batch members", 0, min(c.storageLimit, 4*maxMembers))
	for range scene.VertexStrides() {
		c.streams = append(c.streams, newBuffer("vertices", wgpu.BufferUsageVertex, geometryLimit))
	}
	c.kernels, c.scatter = newKernels(c.scope), c.newScatterPass()
	err := c.scope.Err()
	for _, b := range c.buffers() {
		if err == nil {
			_, err = b.reserve(device, nil, 0)
		}
	}
	if err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

func (c *Culler) storage(label string) buffer { return newBuffer(label, 0, c.storageLimit) }

func (c *Culler) buffers() []*buffer {
	all := []*buffer{&c.instances, &c.members, &c.batches, &c.bounds, &c.lods, &c.indices, &c.scatter.targets, &c.scatter.values, &c.keep.kept}
	for i := range c.streams {
		all = append(all, &c.streams[i])
	}
	return all
}

func source(name string) wgsl.Source {
	return wgsl.Join(wgsl.Const("WORKGROUP_SIZE", uint32(workgroupSize)), wgsl.Embedded(shaders, name))
}

// Release frees all GPU objects, those of the culler's lists, choosers and rasterisers too.
func (c *Culler) Release() {
	c.released = true
	for owned := range c.owned {
		owned.Release()
	}
	for _, b := range c.buffers() {
		b.Release()
	}
	c.keep.release()
	c.stager.Release()
	c.scope.Release()
}

// BindGeometry sets the shared index buffer, and the given streams as vertex buffers 0, 1 and so on.
func (c *Culler) BindGeometry(pass *wgpu.RenderPassEncoder, streams ...int) {
	pass.SetIndexBuffer(c.indices.Buffer(), wgpu.IndexFormatUint32, 0, wgpu.WholeSize)
	for slot, stream := range streams {
		pass.SetVertexBuffer(uint32(slot), c.streams[stream].Buffer(), 0, wgpu.WholeSize)
	}
}

// Vertices returns a stream's shared buffer, which has Vertex and Storage usage.
// What a compute pass writes in a mesh's [instancing.Range] stays there, also when the buffer grows.
func (c *Culler) Vertices(stream int) *wgpu.Buffer { return c.streams[stream].Buffer() }

// Indices returns the shared buffer of uint32 indices, which has Index and Storage usage.
func (c *Culler) Indices() *wgpu.Buffer { return c.indices.Buffer() }

// Instances returns the storage buffer of InstancingInstance by slot. A compute pass may write an
// instance's rows, data and layers; they stay until the scene next changes that instance.
func (c *Culler) Instances() *wgpu.Buffer { return c.instances.Buffer() }

// BytesUploaded returns all that has been sent to the GPU so far, the lists' views included.
func (c *Culler) BytesUploaded() uint64 { return c.uploaded }
