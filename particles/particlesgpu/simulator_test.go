package particlesgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/particles"
)

func TestSimulatorRecordsMatchWGSL(t *testing.T) {
	wgsltest.SameLayout[frameParams](t, particles.SimulationShader(), "Frame")
	wgsltest.SameLayout[meshPage](t, meshesShader(), "MeshPage")
	wgsltest.SameLayout[seenParticle](t, readShader(t), "Seen")
}

// twinStage runs the same frames on the GPU and on the reference.
type twinStage struct {
	*simStage
	cpu       *particles.Pool
	reference *particles.Reference
}

func (s *simStage) withReference(colliders []particles.Collider, emitters ...particles.Emitter) twinStage {
	s.frame()
	cpu, err := particles.NewPool(particles.Config{})
	require.NoError(s.t, err)
	for _, pool := range []*particles.Pool{s.pool, cpu} {
		require.NoError(s.t, pool.SetSystem(&particles.System{GUID: stageGUID, Emitters: emitters}))
		require.NoError(s.t, pool.SetColliders(colliders))
	}
	return twinStage{s, cpu, particles.NewReference(cpu)}
}

// wander plays two effects that move, turn, pause and rest, at an uneven frame rate.
func (s twinStage) wander(d simDice, check func()) {
	var clock particles.Clock
	commands := []particles.Command{{System: stageGUID, ID: 1}, {System: stageGUID, ID: 1 << 40, Prewarm: 5000.3}}
	for frame := range 40 {
		for i := range commands {
			c := &commands[i]
			c.Offset, c.Playing, c.Spawning = c.Offset.Add(d.vec(0.3)), d.IntN(8) > 0, d.IntN(6) > 0
			if d.IntN(5) == 0 {
				c.Rotation = d.turn()
			}
		}
		effects := clock.Tick(nil, commands, float64(d.in(0.002, 0.1)))
		s.frame(effects...)
		require.NoError(s.t, s.cpu.Update(effects))
		s.reference.Simulate()
		if frame%8 == 7 {
			check()
		}
	}
}

// compare returns how many particles are alive, and how many of them move differently on the GPU.
func (s twinStage) compare() (alive, astray int) {
	slots := s.slots()
	for i, l := range s.cpu.Live() {
		for index, got := range slots[s.pool.Live()[i].First:][:l.Count] {
			want, ok := s.reference.Particle(l, index)
			require.Equal(s.t, ok, got.Alive != 0)
			if !ok {
				continue
			}
			alive++
			if !(got.Position.Sub(want.Position).Len() < 1e-3 && got.Velocity.Sub(want.Velocity).Len() < 5e-3) {
				astray++
			}
			require.InDeltaSlice(s.t,
				append(want.Color[:], want.Size, want.Angle, want.Age, want.Life, want.Frame),
				append(got.Color[:], got.Size, got.Angle, got.Age, got.Life, got.Frame), 1e-4)
		}
	}
	gputest.Device(s.t).Poll(true, nil)
	require.Equal(s.t, alive, s.simulator.Alive())
	require.Len(s.t, livingOf(slots), alive, "none outside the emitters' ranges")
	return alive, astray
}

func TestGPUEqualsReference(t *testing.T) {
	stage, total := newSimStage(t), 0
	for seed := range 6 {
		d := newSimDice(seed)
		s := stage.withReference(nil, d.emitter(), d.emitter(), d.emitter(), d.emitter())
		s.wander(d, func() {
			alive, astray := s.compare()
			require.Zero(t, astray, "seed %d", seed)
			total += alive
		})
	}
	assert.Greater(t, total, 5000)
}

// Rounding decides a graze or a corner either way, so a rare particle may part from its twin.
func TestCollisionsEqualReference(t *testing.T) {
	stage, total, parted := newSimStage(t), 0, 0
	for seed := range 6 {
		d := newSimDice(seed)
		s := stage.withReference(d.colliders(), d.collidingEmitter(), d.collidingEmitter(), d.collidingEmitter(), d.collidingEmitter())
		s.wander(d, func() {
			alive, astray := s.compare()
			total, parted = total+alive, parted+astray
		})
	}
	t.Logf("%d of %d parted", parted, total)
	assert.Greater(t, total, 5000)
	assert.LessOrEqual(t, parted, total/200)
}

func TestBoundsHoldEveryParticle(t *testing.T) {
	stage := newSimStage(t)
	for seed := range 10 {
		d := newSimDice(100 + seed)
		mesh := d.emitter()
		mesh.Mesh = "rock"
		const meshRadius = 3
		s := stage.withReference(d.colliders(), d.emitter(), d.emitter(), d.collidingEmitter(), mesh)
		s.wander(d, func() {
			slots := s.slots()
			for _, l := range s.pool.Live() {
				bounds := l.Bounds(meshRadius)
				low, high := bounds.Min, bounds.Max
				for _, p := range livingOf(slots[l.First:][:l.Count]) {
					require.True(t, l.Active())
					reach := p.Size * meshRadius
					if l.Emitter.Mesh == "" {
						reach = mgl32.Vec2{p.Size, p.Size + l.Emitter.Billboard.Stretch*p.Velocity.Len()}.Len() / 2
					}
					for i, x := range p.Position {
						require.True(t, x-reach >= low[i] && x+reach <= high[i], "seed %d: %v is outside %v to %v", seed, p.Position, low, high)
					}
				}
			}
		})
	}
}

func TestBallisticClosedForm(t *testing.T) {
	s := newSimStage(t)
	const speed, delay = 12, 0.0071
	gravity := mgl32.Vec3{1, -9.8, 0}
	for _, drag := range []float64{0, 0.01, 1.5, 30, 200} {
		for _, stepwise := range []bool{false, true} {
			s.set(particles.Emitter{
				Bursts: []particles.Burst{{Count: 1}}, Delay: delay, Shape: particles.Shape{Kind: particles.Cone},
				Lifetime: exactly(3), Speed: exactly(speed), Gravity: gravity, Drag: float32(drag),
				Collision: particles.Collision{Colliders: stepwise},
			})
			for time := 0.01; time < 3; time += 0.137 {
				s.frame(effectAt(time))
				age := time - delay
				coast, fall := age, age*age/2
				if drag > 0 {
					coast = -math.Expm1(-drag*age) / drag
					fall = (age - coast) / drag
				}
				want := gravity.Mul(float32(fall)).Add(mgl32.Vec3{0, float32(speed * coast), 0})
				velocity := gravity.Mul(float32(coast)).Add(mgl32.Vec3{0, float32(speed * math.Exp(-drag*age)), 0})
				got := s.alive()
				require.Len(t, got, 1)
				require.InDeltaSlice(t, want[:], got[0].Position[:], 1e-4, "drag %g at %g s", drag, time)
				require.InDeltaSlice(t, velocity[:], got[0].Velocity[:], 1e-4, "drag %g at %g s", drag, time)
			}
		}
	}
}

func TestMeshTransforms(t *testing.T) {
	type instance struct {
		Rows [3]mgl32.Vec4
		Rest [4]uint32
	}
	d := newSimDice(3)
	world, local := d.emitter(), d.emitter()
	world.Mesh, world.Local, local.Mesh, local.Local = "rock", false, "rock", true
	s := newSimStage(t).withReference(nil, world, d.emitter(), local)
	before := make([]instance, 2000)
	for i := range before {
		before[i] = instance{[3]mgl32.Vec4{{7}}, [4]uint32{1, 2, 3, 4}}
	}
	buffer := gputest.Scope(t).BufferWith("instances", wgpu.ToBytes(before), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	free, slotsOf, drawn := d.Perm(len(before)), map[int][]uint32{}, 0
	s.wander(d, func() {
		for i, l := range s.pool.Live() {
			if l.Emitter.Mesh != "" && slotsOf[i] == nil {
				for range l.Count {
					slotsOf[i], free = append(slotsOf[i], uint32(free[0])), free[1:]
				}
				require.ErrorContains(t, s.simulator.SetMeshSlots(l, slotsOf[i][1:], 5), "mesh slots")
				require.NoError(t, s.simulator.SetMeshSlots(l, slotsOf[i], 5))
			}
		}
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return s.simulator.WriteMeshes(encoder, nil, buffer) })
		got := gputest.ReadBuffer[instance](t, buffer)
		for i, slots := range slotsOf {
			for index, slot := range slots {
				p, alive := s.reference.Particle(s.cpu.Live()[i], index)
				if !alive {
					require.Equal(t, instance{Rest: [4]uint32{1, 2, 0, 4}}, got[slot])
					continue
				}
				drawn++
				require.Equal(t, [4]uint32{1, 2, 5, 4}, got[slot].Rest)
				m := mgl32.Translate3D(p.Position.Elem()).Mul4(p.Rotation.Mat4()).Mul4(mgl32.Scale3D(p.Size, p.Size, p.Size))
				for r, row := range got[slot].Rows {
					require.Less(t, row.Sub(m.Row(r)).Len(), float32(1e-3))
				}
			}
		}
		for _, slot := range free {
			require.Equal(t, before[slot], got[slot])
		}
	})
	assert.Greater(t, drawn, 200)

	// An emitter that has ended writes no more, although another has its range.
	last := gputest.ReadBuffer[instance](t, buffer)
	s.frame(effectAt(1))
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return s.simulator.WriteMeshes(encoder, nil, buffer) })
	assert.Equal(t, last, gputest.ReadBuffer[instance](t, buffer))
}

func TestPoolTooLargeForTheDevice(t *testing.T) {
	pool, err := particles.NewPool(particles.Config{Slots: 5 << 20})
	require.NoError(t, err)
	_, err = New(gputest.Device(t), pool)
	assert.ErrorContains(t, err, "the device holds 4194304")
}
