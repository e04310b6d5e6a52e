package particlesgpu

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
)

// seenParticle mirrors Seen in testdata/read.wgsl.
type seenParticle struct {
	Position         mgl32.Vec3
	Size             float32
	Velocity         mgl32.Vec3
	Angle            float32
	Color            mgl32.Vec4
	Age, Life, Frame float32
	Alive            uint32
}

// A simStage runs one pool on the GPU, and reads its particles as a host's shader would.
type simStage struct {
	t         testing.TB
	pool      *particles.Pool
	simulator *Simulator
	depth     *Depth

	layout *wgpu.BindGroupLayout
	reader *wgpu.ComputePipeline
	seen   *wgpu.Buffer
	group  gpu.Group
}

var stageGUID = particles.GUID{1}

func readShader(t testing.TB) wgsl.Source {
	text, err := os.ReadFile("testdata/read.wgsl")
	require.NoError(t, err)
	return wgsl.Join(particles.Shader(wgsl.Slot{}), wgsl.File("read.wgsl", string(text)))
}

func newSimStage(t testing.TB, emitters ...particles.Emitter) *simStage {
	pool, err := particles.NewPool(particles.Config{Slots: 8192})
	require.NoError(t, err)
	simulator, err := New(gputest.Device(t), pool)
	require.NoError(t, err)
	s, scope := &simStage{t: t, pool: pool, simulator: simulator}, gputest.Scope(t)
	scope.Adopt(simulator)
	scope.Adopt(&s.group)
	s.seen = scope.Buffer("seen", 64*pool.Capacity(), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	s.layout = scope.Layout("read", append(LayoutEntries(0, wgpu.ShaderStageCompute),
		gpu.LayoutEntries(particles.Bindings, wgpu.ShaderStageCompute, gpu.WritableStorage())...))
	s.reader = scope.ComputePipeline(scope.Shader("read", readShader(t)), "look", s.layout)
	require.NoError(t, scope.Err())
	if len(emitters) > 0 {
		s.set(emitters...)
	}
	return s
}

// set replaces the system of stageGUID, so its effects start again.
func (s *simStage) set(emitters ...particles.Emitter) {
	require.NoError(s.t, s.pool.SetSystem(&particles.System{GUID: stageGUID, Emitters: emitters}))
}

func (s *simStage) frame(effects ...particles.Effect) {
	require.NoError(s.t, s.pool.Update(effects))
	s.simulate()
}

func (s *simStage) simulate() {
	gputest.Run(s.t, func(encoder *wgpu.CommandEncoder) error { return s.simulator.Simulate(encoder, nil, s.depth) })
	s.simulator.Submitted()
}

// slots returns every slot of the pool.
func (s *simStage) slots() []seenParticle {
	gputest.Run(s.t, func(encoder *wgpu.CommandEncoder) error {
		group, err := s.group.Get(gputest.Device(s.t), "read", s.layout, s.simulator.Entries(0), gpu.Entries(particles.Bindings, gpu.Bind(s.seen)))
		if err != nil {
			return err
		}
		pass := encoder.BeginComputePass(nil)
		pass.SetPipeline(s.reader)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(gpu.Workgroups(s.pool.Capacity(), 64), 1, 1)
		gpu.End(pass)
		return nil
	})
	return gputest.ReadBuffer[seenParticle](s.t, s.seen)
}

func (s *simStage) alive() []seenParticle { return livingOf(s.slots()) }

func livingOf(slots []seenParticle) []seenParticle {
	return slices.DeleteFunc(slices.Clone(slots), func(p seenParticle) bool { return p.Alive == 0 })
}

// effectAt has spawned all along, at the origin.
func effectAt(time float64) particles.Effect {
	return particles.Effect{System: stageGUID, Time: time, SpawnTime: time}
}

func exactly(v float32) particles.Range { return particles.Range{Min: v, Max: v} }

type simDice struct{ *rand.Rand }

func newSimDice(seed int) simDice { return simDice{rand.New(rand.NewPCG(uint64(seed), 7))} }

func (d simDice) in(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d simDice) chance() bool { return d.IntN(2) == 0 }

func (d simDice) vec(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{d.in(-reach, reach), d.in(-reach, reach), d.in(-reach, reach)}
}

func (d simDice) turn() mgl32.Quat { return mgl32.QuatRotate(d.in(0, 6), d.vec(1).Normalize()) }

func (d simDice) span(low, high float32) particles.Range {
	a, b := d.in(low, high), d.in(low, high)
	return particles.Range{Min: min(a, b), Max: max(a, b)}
}

// emitter has every feature by chance, collision aside.
func (d simDice) emitter() particles.Emitter {
	e := particles.Emitter{
		Rate: d.in(20, 120), Delay: d.in(0, 0.2), Duration: d.in(0.4, 1), Loop: d.IntN(4) > 0,
		Bursts: []particles.Burst{{Time: 0, Count: 1 + d.IntN(20)}, {Time: d.in(0, 0.39), Count: 1 + d.IntN(20)}}[:d.IntN(3)],
		Offset: d.vec(1), Rotation: d.turn(), Local: d.IntN(3) == 0,
		Lifetime: d.span(0.2, 1.5), Speed: d.span(-2, 6), Size: d.span(0.05, 0.4), Angle: d.span(-3, 3), Spin: d.span(-9, 9),
		Gravity:       d.vec(9),
		Drag:          []float32{0, 0.5, 4, 60}[d.IntN(4)],
		ColorOverLife: particles.ColorCurve{{Life: 0.1, Color: mgl32.Vec4{3, 2, 1, 0}}, {Life: 0.4, Color: mgl32.Vec4{1, 1, 0, 1}}, {Life: 0.9}},
		SizeOverLife:  particles.Curve{{Value: 0.5}, {Life: 0.5, Value: 2}, {Life: 1, Value: 1}},
	}
	e.Billboard.Flipbook = particles.Flipbook{Columns: 4, Rows: 2, Rate: float32(d.IntN(2) * 20), RandomStart: d.chance()}
	e.Billboard.Stretch = float32(d.IntN(2)) * 0.05
	if d.chance() {
		e.Turbulence = particles.Turbulence{Strength: d.in(1, 8), Scale: d.in(0.7, 3), Speed: d.in(0, 2)}
	}
	e.Shape = []particles.Shape{
		{Kind: particles.Point},
		{Kind: particles.Sphere, Radius: 1, InnerRadius: d.in(0, 1)},
		{Kind: particles.Box, Size: mgl32.Vec3{1, 2, 0.5}, Spread: d.in(0, math.Pi)},
		{Kind: particles.Cone, Radius: 0.5, InnerRadius: d.in(0, 0.5), Spread: d.in(0, 1)},
		{Kind: particles.Ring, Radius: 2, InnerRadius: d.in(0, 2), Spread: d.in(0, 2)},
	}[d.IntN(5)]
	return e
}

func (d simDice) collidingEmitter() particles.Emitter {
	e := d.emitter()
	e.Collision = particles.Collision{Colliders: true, Bounce: d.in(0, 1), Friction: d.in(0, 0.5), Radius: d.in(0, 0.5)}
	return e
}

func (d simDice) colliders() []particles.Collider {
	return []particles.Collider{
		particles.PlaneCollider(mgl32.Vec3{0, -1.5, 0}, d.vec(0.3).Add(mgl32.Vec3{0, 1, 0})),
		particles.SphereCollider(d.vec(2), d.in(0.5, 1.5)),
		particles.BoxCollider(d.vec(2), mgl32.Vec3{d.in(1, 3), d.in(0, 1), d.in(1, 3)}, d.turn()),
	}
}
