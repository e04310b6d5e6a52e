package world

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// Object is one model in the world.
type Object struct {
	model          *model
	worldFromModel mgl32.Mat4
	copies         []mgl32.Mat4 // if copied, the world from each; out of date while it has a stream
	stream         *Stream
	streamable     bool // the last move of its copies could have been streamed
	copied         bool
	located        bool     // the casters have its box, or it has no caster
	data           []stored // none, one for all copies, or one for each
	pose           kept.Pose
	poser          *asset.Poser
	slot           int // in the casters' list of objects
	index          int // in the world's

	parts     []part            // the model's, unless it has animated materials
	materials []*asset.Material // of its own, as often as it has acquired them
	revision  uint64            // counts their changes

	// These follow the model's parts, lit nodes and skins.
	pieces    []piece
	lights    []lights.ID
	skeletons []*deform.Skeleton
}

// Add puts a model in the world. It is seen by views whose layers share a bit with its own.
// Unless copies is nil, it draws the model's meshes at each of those places in the model.
func (w *World) Add(source *asset.Model, worldFromModel mgl32.Mat4, copies []asset.Transform, pose asset.Pose, layers uint32) (*Object, error) {
	return w.add(source, worldFromModel, copies, copies != nil, pose, layers)
}

// AddStill is like Add, for an object that will never be updated. So its copies are no crowd.
func (w *World) AddStill(source *asset.Model, worldFromModel mgl32.Mat4, copies []asset.Transform, pose asset.Pose, layers uint32) (*Object, error) {
	return w.add(source, worldFromModel, copies, false, pose, layers)
}

func (w *World) add(source *asset.Model, worldFromModel mgl32.Mat4, copies []asset.Transform, crowd bool, pose asset.Pose, layers uint32) (*Object, error) {
	if err := source.CheckPose(pose); err != nil {
		return nil, err
	}
	m, err := w.acquire(source)
	if err != nil {
		return nil, err
	}
	o := &Object{model: m, worldFromModel: worldFromModel, copied: copies != nil, poser: m.atRest, pieces: make([]piece, len(m.parts))}
	o.index = w.objects.Add(o)
	if o.pose.Set(pose); len(source.Clips) > 0 || pose.Mix != nil {
		o.poser = m.atRest.Clone()
		o.poser.Set(pose)
	}
	for _, node := range m.lit {
		o.lights = append(o.lights, w.lights.Add(o.light(node), o.worldFromNode(node)))
	}
	err = w.ownParts(o)
	for i := range o.parts {
		p := &o.parts[i]
		o.pieces[i] = piece{part: p, object: o, crowd: crowd, drawn: p.mesh, box: aabb.Empty(), layers: cmp.Or(uint32(source.Nodes[p.node].Layers), layers) & ObjectLayers}
	}
	for _, skin := range m.skins {
		skeleton := deform.NewSkeleton(skin.source, o.poser)
		o.skeletons = append(o.skeletons, skeleton)
		for _, i := range skin.parts {
			o.pieces[i].shape = &deform.Shape{Skeleton: skeleton}
		}
	}
	if err = cmp.Or(err, w.roomForCopies(o, len(copies))); err == nil && o.copied {
		(&newCopies{worldFromModel, copies}).placeAll(o)
	}
	for i := 0; i < len(m.nodes) && err == nil; i++ {
		err = w.addPieces(o, i)
	}
	if w.casters.addObject(o); err != nil {
		w.Remove(o)
		return nil, err
	}
	return o, nil
}

// addPieces adds those of one node.
func (w *World) addPieces(o *Object, node int) (err error) {
	pieces := o.piecesOf(node)
	for i := 0; i < len(pieces) && err == nil; i++ {
		err = w.addShape(o, &o.model.source.Nodes[node], &pieces[i])
	}
	if err == nil && o.poser.Visible(node) {
		err = w.show(o, node)
	}
	return err
}

func (w *World) addShape(o *Object, node *asset.Node, p *piece) error {
	if node.Morphs(p.source.Mesh) {
		if p.shape == nil {
			p.shape = &deform.Shape{}
		}
		p.shape.Weights = o.poser.Weights(p.node)
	}
	if p.shape != nil {
		id, err := w.instances.AddMesh(*p.mesh.packed)
		if err != nil {
			return err
		}
		p.drawn, p.shape.Source, p.shape.Output = &mesh{id: id, coarse: p.mesh.coarse}, p.mesh.source, w.rangeOf(id)
		if err := w.deformer.Reach(p.shape.Output); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) dropShape(p *piece) {
	if p.drawn != p.mesh {
		p.shape.Cancel()
		w.removeMesh(p.drawn)
		p.drawn = p.mesh
	}
}

// Remove takes an object out of the world. It must not be used again.
func (w *World) Remove(o *Object) {
	if o.stream != nil {
		w.dropStream(o)
	}
	for node := range o.model.nodes {
		w.hide(o, node)
	}
	for i := range o.pieces {
		w.dropShape(&o.pieces[i])
	}
	for _, id := range o.lights {
		w.lights.Remove(id)
	}
	for _, data := range o.data {
		must(w.instances.RemoveValues(data.id))
	}
	for _, own := range o.materials {
		w.materials.Drop(own)
	}
	w.casters.objects.remove(o.slot)
	w.objects.Remove(o.index)
	w.Drop(o.model.source)
}

// light returns a node's light, or if the node is hidden a dark one to keep its place.
func (o *Object) light(node int) *asset.Light {
	light := o.poser.Light(node)
	if !o.poser.Visible(node) {
		return &asset.Light{Kind: light.Kind, NoShadow: true}
	}
	return light
}

func (o *Object) worldFromNode(node int) (place mgl32.Mat4) {
	o.placeNode(&place, node)
	return place
}

func (o *Object) placeNode(place *mgl32.Mat4, node int) {
	modelFromNode := o.poser.ModelFromNode(node)
	precise.Multiply(place, &o.worldFromModel, &modelFromNode)
}

var identity32 = mgl32.Ident4()

// placePiece finds a piece's place in the world, or if the object has copies in each of those.
// A pose that is not finite hides the piece.
func (o *Object) placePiece(place *mgl32.Mat4, p *piece) {
	outer := &o.worldFromModel
	if o.copied {
		outer = &identity32
	}
	switch {
	case p.shape != nil && !p.drawn.bounds.Finite():
		*place = mgl32.Mat4{}
	case p.skinned():
		precise.Multiply(place, outer, &p.shape.Skeleton.ModelFromSkinned)
	default:
		modelFromMesh := o.poser.ModelFromNode(p.node)
		precise.Multiply(place, outer, &modelFromMesh)
	}
}

func (p *piece) skinned() bool { return p.shape != nil && p.shape.Skeleton != nil }
