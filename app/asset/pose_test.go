package asset

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// animated returns a cube with a clip for each channel, named "a", "b" and so on.
func animated(channels ...Channel) *Model {
	model := NewModel(Cube(), NewMaterial(mgl32.Vec3{}, 1))
	model.Nodes[0].Weights = []float32{0.25, 0.5}
	for i, channel := range channels {
		model.Clips = append(model.Clips, Clip{Name: string(rune('a' + i)), Channels: []Channel{channel}})
	}
	return model
}

func at(clip string, seconds float64) Pose { return Pose{Play: Play{Clip: clip, Seconds: seconds}} }

func matrixOf(t *testing.T, model *Model, pose Pose) mgl32.Mat4 {
	t.Helper()
	require.NoError(t, model.Validate())
	return model.WorldFromNodes(mgl32.Ident4(), pose)[0]
}

func sameMatrix(t *testing.T, want, got mgl32.Mat4, context ...any) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 2e-5, context...)
}

func aboutY(radians float64) []float32 {
	return []float32{0, float32(math.Sin(radians / 2)), 0, float32(math.Cos(radians / 2))}
}

func TestStepAndLinearLoopOrHold(t *testing.T) {
	slide := Channel{Times: []float32{0.1, 2, 4}, Values: []float32{1, 0, 0, 20, 0, 0, 0, 0, 0}}
	jump := slide
	jump.Interpolation, jump.Times = Step, []float32{0, 0.1, 4}
	model := animated(slide, jump)
	assert.Equal(t, 4.0, model.Clips[0].Duration())
	for play, want := range map[Play]float32{
		{}: 0, {"a", 0, false}: 1, {"a", 1, false}: 10, {"a", 3.5, false}: 5, {"a", 5, false}: 10, {"a", -1, false}: 10,
		{"a", 4e9 + 1, false}: 10, {"a", 4, false}: 1, {"a", 4, true}: 0, {"a", 5, true}: 0, {"a", -1, true}: 1,
		{"a", math.NaN(), true}: 1, {"a", math.Inf(1), false}: 1, {"a", math.Inf(1), true}: 0,
		{"b", 0.099, false}: 1, {"b", 0.1, false}: 20, {"b", 3.99, false}: 20, {AllClips, 1, false}: 20,
	} {
		assert.InDelta(t, want, matrixOf(t, model, Pose{Play: play})[12], 1e-5, "%v", play)
	}
}

func TestAClipOfOneKeyIsAPose(t *testing.T) {
	model := animated(Channel{Property: Scale, Times: []float32{0}, Values: []float32{2, 3, 4}})
	sameMatrix(t, mgl32.Scale3D(2, 3, 4), matrixOf(t, model, at("a", 7)))
}

func TestCubicFollowsACubic(t *testing.T) {
	curve := func(x float32) (value, slope float32) { return x*x*x - 2*x*x + 1, 3*x*x - 4*x }
	channel := Channel{Property: Weights, Interpolation: Cubic, Times: []float32{0, 0.5, 3}}
	for _, time := range channel.Times {
		value, slope := curve(time)
		channel.Values = append(channel.Values, slope, -slope, value, -value, slope, -slope)
	}
	channel.Values[0], channel.Values[16] = 99, 99 // the slopes beyond the ends
	poser := NewPoser(animated(channel))
	for seconds := float32(0); seconds < 3; seconds += 0.13 {
		poser.Set(at("a", float64(seconds)))
		want, _ := curve(seconds)
		assert.InDeltaSlice(t, []float32{want, -want}, poser.Weights(0), 1e-5)
	}
}

func TestRotationsTurnSteadilyTheShorterWay(t *testing.T) {
	for _, turn := range [][2]float64{{3, 3}, {1e-4, 1e-4}, {0.01, 0.01}, {4, 4 - 2*math.Pi}} {
		model := animated(Channel{Property: Rotation, Times: []float32{0, 1}, Values: slices.Concat(aboutY(1), aboutY(1+turn[0]))})
		for _, share := range []float64{0, 0.1, 0.5, 0.8} {
			sameMatrix(t, mgl32.HomogRotate3DY(float32(1+share*turn[1])), matrixOf(t, model, at("a", share)), "%v at %v", turn, share)
		}
	}
	flat := make([]float32, 4)
	model := animated(Channel{Property: Rotation, Interpolation: Cubic, Times: []float32{0, 1}, Values: slices.Concat(flat, aboutY(0), flat, flat, aboutY(2), flat)})
	sameMatrix(t, mgl32.HomogRotate3DY(1), matrixOf(t, model, at("a", 0.5)), "a spline's rotations are normalised")
}

func TestCrossFade(t *testing.T) {
	model := animated(
		Channel{Times: []float32{0, 2}, Values: []float32{0, 0, 0, 8, 0, 0}},
		Channel{Property: Rotation, Times: []float32{0}, Values: aboutY(2)})
	model.Clips[1].Channels = append(model.Clips[1].Channels, Channel{Property: Weights, Times: []float32{0}, Values: []float32{1.25, 0.5}})
	poser := NewPoser(model)
	for fade, share := range map[float32]float32{0: 0, 0.3: 0.3, 1: 1, 2: 1, -1: 0, float32(math.NaN()): 0} {
		pose := Pose{Play: Play{Clip: "a", Seconds: 1}, From: Play{Clip: "b"}, Fade: fade}
		sameMatrix(t, mgl32.Translate3D(4*(1-share), 0, 0).Mul4(mgl32.HomogRotate3DY(2*share)), matrixOf(t, model, pose), "fade %v", fade)
		poser.Set(pose)
		assert.InDeltaSlice(t, []float32{0.25 + share, 0.5}, poser.Weights(0), 1e-6)
	}
}

func TestPoserListsExactlyWhatMoved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	model := &Model{Clips: []Clip{{Name: "a"}, {Name: "b"}}}
	for i := range 200 {
		model.Nodes = append(model.Nodes, Node{Parent: random.IntN(i+1) - 1, Transform: At(random.Float32(), 0, 1).Turned(random.Float32(), 1)})
		if clip := random.IntN(16); clip < 2 {
			model.Clips[clip].Channels = append(model.Clips[clip].Channels,
				Channel{Node: i, Times: []float32{0, random.Float32(), 2}, Values: []float32{0, 0, 0, 1, 2, 3, 1, 2, 3}})
		}
	}
	poser := NewPoser(model)
	before := model.WorldFromNodes(mgl32.Ident4(), Pose{})
	for range 100 {
		clip, seconds := random.IntN(2), 2*random.Float32()
		moved, morphed := poser.Set(at(model.Clips[clip].Name, float64(seconds)))
		assert.Empty(t, morphed)

		nodes := slices.Clone(model.Nodes)
		for _, channel := range model.Clips[clip].Channels {
			nodes[channel.Node].Transform.Position = mgl32.Vec3{1, 2, 3}.Mul(min(seconds/channel.Times[1], 1))
		}
		now, wantMoved := make([]mgl32.Mat4, len(nodes)), []int(nil)
		for i, node := range nodes {
			if now[i] = node.Transform.Matrix(); node.Parent != NoParent {
				now[i] = now[node.Parent].Mul4(now[i])
			}
			if got := poser.ModelFromNode(i); math.Abs(got[12]-float64(now[i][12]))+math.Abs(got[14]-float64(now[i][14])) > 1e-4 {
				t.Fatalf("node %d: want %v, got %v", i, now[i], got)
			}
			if now[i].Col(3).Sub(before[i].Col(3)).Len() > 1e-4 {
				wantMoved = append(wantMoved, i)
			}
		}
		require.Equal(t, wantMoved, slices.Sorted(slices.Values(moved)))
		before = now
	}
}

func TestCheckPoseListsTheClips(t *testing.T) {
	model := animated(Channel{}, Channel{})
	for _, name := range []string{"", "b", AllClips} {
		assert.NoError(t, model.CheckPose(at(name, 0)))
	}
	assert.ErrorContains(t, model.CheckPose(at("c", 0)), `no animation is named "c": the model has "a", "b", and "all"`)
	assert.ErrorContains(t, animated().CheckPose(Pose{From: Play{Clip: "a"}}), "has none")
}

func TestValidateNamesTheFault(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*Model, *Channel, *Mesh){
		`clip 1 ("a"): it needs a name`:   func(m *Model, _ *Channel, _ *Mesh) { m.Clips = append(m.Clips, m.Clips[0]) },
		`clip 0 ("all"): it needs a name`: func(m *Model, _ *Channel, _ *Mesh) { m.Clips[0].Name = AllClips },
		"channel 0: its node, 1":          func(_ *Model, c *Channel, _ *Mesh) { c.Node = 1 },
		"property 99":                     func(_ *Model, c *Channel, _ *Mesh) { c.Property = 99 },
		"interpolation 9":                 func(_ *Model, c *Channel, _ *Mesh) { c.Interpolation = 9 },
		"no keys":                         func(_ *Model, c *Channel, _ *Mesh) { c.Times = nil },
		"a value is not finite":           func(_ *Model, c *Channel, _ *Mesh) { c.Values[1] = nan },
		"not in order":                    func(_ *Model, c *Channel, _ *Mesh) { c.Times[0] = 2 },
		"needs 9 for each":                func(_ *Model, c *Channel, _ *Mesh) { c.Interpolation = Cubic },
		"no Weights":                      func(m *Model, c *Channel, _ *Mesh) { c.Property, m.Nodes[0].Weights = Weights, nil },
		"2 weights for a mesh of 1":       func(_ *Model, _ *Channel, m *Mesh) { m.Morphs = m.Morphs[:1] },
		"its skin is node 3":              func(m *Model, _ *Channel, _ *Mesh) { m.Nodes[0].Skin.Joints[0].Node = 3 },
		"follows joint 1":                 func(_ *Model, _ *Channel, m *Mesh) { m.Influences[5].Joint = 1 },
		"23 Influences for 24":            func(_ *Model, _ *Channel, m *Mesh) { m.Influences = m.Influences[1:] },
		"vertex 5: the weights":           func(_ *Model, _ *Channel, m *Mesh) { m.Influences[5].Weight = 0 },
		"vertex 6: the weights":           func(_ *Model, _ *Channel, m *Mesh) { m.Influences[6].Weight = nan },
		"morph 1: vertex 24 is past":      func(_ *Model, _ *Channel, m *Mesh) { m.Morphs[1].Normals = []Offset{{Vertex: 24}} },
		"vertex 0 is not finite":          func(_ *Model, _ *Channel, m *Mesh) { m.Morphs[1].Positions = []Offset{{By: mgl32.Vec3{nan}}} },
	} {
		model := animated(Channel{Times: []float32{0, 1}, Values: make([]float32, 6)})
		mesh := model.Nodes[0].Parts[0].Mesh
		mesh.Influences, mesh.Morphs = slices.Repeat([]Influence{{Weight: 1}}, 24), make([]Morph, 2)
		model.Nodes[0].Skin = &Skin{Joints: make([]Joint, 1)}
		spoil(model, &model.Clips[0].Channels[0], mesh)
		err := model.Validate()
		if err == nil {
			err = mesh.Validate()
		}
		assert.ErrorContains(t, err, want)
	}
}
