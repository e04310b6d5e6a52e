package engine

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
)

// outlined is a thing to be put in the layer of its colour.
type outlined struct {
	Hit   // with a Node of -1 for the whole thing
	color mgl32.Vec3
	layer int
}

// Outline draws an outline in a linear colour around the object that was hit, or that copy of it, for one tick. A Hit
// with only Draw or Placement set is enough, and the zero Hit outlines nothing. Each colour in a tick uses one layer,
// from the last layer downwards, so the game must leave those layers free.
func (t *Tick) Outline(hit Hit, color mgl32.Vec3) {
	hit.Node = asset.NoParent
	t.OutlineNode(hit, color)
}

// OutlineNode is like [Tick.Outline], but for the node that was hit and those below it, as in a level that is one model.
func (t *Tick) OutlineNode(hit Hit, color mgl32.Vec3) {
	if hit.Placement != nil || hit.Draw != 0 || hit.key != 0 {
		t.frame.outlines = append(t.frame.outlines, outlined{Hit: hit, color: color})
	}
}

// outlineColors leaves a game half of the layers.
const outlineColors = decalfx.LayerCount / 2

// outlineReach, in metres, is that of a projector which covers any scene.
const outlineReach = 1e7

// pen draws the outlines of one colour.
type pen struct {
	color  mgl32.Vec3
	seenIn Layers // those of the things
	effect decalfx.Listener
}

// drawOutlines comes after the game's own commands.
func (t *Tick) drawOutlines() {
	f := t.frame
	for i := range f.outlines {
		o := &f.outlines[i]
		index := slices.IndexFunc(f.pens, func(p pen) bool { return p.color == o.color })
		if index < 0 {
			if index = len(f.pens); index == outlineColors {
				t.fail(fmt.Errorf("outlines have more than the limit of %d colours", outlineColors))
				return
			}
			effect, err := effects.Get("outline")
			t.fail(err)
			layer := decalfx.LayerCount - 1 - index
			f.pens = append(f.pens, pen{color: o.color, effect: decalfx.Listener{Effect: effect, Layer: layer, Params: decalfx.Params{}.With("color", o.color[:]...)}})
			t.Projector(Projector{Transform: asset.At(0, 0, 0).Scaled(outlineReach, outlineReach, outlineReach), Projector: decalfx.Projector{Layers: 1 << layer}})
		}
		o.layer = f.pens[index].effect.Layer
		f.pens[index].seenIn |= t.find(o)
	}
}

// find gives an outlined draw its key in this tick, and returns the layers of the thing and of its node.
func (t *Tick) find(o *outlined) (layers Layers) {
	if drawn := t.draws.named.Present(o.Draw); drawn != nil {
		o.key = drawn.key
	}
	if o.Placement != nil {
		layers = Layers(orFirst(o.Placement.still.Layers))
	} else if i := slices.IndexFunc(t.frame.draws, func(d placed[drawn]) bool { return d.key == o.key }); i >= 0 {
		layers = Layers(t.frame.draws[i].what.layers)
	}
	return layers | o.layers
}

// fillPens comes after the game's post effects, and leaves out the views that do not see the things.
func (in *interpolator) fillPens(latest *frame) {
	for i := range latest.pens {
		p := &latest.pens[i]
		for k := range latest.views {
			if view := &latest.views[k]; view.what.layers&p.seenIn != 0 {
				in.PostEffects = append(in.PostEffects, command.PostEffect{Listener: p.effect, AfterToneMapping: true, Limited: true, View: view.key})
			}
		}
	}
}

func (in *interpolator) fillMarks(latest *frame) {
	in.Marks = in.Marks[:0]
	for i := range latest.outlines {
		o := &latest.outlines[i]
		mark := command.Mark{Copy: o.Copy, Node: o.Node, NodeCopy: o.NodeCopy, Layers: 1 << o.layer}
		switch {
		case o.Placement == nil && o.key != 0:
			mark.Draw = o.key
		case o.Placement != nil && o.Placement.object != nil:
			mark.Still = o.Placement.object.Index()
		default:
			continue
		}
		in.Marks = append(in.Marks, mark)
	}
}
