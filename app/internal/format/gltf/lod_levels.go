package gltf

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/format/flatten"
)

// unfit says why sound levels cannot be those of one node. The finest is then drawn at every size.
type unfit struct{ error }

// levels gives the model's nodes those of MSFT_lod.
func (l *loader) levels(nodes []asset.Node, clips []asset.Clip) error {
	var animated, toggled map[int]bool // by index in the model
	for i := range l.doc.Nodes {
		if len(l.doc.Nodes[i].Extensions.LOD.IDs) == 0 || l.modelNodes[i] == notShown {
			continue
		}
		if animated == nil {
			animated, toggled = map[int]bool{}, map[int]bool{}
			for _, clip := range clips {
				for _, channel := range clip.Channels {
					switch channel.Property {
					case asset.Position, asset.Rotation, asset.Scale, asset.Weights, asset.Weight:
						animated[channel.Node] = true
					case asset.Visible:
						toggled[channel.Node] = true
					}
				}
			}
		}
		err := l.joinLevels(nodes, i, animated, toggled)
		if why, ok := errors.AsType[unfit](err); ok {
			l.warnf("nodes[%d]: MSFT_lod: only the finest level is used, because %v", i, why)
		} else if err != nil {
			return fmt.Errorf("nodes[%d]: MSFT_lod: %w", i, err)
		}
	}
	return nil
}

// joinLevels moves the parts below a node of the file into it, and gives it the other levels.
func (l *loader) joinLevels(nodes []asset.Node, index int, animated, toggled map[int]bool) error {
	src, owner := &l.doc.Nodes[index], &nodes[l.modelNodes[index]]
	sizes, err := src.coverage()
	if err != nil {
		return err
	}
	joined, members, err := l.level(index, mgl32.Ident4())
	if err != nil {
		return err
	}
	if err := l.checkFinest(&joined, members, nodes, animated, toggled); err != nil {
		return unfit{err}
	}
	joined.Levels = make([]asset.Level, len(sizes))
	for k, size := range sizes {
		joined.Levels[k].Below = size
	}
	for k, id := range src.Extensions.LOD.IDs {
		if joined.Levels[k].Parts, err = l.coarserParts(&joined, src, id); err != nil {
			return err
		}
	}
	for _, member := range members {
		nodes[l.modelNodes[member]].Parts = nil
	}
	owner.Parts, owner.Levels, owner.Skin, owner.Weights, owner.Copies = joined.Parts, joined.Levels, joined.Skin, joined.Weights, joined.Copies
	return nil
}

func (l *loader) checkFinest(finest *asset.Node, members []int, nodes []asset.Node, animated, toggled map[int]bool) error {
	if len(finest.Parts) == 0 {
		return errors.New("it has no mesh")
	}
	for _, member := range members[1:] {
		switch at := l.modelNodes[member]; {
		case at == notShown:
			return fmt.Errorf("nodes[%d] is both below it and a level", member)
		case len(l.doc.Nodes[member].Extensions.LOD.IDs) > 0:
			return fmt.Errorf("nodes[%d], below it, has levels too", member)
		case toggled[at] || animated[at] && (finest.Skin == nil || nodes[at].Weights != nil):
			return fmt.Errorf("nodes[%d], below it, is animated", member)
		}
	}
	return nil
}

func (l *loader) coarserParts(finest *asset.Node, src *node, id int) ([]asset.Part, error) {
	finestFromLevel, err := relative(src, &l.doc.Nodes[id])
	if err != nil {
		return nil, fmt.Errorf("nodes[%d]: %w", id, err)
	}
	level, _, err := l.level(id, finestFromLevel)
	if err != nil || len(level.Parts) == 0 {
		return nil, err
	}
	if level.Copies == nil && finest.Copies != nil && (len(l.doc.Nodes[id].Children) > 0 || finestFromLevel != mgl32.Ident4()) ||
		level.Copies != nil && !slices.Equal(level.Copies, finest.Copies) {
		return nil, unfit{fmt.Errorf("nodes[%d] is not instanced as it is", id)}
	}
	for _, part := range slices.Concat(finest.Parts, level.Parts) {
		if !flatten.SameSkin(level.Skin, finest.Skin) || finest.Skin != nil && !finest.Skins(part.Mesh) ||
			finest.Morphs(part.Mesh) && len(part.Mesh.Morphs) != len(finest.Weights) {
			return nil, unfit{fmt.Errorf("nodes[%d] has another skin, or other morph targets", id)}
		}
	}
	if finest.Copies != nil { // attach has counted one place for each
		err = l.countInstances(len(level.Parts), len(finest.Copies)-1)
	}
	return level.Parts, err
}

// relative returns a level's place in the space of the finest. One that says nothing of its place stands there too.
func relative(finest, level *node) (mgl32.Mat4, error) {
	if len(level.Matrix)+len(level.Translation)+len(level.Rotation)+len(level.Scale) == 0 {
		return mgl32.Ident4(), nil
	}
	from, _ := finest.matrix() // the scene has it, so it is sound
	to, err := level.matrix()
	if err != nil || from == to {
		return mgl32.Ident4(), err
	}
	inverse := precise.Widen(from).Inv()
	if inverse[15] == 0 {
		return mgl32.Mat4{}, unfit{errors.New("its transform differs from one that cannot be undone")}
	}
	return precise.Narrow(inverse.Mul4(precise.Widen(to))), nil
}

func (n *node) matrix() (mgl32.Mat4, error) {
	outer, inner, err := n.transforms()
	if outer != nil {
		return outer.Matrix().Mul4(inner.Matrix()), err
	}
	return inner.Matrix(), err
}

// level makes one node of a node of the file and of those below it, which it lists. A matrix takes
// the place of the first one's transform.
func (l *loader) level(root int, place mgl32.Mat4) (whole asset.Node, members []int, err error) {
	members, parents, nodes := []int{root}, []int{asset.NoParent}, []asset.Node(nil)
	for k := 0; k < len(members); k++ {
		src, n := &l.doc.Nodes[members[k]], asset.Node{Parent: parents[k], Transform: asset.At(0, 0, 0)}
		var outer *asset.Transform
		if k > 0 {
			outer, n.Transform, err = src.transforms()
			n.Hidden = src.invisible()
		}
		if err == nil {
			err = l.attachToLevel(&n, members[k])
		}
		if err != nil {
			return whole, nil, fmt.Errorf("nodes[%d]: %w", members[k], err)
		}
		if outer != nil {
			nodes = append(nodes, asset.Node{Parent: n.Parent, Transform: *outer})
			n.Parent = len(nodes) - 1
		}
		for _, child := range slices.Compact(slices.Sorted(slices.Values(src.Children))) {
			members, parents = append(members, child), append(parents, len(nodes))
		}
		nodes = append(nodes, n)
	}
	whole, copied, err := flatten.Nodes(&asset.Model{Nodes: nodes, Variants: l.modelVariants()}, place)
	if err != nil {
		return whole, nil, unfit{fmt.Errorf("nodes[%d] cannot be drawn as one: %w", root, err)}
	}
	const vertexBytes = 40
	return whole, members, l.reserve(copied, vertexBytes)
}

func (l *loader) attachToLevel(n *asset.Node, index int) error {
	// Any number of nodes may name the same level.
	if err := l.reserve(1, int(unsafe.Sizeof(*n))); err != nil {
		return err
	}
	src, counted := &l.doc.Nodes[index], l.instances
	if err := l.attach(n, src); err != nil {
		return err
	}
	if l.modelNodes[index] != notShown {
		l.instances = counted
	}
	if src.Skin == nil || len(n.Parts) == 0 {
		return nil
	}
	if skins := l.doc.Skins; 0 <= *src.Skin && *src.Skin < len(skins) && slices.ContainsFunc(skins[*src.Skin].Joints, l.hidden) {
		return unfit{errors.New("it has a skeleton of its own")}
	}
	if err := l.bind(n, *src.Skin); err != nil {
		return err
	}
	return l.reserveShapes(n)
}

func (l *loader) hidden(index int) bool {
	node, err := l.modelNode(index)
	return err == nil && node == notShown
}
