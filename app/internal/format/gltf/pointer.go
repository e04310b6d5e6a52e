package gltf

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
)

// errUnknownPointer marks a pointer of KHR_animation_pointer to what is not animated here.
var errUnknownPointer = errors.New("unknown pointer")

// The properties that a JSON pointer can name, by what follows its object's index.
var (
	nodeProperties = map[string]asset.Property{
		"translation": asset.Position, "rotation": asset.Rotation, "scale": asset.Scale, "weights": asset.Weights,
		"extensions/KHR_node_visibility/visible": asset.Visible,
	}
	lightProperties = map[string]asset.Property{
		"color": asset.LightColor, "intensity": asset.LightIntensity, "range": asset.LightRange,
		"spot/innerConeAngle": asset.LightInnerCone, "spot/outerConeAngle": asset.LightOuterCone,
	}
	cameraProperties = map[string]asset.Property{
		"perspective/yfov": asset.CameraFovY, "perspective/znear": asset.CameraNear, "perspective/zfar": asset.CameraFar,
		"orthographic/ymag": asset.CameraHalfHeight, "orthographic/znear": asset.CameraNear, "orthographic/zfar": asset.CameraFar,
	}
)

// pointers holds what resolving them has worked out.
type pointers struct {
	all map[string]bool
	// The model's nodes that have each light and each camera, by its index in the file.
	lit, filming map[int][]int
	rest         []asset.Channel
	rested       map[string]bool // the pointers that rest has
}

// isAnimated reports whether any channel has a pointer.
func (l *loader) isAnimated(format string, index int) bool {
	if l.pointers.all == nil {
		l.pointers.all = map[string]bool{}
		for _, a := range l.doc.Animations {
			for _, c := range a.Channels {
				l.pointers.all[c.Target.Extensions.Pointer.Pointer] = true
			}
		}
	}
	return l.pointers.all[fmt.Sprintf(format, index)]
}

// resolve returns a channel with no keys for each thing in the scene that a pointer sets.
func (l *loader) resolve(pointer string, nodes []asset.Node) ([]asset.Channel, error) {
	if index, path, ok := cutIndex(pointer, "/nodes/"); ok {
		return l.nodeTargets(index, path, nodes)
	}
	if index, path, ok := cutIndex(pointer, "/materials/"); ok {
		return follow("materials", l.doc.Materials, index, func(src *material) ([]asset.Channel, error) { return l.materialTargets(index, src, path) })
	}
	if l.pointers.lit == nil {
		l.findUsers()
	}
	if index, path, ok := cutIndex(pointer, "/extensions/KHR_lights_punctual/lights/"); ok {
		return sharedTargets("KHR_lights_punctual.lights", l.doc.Extensions.Punctual.Lights, index, l.pointers.lit, lightProperties, path)
	}
	if index, path, ok := cutIndex(pointer, "/cameras/"); ok {
		if path == "perspective/aspectRatio" || path == "orthographic/xmag" { // the width follows the picture
			return nil, nil
		}
		return sharedTargets("cameras", l.doc.Cameras, index, l.pointers.filming, cameraProperties, path)
	}
	return nil, errUnknownPointer
}

// cutIndex reads the index that follows a prefix, and returns what follows that.
func cutIndex(pointer, prefix string) (index int, path string, ok bool) {
	after, ok := strings.CutPrefix(pointer, prefix)
	digits, path, _ := strings.Cut(after, "/")
	index, err := strconv.Atoi(digits)
	return index, path, ok && err == nil && strconv.Itoa(index) == digits
}

func (l *loader) nodeTargets(index int, path string, nodes []asset.Node) ([]asset.Channel, error) {
	property, known := nodeProperties[path]
	morph, more, single := cutIndex(path, "weights/")
	if single && more == "" {
		property = asset.Weight
	} else if !known {
		return nil, errUnknownPointer
	}
	node, err := l.modelNode(index)
	if err != nil || node == notShown {
		return nil, err
	}
	switch weights := len(nodes[node].Weights); {
	case (property == asset.Weights || single) && weights == 0:
		return nil, nil
	case single && (morph < 0 || morph >= weights):
		return nil, fmt.Errorf("nodes[%d]: %w", index, missing("weights", morph, weights))
	}
	return []asset.Channel{{Node: node, Property: property, Morph: morph}}, nil
}

func (l *loader) findUsers() {
	p := &l.pointers
	p.lit, p.filming = map[int][]int{}, map[int][]int{}
	for i, node := range l.modelNodes {
		if light := l.doc.Nodes[i].Extensions.Punctual.Light; light != nil && node != notShown {
			p.lit[*light] = append(p.lit[*light], node)
		}
		if camera := l.doc.Nodes[i].Camera; camera != nil && node != notShown {
			p.filming[*camera] = append(p.filming[*camera], node)
		}
	}
}

// sharedTargets returns a channel for each node that has a light or a camera.
func sharedTargets[T any](name string, list []T, index int, users map[int][]int, properties map[string]asset.Property, path string) ([]asset.Channel, error) {
	property, known := properties[path]
	if !known {
		return nil, errUnknownPointer
	}
	return follow(name, list, index, func(*T) (targets []asset.Channel, _ error) {
		for _, node := range users[index] {
			targets = append(targets, asset.Channel{Node: node, Property: property})
		}
		return targets, nil
	})
}
