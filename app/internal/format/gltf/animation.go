package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/printable"
)

var (
	properties     = map[string]asset.Property{"translation": asset.Position, "rotation": asset.Rotation, "scale": asset.Scale, "weights": asset.Weights}
	interpolations = map[string]asset.Interpolation{"": asset.Linear, "LINEAR": asset.Linear, "STEP": asset.Step, "CUBICSPLINE": asset.Cubic}
)

// clips converts every animation, without the channels that move nothing in the scene.
func (l *loader) clips(nodes []asset.Node) ([]asset.Clip, error) {
	var clips []asset.Clip
	warned := slices.Contains(l.doc.ExtensionsUsed, "KHR_animation_pointer") // which has had its warning
	for i, name := range clipNames(l.doc.Animations) {
		src, clip := &l.doc.Animations[i], asset.Clip{Name: name}
		for k := range src.Channels {
			path := src.Channels[k].Target.Path
			if _, known := properties[path]; !known {
				if !warned {
					l.warnf("animations[%d].channels[%d]: the path %.40q is not supported, and such channels are ignored", i, k, path)
				}
				warned = true
				continue
			}
			channel, err := l.channel(&src.Channels[k], src.Samplers, nodes)
			if err != nil {
				return nil, fmt.Errorf("animations[%d].channels[%d]: %w", i, k, err)
			}
			if channel != nil {
				clip.Channels = append(clip.Channels, *channel)
			}
		}
		clips = append(clips, clip)
	}
	return clips, nil
}

// clipNames gives each animation a name of its own. One with no name goes by its index, and one whose
// name is taken has its index added.
func clipNames(animations []animation) []string {
	names, taken := make([]string, len(animations)), map[string]bool{"": true, asset.AllClips: true}
	for i := range animations {
		if name := printable.Name(animations[i].Name); !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i := range animations {
		if names[i] != "" {
			continue
		}
		name := cmp.Or(printable.Name(animations[i].Name), strconv.Itoa(i))
		for taken[name] {
			name += "." + strconv.Itoa(i)
		}
		names[i], taken[name] = name, true
	}
	return names
}

// channel returns nil for one that has nothing to move.
func (l *loader) channel(src *channel, samplers []keyframes, nodes []asset.Node) (*asset.Channel, error) {
	if src.Target.Node == nil {
		return nil, nil
	}
	node, err := l.modelNode(*src.Target.Node)
	property := properties[src.Target.Path]
	if err != nil || node == notShown || property == asset.Weights && nodes[node].Weights == nil {
		return nil, err
	}
	if src.Sampler == nil {
		return nil, errors.New("it has no sampler")
	}
	return follow("samplers", samplers, *src.Sampler, func(keys *keyframes) (*asset.Channel, error) {
		c := &asset.Channel{Node: node, Property: property}
		return c, l.readKeys(c, keys, len(nodes[node].Weights))
	})
}

func (l *loader) readKeys(c *asset.Channel, keys *keyframes, weights int) (err error) {
	var known bool
	if c.Interpolation, known = interpolations[keys.Interpolation]; !known {
		return fmt.Errorf("interpolation %.40q is unknown", keys.Interpolation)
	}
	if keys.Input == nil || keys.Output == nil {
		return errors.New("it needs both an input and an output")
	}
	if c.Times, err = flat[scalar](l, *keys.Input); err != nil {
		return fmt.Errorf("input: %w", err)
	}
	if len(c.Times) == 0 || !slices.IsSorted(c.Times) {
		return fmt.Errorf("input: accessors[%d] must hold at least one time, and none before the one it follows", *keys.Input)
	}
	read, width, perKey := flat[mgl32.Vec3], 3, 1
	switch c.Property {
	case asset.Rotation:
		read, width = flat[mgl32.Vec4], 4
	case asset.Weights:
		read, width, perKey = flat[scalar], 1, weights
	}
	if c.Interpolation == asset.Cubic {
		perKey *= 3
	}
	if c.Values, err = read(l, *keys.Output); err != nil {
		return fmt.Errorf("output: %w", err)
	}
	if len(c.Values) != width*perKey*len(c.Times) {
		return fmt.Errorf("output: accessors[%d] has %d elements for %d times, and needs %d for each", *keys.Output, len(c.Values)/width, len(c.Times), perKey)
	}
	// Channels may share their keys, but are checked one by one.
	return l.reserve(len(c.Values), 1)
}

// flatKey is all that decides an accessor's numbers.
type flatKey struct{ index, width int }

// flat reads an accessor's elements as one list of numbers.
func flat[V vector](l *loader, index int) ([]float32, error) {
	var zero V
	return l.keys.get(flatKey{index, len(zero)}, func() ([]float32, error) {
		values, err := vectors[V](l, index, refuseNonFinite)
		numbers := make([]float32, 0, len(zero)*len(values))
		for i := range values {
			for k := range len(zero) {
				numbers = append(numbers, values[i][k])
			}
		}
		return numbers, err
	})
}
