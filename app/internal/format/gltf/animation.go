package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/printable"
)

var interpolations = map[string]asset.Interpolation{"": asset.Linear, "LINEAR": asset.Linear, "STEP": asset.Step, "CUBICSPLINE": asset.Cubic}

// clips converts every animation, without the channels that set nothing in the scene.
func (l *loader) clips(nodes []asset.Node) ([]asset.Clip, error) {
	var clips []asset.Clip
	warned := false
	animations := l.doc.Animations
	for i, name := range uniqueNames(len(animations), func(i int) string { return animations[i].Name }, asset.AllClips) {
		src, clip := &animations[i], asset.Clip{Name: name}
		for k := range src.Channels {
			channels, err := l.channels(&src.Channels[k], src.Samplers, nodes)
			switch {
			case errors.Is(err, errUnknownPointer):
				if !warned {
					l.warnf("animations[%d].channels[%d]: %s is not supported, and such channels are ignored", i, k, src.Channels[k].describe())
				}
				warned = true
			case err != nil:
				return nil, fmt.Errorf("animations[%d].channels[%d]: %w", i, k, err)
			}
			clip.Channels = append(clip.Channels, channels...)
		}
		clips = append(clips, clip)
	}
	return clips, nil
}

func (c *channel) describe() string {
	if c.Target.Path == "pointer" {
		return fmt.Sprintf("the pointer %.200q", c.Target.Extensions.Pointer.Pointer)
	}
	return fmt.Sprintf("the path %.40q", c.Target.Path)
}

// uniqueNames gives each entry of a list a name of its own. One with no name goes by its index, and one whose
// name is taken or reserved has its index added.
func uniqueNames(count int, nameOf func(int) string, reserved string) []string {
	names, taken := make([]string, count), map[string]bool{"": true, reserved: true}
	for i := range names {
		if name := printable.Name(nameOf(i)); !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i := range names {
		if names[i] != "" {
			continue
		}
		name := cmp.Or(printable.Name(nameOf(i)), strconv.Itoa(i))
		for taken[name] {
			name += "." + strconv.Itoa(i)
		}
		names[i], taken[name] = name, true
	}
	return names
}

// channels returns one for each thing in the scene that a channel of the file sets.
func (l *loader) channels(src *channel, samplers []keyframes, nodes []asset.Node) (channels []asset.Channel, err error) {
	switch target := &src.Target; target.Path {
	case "translation", "rotation", "scale", "weights":
		if target.Node != nil {
			channels, err = l.nodeTargets(*target.Node, target.Path, nodes)
		}
	case "pointer":
		if channels, err = l.resolve(target.Extensions.Pointer.Pointer, nodes); err != nil {
			err = fmt.Errorf("%s: %w", src.describe(), err)
		}
	default:
		err = errUnknownPointer
	}
	if err != nil || channels == nil {
		return nil, err
	}
	if src.Sampler == nil {
		return nil, errors.New("it has no sampler")
	}
	return follow("samplers", samplers, *src.Sampler, func(keys *keyframes) ([]asset.Channel, error) {
		for i := range channels {
			if err := l.readKeys(&channels[i], keys, nodes); err != nil {
				return nil, err
			}
		}
		return channels, nil
	})
}

func (l *loader) readKeys(c *asset.Channel, keys *keyframes, nodes []asset.Node) (err error) {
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
	width, perKey := c.Property.Width(), 1
	read := [...]func(*loader, int) ([]float32, error){flat[scalar], flat[mgl32.Vec2], flat[mgl32.Vec3], flat[mgl32.Vec4]}[width-1]
	if c.Property == asset.Weights {
		perKey = len(nodes[c.Node].Weights)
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
	if c.Property == asset.Visible {
		c.Values = slices.Clone(c.Values)
		for i, x := range c.Values {
			if x != 0 {
				c.Values[i] = 1
			}
		}
	}
	// Channels may share their keys, but are checked one by one.
	return cmp.Or(l.reserve(len(c.Values), 1), l.reserve(1, int(unsafe.Sizeof(*c))))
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
