// Package decal fills a view's decal buffer, which has a slice for each layer that something reads and
// that has a projector in view. It also paints visible decals, and runs post effects.
package decal

import (
	"embed"
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass projects decals.
type Pass struct {
	scene     *gpuscene.Scene
	receivers *receiverPass
	paint     *wgpu.BindGroupLayout // the G-buffer, its labels and its painted copy
	coverage  coveragePass
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene) *Pass {
	written := frame.Written(gbuffer.Format)
	return &Pass{
		scene: scene, receivers: newReceiverPass(scope, scene), coverage: newCoveragePass(scope),
		paint: gbuffer.ReadLayout(scope, frame.Sampled(wgpu.TextureSampleTypeUint), written, written),
	}
}

// Plan is a view's decal buffer, and how this frame fills it.
type Plan struct {
	Buffer *decalfxgpu.View
	// Painted says that a visible decal is in view, and Labelled that one of those does not reach every object.
	Painted, Labelled bool

	// Materials read decals on the receivers at rest, and post effects on the surfaces that are seen.
	atRest, asSeen receiverSets
	onDepth        decalfx.Layers      // that post effects read, and whose receivers are all that the view shows
	posts          []gpuscene.PostCall // that have a decal in view
	receivers      *receivers          // both kinds, in that order
}

// Plan finds the layers that a view sees.
func (p *Pass) Plan(v *frame.View) *Plan {
	e, w := &p.scene.Effects, p.scene.World
	plan := frame.Keep(v, footprint.Decals, func(scope *gpu.Scope) *Plan { return &Plan{Buffer: frame.Own(scope, frame.Must(e.NewView()))} })
	onSurfaces, onPicture, seen := e.OnSurfaces, decalfx.Layers(0), decalfx.Layers(0)
	if v.Debug == command.DebugDecals {
		onSurfaces = ^decalfx.Layers(0)
	}
	plan.atRest, plan.asSeen, plan.onDepth, plan.posts = plan.atRest[:0], plan.asSeen[:0], 0, slices.Delete(plan.posts, 0, len(plan.posts))
	for _, post := range e.Posts {
		if v.Debug == command.DebugNone && (!post.Limited || post.View == v.ID) {
			if plan.posts = append(plan.posts, post); !post.Everywhere {
				onPicture |= 1 << post.Layer
			}
		}
	}
	for _, slice := range frame.Must(plan.Buffer.Plan(v.Eye, v.Size.X, v.Size.Y, onSurfaces|onPicture)) {
		layer := decalfx.Layers(1) << slice.Layer
		set := receiverSet{slice.Reaches, slice.Mixed || e.Angled&layer != 0, layer, slice.Rect}
		if seen |= layer; onSurfaces&layer != 0 {
			plan.atRest.add(set)
		}
		switch {
		case onPicture&layer == 0 || onSurfaces&layer != 0 && !w.Altered() && !w.HasBlends():
		case !set.labelled && w.AllIn(slice.Reaches) && !w.HasBlends():
			plan.onDepth |= layer
		default:
			plan.asSeen.add(set)
		}
	}
	plan.posts = slices.DeleteFunc(plan.posts, func(post gpuscene.PostCall) bool { return !post.Everywhere && seen&(1<<post.Layer) == 0 })
	plan.Painted, plan.Labelled = p.paintIn(v)
	return plan
}

// receiverSet is the objects that some layers reach, which are drawn once for them all.
type receiverSet struct {
	reaches  decalfx.Layers
	labelled bool // with their normals and layers
	layers   decalfx.Layers
	rect     image.Rectangle
}

type receiverSets []receiverSet

func (sets *receiverSets) add(set receiverSet) {
	for i := range *sets {
		if other := &(*sets)[i]; other.reaches == set.reaches && other.labelled == set.labelled {
			other.layers, other.rect = other.layers|set.layers, other.rect.Union(set.rect)
			return
		}
	}
	*sets = append(*sets, set)
}

// Project fills the layers that materials read, and so comes before they are drawn.
func (p *Pass) Project(c *frame.Context, v *frame.View, plan *Plan, visible *gpuscene.Visible) {
	if len(plan.atRest)+len(plan.asSeen) > 0 {
		plan.receivers = p.receivers.cull(c, v, plan, visible.Chooser)
	}
	for i, set := range plan.atRest {
		plan.project(c, set.layers, p.receivers.draw(c, v, plan.receivers, i, set, false))
	}
}

func (plan *Plan) project(c *frame.Context, layers decalfx.Layers, receivers decalfxgpu.Receivers) {
	for layer := range decalfx.LayerCount {
		if layers&(1<<layer) != 0 {
			frame.Check(plan.Buffer.Project(c.Encoder(), c.Timer, layer, receivers))
		}
	}
}
