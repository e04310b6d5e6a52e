package render

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/post"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// view is this frame's View command, and what the view keeps between frames.
type view struct {
	View
	camera  camera.View
	steady  camera.View     // without the jitter
	volume  instancing.View // what it may see
	targets *targets        // borrowed from the pool
	frames  int             // rendered in a row
	wanted  bool            // this frame
	shows   []*asset.Target // that it sees
	output  output

	scope    *gpu.Scope
	uniform  *wgpu.Buffer
	uploaded viewUniform
	visible  *instancinggpu.List
	clusters *clustergpu.View
	shadows  *shadowatlasgpu.View
	exposure *post.Exposure
	decals   viewDecals

	levels        *instancinggpu.Chooser
	blendedLevels world.Choices

	// The bind groups of view.wgsl, of the visible instances, and of shading.
	group, visibleGroup, shadingGroup        *wgpu.BindGroup
	visibleCache, shadingCache, resolveCache gpu.Group

	billboards viewBillboards
}

// The bind groups of every pass that sees through a view. A compute pass has its targets in group 1.
const (
	viewGroup = iota
	visibleGroup
	materialGroup
	shadingGroup
)

func viewShader() wgsl.Source { return wgsl.Embedded(shaders, "view.wgsl") }

func newViewLayout(scope *gpu.Scope) *wgpu.BindGroupLayout {
	const stages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment | wgpu.ShaderStageCompute
	return scope.Layout("view", gpu.LayoutEntries(0, stages, gpu.Uniform()))
}

// views keeps the state of each view that frames name.
type views struct {
	device *wgpu.Device
	layout *wgpu.BindGroupLayout
	scene  *scene
	post   *post.Pipelines

	roster    shared.Roster[ID, view]
	named     []*view // by this frame
	chosen    []*view // to render this frame, in order
	ring      bool    // a view sees itself, and its echoes are still building up
	producers map[*asset.Target]*view
}

func (vs *views) create(v *view) (err error) {
	v.scope = gpu.NewScope(vs.device)
	defer func() {
		if err != nil {
			v.release()
		}
	}()
	if v.visible, err = vs.scene.culler.NewList(); err != nil {
		return err
	}
	v.scope.Adopt(v.visible)
	v.levels = vs.scene.culler.NewChooser()
	v.visible.Chooser = v.levels
	v.scope.Adopt(v.levels)
	if v.clusters, err = vs.scene.clusterer.NewView(); err != nil {
		return err
	}
	v.scope.Adopt(v.clusters)
	if v.shadows, err = vs.scene.atlas.NewView(); err != nil {
		return err
	}
	v.scope.Adopt(v.shadows)
	if v.exposure, err = vs.post.NewExposure(); err != nil {
		return err
	}
	v.scope.Adopt(v.exposure)
	if v.decals.View, err = vs.scene.effects.NewView(); err != nil {
		return err
	}
	v.scope.Adopt(&v.decals)
	v.scope.Adopt(&v.visibleCache)
	v.scope.Adopt(&v.shadingCache)
	v.scope.Adopt(&v.resolveCache)
	v.uniform = v.scope.Buffer("view", int(unsafe.Sizeof(viewUniform{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	v.group = v.scope.BindGroup("view", vs.layout, gpu.Entries(0, gpu.Bind(v.uniform)))
	return v.scope.Err()
}

func (v *view) release() {
	v.output.release()
	if v.scope != nil {
		v.scope.Release()
		v.scope = nil
	}
}

func (vs *views) begin(rec *recording, v *view) error {
	if rec.take.first() && !rec.take.restyle {
		v.exposure.Advance()
	}
	v.exposure.CopyPre(rec.encoder, v.uniform, uint64(unsafe.Offsetof(viewUniform{}.PreExposure)))
	now := uniformOf(v, vs.scene.lights.Suns())
	if now == v.uploaded {
		return nil
	}
	v.uploaded = now
	rec.counters.BytesUploaded += int(unsafe.Sizeof(now))
	return rec.queue.TryWriteBuffer(v.uniform, 0, gpu.Bytes(&v.uploaded))
}

func (vs *views) cull(rec *recording, v *view) (err error) {
	if v.visible.Bypass = !rec.enabled(Culling); v.visible.Bypass {
		for i := range v.volume.Frustum {
			v.volume.Frustum[i] = mgl32.Vec4{3: 1}
		}
	}
	occlusion := instancinggpu.Occlusion{
		Camera: v.camera, Width: v.Rect.Dx(), Height: v.Rect.Dy(), MarginMetres: vs.scene.World.Margin(), Exempt: world.OrderedLayer,
	}
	if vs.scene.World.HasStrokes() {
		occlusion.MarginPixels = 1
	}
	if err := v.visible.CullEarly(rec.encoder, rec.timer, v.volume, occlusion); err != nil {
		return err
	}
	v.visibleGroup, err = v.visibleCache.Get(vs.device, "visible", vs.scene.visibleLayout, v.visible.Entries(0), v.decals.Entries(decalBinding))
	return err
}

func (vs *views) fillClusters(rec *recording, v *view) (err error) {
	v.clusters.Bypass = !rec.enabled(Clusters)
	if err := v.clusters.Fill(rec.encoder, rec.timer, v.camera, v.Rect.Dx(), v.Rect.Dy()); err != nil {
		return err
	}
	v.shadingGroup, err = vs.scene.shading.Bind(&v.shadingCache, v.clusters, v.shadows)
	return err
}

func (vs *views) submitted() {
	for _, v := range vs.chosen {
		v.visible.Submitted()
		v.clusters.Submitted()
		if v.decals.receivers != nil {
			v.decals.receivers.Submitted()
		}
	}
}

func (vs *views) release() { vs.roster.EndRound((*view).release) }
