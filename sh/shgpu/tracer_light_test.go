package shgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

// tracerSamples returns queries at one point, with random numbers that are stratified in x.
func tracerSamples(random tracetest.Random, count int, position, normal mgl32.Vec3) []tracerQuery {
	queries := make([]tracerQuery, count)
	for i := range queries {
		x := min((float32(i)+random.Float32())/float32(count), 1-1e-7)
		y := float32(math.Mod(float64(i)*math.Phi, 1))
		queries[i] = tracerQuery{Position: position.Vec4(0), Direction: normal.Vec4(0), Random: mgl32.Vec4{x, y, random.Float32()}}
	}
	return queries
}

// tracerMean returns the mean of the replies' first vectors, and the deviation of one's length over that mean's.
func tracerMean(replies []tracerReply) (mean mgl32.Vec3, deviation float64) {
	var squares float64
	for _, reply := range replies {
		mean = mean.Add(reply[0].Vec3().Mul(1 / float32(len(replies))))
		squares += float64(reply[0].Vec3().Dot(reply[0].Vec3())) / float64(len(replies))
	}
	return mean, math.Sqrt(max(squares/float64(mean.Dot(mean))-1, 0))
}

// luxOfLamp is glTF's falloff.
func luxOfLamp(lamp trace.Lamp, position, normal mgl32.Vec3) mgl32.Vec3 {
	offset := lamp.Position.Sub(position)
	distance := float64(offset.Len())
	falloff := max(float64(normal.Dot(offset)), 0) / math.Pow(distance, 3)
	if lamp.Range > 0 {
		falloff *= max(1-math.Pow(distance/float64(lamp.Range), 4), 0)
	}
	if lamp.Direction != (mgl32.Vec3{}) {
		inner, outer := math.Cos(float64(lamp.InnerCone)), math.Cos(float64(lamp.OuterCone))
		falloff *= math.Pow(min(max((-float64(lamp.Direction.Dot(offset))/distance-outer)/(inner-outer), 0), 1), 2)
	}
	return lamp.Intensity.Mul(float32(falloff))
}

func TestTracerDirectLight(t *testing.T) {
	rig := newTracerRig(t, "return mat4x4f(vec4f(trace_direct(position, direction, random.xy), 0.0), vec4f(), vec4f(), vec4f());")
	random, up := tracetest.Seeded(2), mgl32.Vec3{0, 0, 1}

	t.Run("a roof stops a sun, unless it casts no shadow, and starves no lamp", func(t *testing.T) {
		scene, at := trace.NewScene(), mgl32.Vec3{5000, 0, 0}
		rig.use(scene)
		tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Translate3D(5000, 0, 0))
		tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Translate3D(5000, 0, 2))
		require.NoError(t, scene.SetSun(0, trace.Sun{Direction: up.Mul(-1), Illuminance: mgl32.Vec3{1e5, 1e5, 1e5}}))
		require.NoError(t, scene.SetSun(3, trace.Sun{Direction: up.Mul(-3), Illuminance: mgl32.Vec3{0, 2, 0}, NoShadow: true}))
		require.NoError(t, scene.SetLamp(7, trace.Lamp{Position: at.Add(up.Mul(2)), Intensity: mgl32.Vec3{12, 0, 0}}))
		mean, deviation := tracerMean(rig.ask(tracerSamples(random, 1024, at, up)))
		assert.InDeltaSlice(t, []float32{3, 2, 0}, mean[:], 0.03)
		assert.Less(t, deviation, 2.0)
	})

	for _, c := range []struct {
		name          string
		count         int
		spread, reach float32
	}{{"a few lamps", 9, 3, 8}, {"1,500 in one place", 1500, 0.2, 0}, {"64,000 of short range", 64000, 40, 5}, {"3,000 of any range", 3000, 20, -1}} {
		t.Run(c.name+" add up", func(t *testing.T) {
			scene, lamps := trace.NewScene(), make([]trace.Lamp, c.count)
			rig.use(scene)
			tracetest.Put(scene, tracetest.Ball(4), trace.Material{}, mgl32.Translate3D(1.5, 0, 1))
			// The first round fills the tree, and the others move, dim and remove some of its lamps.
			for round := range 3 {
				for i := range lamps {
					if round > 0 && random.IntN(8) > 0 {
						continue
					}
					lamps[i] = trace.Lamp{Position: random.Point(c.spread), Intensity: random.Color(), Range: c.reach, NoShadow: i%5 == 0}
					switch {
					case round == 2 && i%2 == 0:
						lamps[i] = trace.Lamp{}
					case i%3 == 0:
						lamps[i].Direction, lamps[i].InnerCone, lamps[i].OuterCone = random.Direction(), 0.5, 1.4
					case c.reach < 0:
						lamps[i].Range = float32(i%4*i%7) * 2
					}
					if round > 0 && c.reach > 0 {
						lamps[i].Position = lamps[i].Position.Mul(0.9)
					}
					require.NoError(t, scene.SetLamp(i, lamps[i]))
				}
				at, normal := mgl32.Vec3{0.3, 0.1, -2}, up.Add(random.Point(0.3)).Normalize()
				replies := rig.ask(tracerSamples(random, 8192, at, normal))
				var want mgl32.Vec3
				for _, lamp := range lamps {
					if lux := luxOfLamp(lamp, at, normal); lux.Len() > 0 && (lamp.NoShadow || !rig.shown.Blocked(at, lamp.Position.Sub(at), 1)) {
						want = want.Add(lux)
					}
				}
				mean, deviation := tracerMean(replies)
				assert.Less(t, mean.Sub(want).Len(), 0.03*want.Len(), "round %d: %v for %v", round, mean, want)
				assert.Less(t, deviation, 3.0, "round %d", round)
			}
		})
	}
}

func TestTracerEmitters(t *testing.T) {
	// The lux from one sample, its density, and the density that a ray finds at the same point.
	rig := newTracerRig(t, `
        let e = trace_emitter(random);
        let offset = e.position - position;
        let to_emitter = normalize(offset);
        let facing = -dot(e.normal, to_emitter);
        let lux = e.emission * saturate(dot(direction, to_emitter)) * saturate(select(facing, abs(facing), e.double_sided)) / dot(offset, offset);
        let hit = trace_nearest(e.position + e.normal * 1e-3, -e.normal, 1.1e-3);
        let surface = trace_surface(hit);
        return mat4x4f(vec4f(lux / max(e.density, 1e-30), 0.0), vec4f(e.emission, e.density), vec4f(surface.emission, surface.density), vec4f(hit.distance));`)
	random, up := tracetest.Seeded(3), mgl32.Vec3{0, 0, 1}

	t.Run("squares give their form factor, wherever they move", func(t *testing.T) {
		scene := trace.NewScene()
		rig.use(scene)
		// Both are 2 m square and 1 m up. The first faces down by a mirror, and the second is stretched from a smaller mesh.
		first := tracetest.Put(scene, tracetest.Square(), trace.Material{Emission: mgl32.Vec3{5, 0, 0}}, mgl32.Translate3D(0, 0, 1).Mul4(mgl32.Scale3D(1, 1, -1)))
		narrow := tracetest.Square()
		narrow.Positions = []mgl32.Vec3{{-0.1, -1, 7}, {0.1, -1, 7}, {0.1, 1, 7}, {-0.1, 1, 7}}
		second := tracetest.Put(scene, narrow, trace.Material{Color: mgl32.Vec4{0, 1, 0, 1}, Unlit: true, DoubleSided: true},
			mgl32.Translate3D(0, 0, -6).Mul4(mgl32.Scale3D(10, 1, 1)))
		form := float32(4 / math.Sqrt2 * math.Atan(1/math.Sqrt2))
		queries := tracerSamples(random, 16384, mgl32.Vec3{}, up)
		replies := rig.ask(queries)
		mean, _ := tracerMean(replies)
		assert.InEpsilonSlice(t, []float32{5 * form, form}, mean[:2], 0.02)
		assert.InEpsilon(t, 5.0/7/4, replies[0][1][3], 1e-4, "its share of the power, over its area")

		require.NoError(t, scene.Move(first, mgl32.Translate3D(0, 0, 2).Mul4(mgl32.Scale3D(1, 1, -1))))
		mean, _ = tracerMean(rig.ask(queries))
		assert.InDeltaSlice(t, []float32{5 * float32(4/math.Sqrt(5)*math.Atan(1/math.Sqrt(5))), form, 0}, mean[:], 0.02)

		require.NoError(t, scene.Remove(first))
		require.NoError(t, scene.Remove(second))
		assert.Zero(t, rig.ask(queries[:1])[0][1])
	})

	t.Run("a ray finds the emission and density of each sample", func(t *testing.T) {
		for seed := range uint64(3) {
			e := tracetest.NewEditor(seed)
			rig.use(e.Scene)
			for range 10 {
				e.Edit()
				e.Scene.Commit(true)
			}
			replies := rig.ask(tracerSamples(random, 1<<15, e.Centre, up))
			var solid, unlike int
			for _, r := range replies {
				if r[1].Vec3().Len() == 0 {
					continue
				}
				if solid++; r[1].Vec3().Sub(r[2].Vec3()).Len() > 0.01*r[1].Vec3().Len() || mgl32.Abs(r[1][3]/r[2][3]-1) > 0.01 {
					unlike++
				}
			}
			assert.Greater(t, solid, len(replies)/2)
			assert.Less(t, unlike, solid/100, "only where another triangle or texel is within a millimetre")
		}
	})
}

func TestTracerSizedLights(t *testing.T) {
	rig := newTracerRig(t, `
        let light = trace_sample_light(position, direction, vec4f(random.xy, random.z, fract(random.z * 4096.0)));
        let dark = light.casts && trace_blocked(trace_lift(position, direction), light.to_light, light.distance);
        return mat4x4f(vec4f(light.lux * f32(!dark), 0.0), vec4f(), vec4f(), vec4f());`)
	random, up, white := tracetest.Seeded(5), mgl32.Vec3{0, 0, 1}, mgl32.Vec3{1, 1, 1}
	// The lux from a ball of one candela, a metre away, whose middle is on the horizon.
	const sine = 0.5
	setting := (math.Asin(sine) - sine*math.Sqrt(1-sine*sine)) / (math.Pi * sine * sine)
	panel := trace.Lamp{Position: up, Intensity: white, Direction: up.Mul(-1), Side: mgl32.Vec3{0, 2, 0}, Height: 2}
	// It is as long as its distance.
	tube, tubeLux := trace.Lamp{Position: up.Mul(2), Intensity: white, Side: mgl32.Vec3{2}, Radius: 0.02}, (0.4+math.Atan(0.5))/4
	for _, c := range []struct {
		name  string
		lamp  trace.Lamp
		sun   trace.Sun
		shade bool // whether a roof covers all x above 0
		lux   float64
	}{
		{name: "a ball is as bright as a point", lamp: trace.Lamp{Position: up.Mul(2), Intensity: white, Radius: 1}, lux: 0.25},
		{name: "half a ball is hidden", lamp: trace.Lamp{Position: up.Mul(2), Intensity: white, Radius: 0.5}, shade: true, lux: 0.125},
		{name: "half a ball has set", lamp: trace.Lamp{Position: mgl32.Vec3{1, 0, 0}, Intensity: white, Radius: sine}, lux: setting},
		{name: "a panel gives its form factor", lamp: panel, lux: math.Atan(1/math.Sqrt2) / math.Sqrt2},
		{name: "a panel's back is dark", lamp: trace.Lamp{Position: up, Intensity: white, Direction: up, Side: mgl32.Vec3{2}, Height: 2},
			sun: trace.Sun{Direction: up.Mul(-1), Illuminance: white}, lux: 1},
		{name: "a tube", lamp: tube, lux: tubeLux},
		{name: "half a tube is hidden", lamp: tube, shade: true, lux: tubeLux / 2},
		{name: "half a sun is hidden", sun: trace.Sun{Direction: up.Mul(-1), Illuminance: white, Angle: 0.5}, shade: true, lux: 0.5},
		{name: "half a sun has set", sun: trace.Sun{Direction: mgl32.Vec3{1, 0, 0}, Illuminance: white, Angle: math.Pi / 3}, lux: setting},
		{name: "lights with no shadow", lamp: trace.Lamp{Position: mgl32.Vec3{0.001, 0, 2}, Intensity: white, NoShadow: true},
			sun: trace.Sun{Direction: up.Mul(-1), Illuminance: white, Angle: 0.5, NoShadow: true}, shade: true, lux: 1.25},
	} {
		t.Run(c.name, func(t *testing.T) {
			rig.use(trace.NewScene())
			require.NoError(t, rig.scene.SetLamp(0, c.lamp))
			require.NoError(t, rig.scene.SetSun(0, c.sun))
			if c.shade {
				tracetest.Put(rig.scene, tracetest.Square(), trace.Material{}, mgl32.Translate3D(1, 0, 1))
			}
			mean, _ := tracerMean(rig.ask(tracerSamples(random, 1<<15, mgl32.Vec3{}, up)))
			assert.InEpsilon(t, c.lux, mean[0], 0.025)
		})
	}
}

func TestTracerLightsARoomAlikeAtAnyScale(t *testing.T) {
	// A ray from far away meets a floor, on which a low table hides the lamp from half of the points.
	rig := newTracerRig(t, `
        let hit = trace_nearest(position, direction, most);
        let at = position + direction * hit.distance;
        return mat4x4f(vec4f(trace_direct(at, hit.normal, random.xy), 0.0), vec4f(), vec4f(), vec4f());`)
	random, turn := tracetest.Seeded(7), mgl32.HomogRotate3D(0.7, mgl32.Vec3{1, 2, 3}.Normalize())
	for _, unit := range []float32{1e-4, 1e-3, 1, 1e3, 1e5} {
		world := mgl32.Scale3D(unit, unit, unit).Mul4(mgl32.Translate3D(20, 0, 0)).Mul4(turn)
		rig.use(trace.NewScene())
		tracetest.Put(rig.scene, tracetest.Square(), trace.Material{}, world.Mul4(mgl32.Scale3D(5, 5, 1)))
		tracetest.Put(rig.scene, tracetest.Square(), trace.Material{}, world.Mul4(mgl32.Translate3D(1, 0, 0.02)))
		lamp := trace.Lamp{Position: world.Mul4x1(mgl32.Vec4{0, 0, 2, 1}).Vec3(), Intensity: mgl32.Vec3{unit * unit}}
		require.NoError(t, rig.scene.SetLamp(0, lamp))
		queries, want := make([]tracerQuery, 256), make([]float32, 256)
		for i := range queries {
			to := mgl32.Vec3{float32(1-i%2*2) * (0.1 + 0.8*random.Float32()), random.Float32() - 0.5, 0}
			from := to.Add(mgl32.Vec3{-0.1, 0, 0.015})
			if to[0] < 0 {
				from, want[i] = to.Add(mgl32.Vec3{-9, 3, 9}), 2/float32(math.Pow(float64(to.Dot(to)+4), 1.5))
			}
			queries[i] = tracerQuery{Position: world.Mul4x1(from.Vec4(1)).Vec3().Vec4(1e9), Direction: turn.Mul4x1(to.Sub(from).Normalize().Vec4(0))}
		}
		for i, reply := range rig.ask(queries) {
			require.InDelta(t, want[i], reply[0][0], 0.003, "unit %g, ray %d", unit, i)
		}
	}
}
