package asset

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// ramp goes from one value to another in a second.
func ramp(target Channel, property Property, values ...float32) Channel {
	target.Property, target.Times, target.Values = property, []float32{0, 1}, values
	return target
}

func poserOf(t *testing.T, model *Model, pose Pose) *Poser {
	t.Helper()
	require.NoError(t, model.Validate())
	poser := NewPoser(model)
	poser.Set(pose)
	return poser
}

func baseColorMap(m *Material) *Map { return &m.BaseColorMap }

func TestEveryFactorOfAMaterialHasOneProperty(t *testing.T) {
	source, setBy := NewMaterial(mgl32.Vec3{}, 0), map[string]int{}
	for property := BaseColor; property < EmissiveStrength; property++ {
		value := map[bool]float32{false: 0.75, true: 2}[property == IOR || property == IridescenceIOR]
		model := animated(ramp(Channel{Material: source}, property, slices.Repeat([]float32{value}, 2*property.Width())...))
		was, is := reflect.ValueOf(*source), reflect.ValueOf(*poserOf(t, model, at("a", 0)).Material(source))
		for i := range was.NumField() {
			if !reflect.DeepEqual(was.Field(i).Interface(), is.Field(i).Interface()) {
				setBy[was.Type().Field(i).Name]++
			}
		}
	}
	for field := range reflect.TypeFor[Material]().Fields() {
		if kind := field.Type.Kind(); kind == reflect.Float32 || kind == reflect.Array {
			assert.Equal(t, 1, setBy[field.Name], field.Name)
		}
	}
}

func TestPosersHaveTheirOwnMaterialsAndFade(t *testing.T) {
	m, other := NewMaterial(mgl32.Vec3{}, 0.5), NewMaterial(mgl32.Vec3{}, 1)
	model := animated(ramp(Channel{Material: m}, Roughness, 0, 1), ramp(Channel{Material: m}, Metallic, 1, 3))
	first := poserOf(t, model, at("a", 0.25))
	second := first.Clone()
	assert.Equal(t, first.Material(m), second.Material(m))
	second.Set(Pose{Play: at("a", 0.75).Play, From: at("b", 0).Play, Fade: 0.5})
	assert.Equal(t, []float32{0.25, 0.625, 0.5, 0.5}, []float32{first.Material(m).Roughness, second.Material(m).Roughness, second.Material(m).Metallic, m.Roughness})
	assert.Equal(t, []*Material{m}, second.Changes().Materials)
	assert.Same(t, other, first.Material(other))

	first.Set(at("a", 0.25))
	assert.Empty(t, first.Changes().Materials)
	first.Set(at("b", 0.5))
	assert.Equal(t, float32(1), first.Material(m).Metallic, "within its range")
	seconds := 0.0
	assert.Zero(t, testing.AllocsPerRun(10, func() { seconds += 0.01; first.Set(at(AllClips, seconds)) }))
}

func TestTheTermsOfProductsAreSetApart(t *testing.T) {
	m := NewMaterial(mgl32.Vec3{}, 1)
	matrix := func(angle, u float32) mgl32.Mat3 {
		return mgl32.Translate2D(u, 2).Mul3(mgl32.HomogRotate2D(-angle)).Mul3(mgl32.Scale2D(3, -4))
	}
	m.BaseColorMap.Transform = new(matrix(0.5, 1))
	target := Channel{Material: m, Map: baseColorMap}
	model := animated(ramp(target, EmissiveStrength, 0, 8), ramp(target, MapRotation, 0, 2), ramp(target, MapOffset, 0, 2, 10, 2))
	model.Rest = []Channel{ramp(target, Emissive, 1, 0.5, 0, 1, 0.5, 0), ramp(target, EmissiveStrength, 0, 0)}
	for pose, want := range map[Pose]mgl32.Mat3{{}: matrix(0.5, 1), at("b", 0.5): matrix(1, 1), at(AllClips, 0.5): matrix(1, 5)} {
		assert.InDeltaSlice(t, want[:], poserOf(t, model, pose).Material(m).BaseColorMap.Transform[:], 1e-5)
	}
	assert.Equal(t, matrix(0.5, 1), *m.BaseColorMap.Transform)
	assert.Equal(t, mgl32.Vec3{4, 2, 0}, poserOf(t, model, at("a", 0.5)).Material(m).Emissive)
	assert.Zero(t, poserOf(t, model, Pose{}).Material(m).Emissive)
}

func TestVisibilityIsInherited(t *testing.T) {
	model := animated(ramp(Channel{}, Visible, 1, 0))
	parts := model.Nodes[0].Parts
	model.Nodes = append(model.Nodes, Node{Parent: 0}, Node{Parent: 1, Hidden: true}, Node{Parent: 2, Transform: At(9, 0, 0), Parts: parts})
	poser := poserOf(t, model, at("a", 0.4))
	visible := func() []bool { return []bool{poser.Visible(0), poser.Visible(1), poser.Visible(2), poser.Visible(3)} }
	assert.Equal(t, []bool{true, true, false, false}, visible())
	assert.Equal(t, Cube().Bounds(), model.Bounds(Pose{}))
	poser.Set(at("a", 0.6))
	assert.Equal(t, make([]bool, 4), visible())
	assert.Equal(t, []int{0, 1}, poser.Changes().Visible)
}

func TestLightsCamerasAndSingleWeights(t *testing.T) {
	model := animated(ramp(Channel{}, LightIntensity, 0, 8), ramp(Channel{}, CameraFovY, 0, 2*math.Pi), ramp(Channel{Morph: 1}, Weight, 0, 4))
	model.Nodes[0].Light, model.Nodes[0].Camera = &Light{Range: 3}, &Camera{FovY: 1, Near: 1}
	poser := poserOf(t, model, at(AllClips, 0.25))
	assert.Equal(t, &Light{Intensity: 2, Range: 3}, poser.Light(0))
	assert.Equal(t, []int{0}, poser.Changes().Lights)
	assert.Equal(t, &Camera{FovY: math.Pi / 2, Near: 1}, poser.Camera(0))
	assert.Equal(t, []float32{0.25, 1}, poser.Weights(0))
	poser.Set(at("b", 0.75))
	assert.Same(t, model.Nodes[0].Camera, poser.Camera(0), "no lens is that wide")
}

func TestAChannelNeedsItsTarget(t *testing.T) {
	m := NewMaterial(mgl32.Vec3{}, 1)
	for want, channel := range map[string]Channel{
		"has no Material":   ramp(Channel{}, Roughness, 0, 1),
		"has no Light":      ramp(Channel{}, LightRange, 0, 1),
		"has no Camera":     ramp(Channel{}, CameraNear, 0, 1),
		"its Morph, 2,":     ramp(Channel{Morph: 2}, Weight, 0, 1),
		"its Map must":      ramp(Channel{Material: m}, MapRotation, 0, 1),
		"that it is given":  ramp(Channel{Material: m, Map: func(*Material) *Map { return &m.NormalMap }}, MapRotation, 0, 1),
		"needs 4 for each":  ramp(Channel{Material: m}, BaseColor, 0, 1),
		"its node, -1, is ": ramp(Channel{Node: -1}, Visible, 0, 1),
	} {
		assert.ErrorContains(t, animated(channel).Validate(), want)
	}
	model := animated()
	model.Rest = []Channel{ramp(Channel{}, Weight, 0, 1)}
	assert.ErrorContains(t, model.Validate(), "channel 0 of Rest: a node holds its own")
}

func TestWithVariant(t *testing.T) {
	model, red := animated(), NewMaterial(mgl32.Vec3{1, 0, 0}, 1)
	_, err := model.WithVariant("red")
	assert.EqualError(t, err, `no variant is named "red": the model has none`)

	part := model.Nodes[0].Parts[0]
	kept := Part{Quad(), part.Material}
	model.Nodes[0].Levels = []Level{{Below: 0.1, Parts: []Part{kept, part}}}
	model.Variants = []Variant{{Name: "plain"}, {"red", map[Part]*Material{part: red}}}
	dressed, err := model.WithVariant("red")
	require.NoError(t, err)
	assert.Same(t, red, dressed.Nodes[0].Parts[0].Material)
	assert.Equal(t, []Part{kept, {part.Mesh, red}}, dressed.Nodes[0].Levels[0].Parts)
	assert.Equal(t, []Part{part, part}, []Part{model.Nodes[0].Parts[0], model.Nodes[0].Levels[0].Parts[1]})
	_, err = model.WithVariant("blue")
	assert.EqualError(t, err, `no variant is named "blue": the model has "plain", "red"`)
	model.Variants[0].Name = "red"
	assert.ErrorContains(t, model.Validate(), `variant 1 ("red"): it needs a name of its own`)
}
