package engine

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
)

// frame is what one tick said, on its way to the renderer.
type frame struct {
	tick     uint64
	seconds  float64
	settings Settings
	draws    []placed[drawn]
	modelled int32 // how many of them have a model
	oldDraws int   // how many there were before the reset
	lights   []placed[asset.Light]
	views    []placed[viewed]
	ui       []painted
	details  []details // of all draws
	copies   []asset.Transform
	vectors  []mgl32.Vec4 // their copies' tints and values
	mixes    kept.Mixes

	sky tickSky

	projectors   []placed[decalfx.Projector]
	posts        []PostEffect
	effectParams []command.EffectParams
	outlines     []outlined
	pens         []pen
	fogVolumes   []placed[asset.FogVolume]

	emitting  []placed[emitted]
	effects   []particles.Effect // one for each
	colliders []particles.Collider
}

// placed is a command, and how it hangs together with the ticks before.
type placed[T any] struct {
	key       command.ID // the same for as long as every tick has the command
	since     uint64     // the tick of its last jump
	cut       uint64     // the tick of the last one that was asked for: a command with no id jumps in every tick
	parent    int32      // in the frame's draws, or -1
	transform asset.Transform
	what      T
}

type drawn struct {
	id     ID
	model  *Model
	layers uint32
	rank   int32 // among the draws that have a model
	*details
}

// details are what most of a great many draws lack, and so are kept apart.
type details struct {
	pose    asset.Pose
	variant string
	copies  []asset.Transform
	data    command.InstanceData
}

var noDetails details

type viewed struct {
	id       ID
	camera   asset.Camera
	area     Area
	target   *asset.Target
	layers   Layers
	skip     Pass
	debug    Debug
	aa       AA
	scale    float32
	fixed    bool
	exposure float32
	look     command.Look
}

type painted struct {
	view ID
	ui.Element
}

// reset leaves the old draws in memory, as most will be written over. Call forgetOldDraws once they have been.
func (f *frame) reset(tick uint64) {
	f.oldDraws = len(f.draws)
	f.tick, f.draws, f.lights, f.views, f.ui = tick, f.draws[:0], reuse.Emptied(f.lights), reuse.Emptied(f.views), reuse.Emptied(f.ui)
	f.projectors, f.posts, f.outlines = reuse.Emptied(f.projectors), reuse.Emptied(f.posts), reuse.Emptied(f.outlines)
	f.effectParams, f.fogVolumes = reuse.Emptied(f.effectParams), f.fogVolumes[:0]
	f.emitting, f.colliders, f.copies = f.emitting[:0], f.colliders[:0], f.copies[:0]
	f.pens, f.vectors, f.details = f.pens[:0], f.vectors[:0], reuse.Emptied(f.details)
	f.modelled = 0
	f.mixes.Reset()
}

// forgetOldDraws lets go of the models that only they had.
func (f *frame) forgetOldDraws() { clear(f.draws[len(f.draws):max(f.oldDraws, len(f.draws))]) }

// view returns the view that has an id, or nil.
func (f *frame) view(id ID) *placed[viewed] {
	if i := slices.IndexFunc(f.views, func(v placed[viewed]) bool { return v.what.id == id }); i >= 0 {
		return &f.views[i]
	}
	return nil
}
