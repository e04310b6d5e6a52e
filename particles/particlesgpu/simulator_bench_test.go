package particlesgpu

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/particles"
)

func fountain(rate float32) particles.Emitter {
	return particles.Emitter{
		Rate: rate, Lifetime: exactly(2), Shape: particles.Shape{Kind: particles.Cone, Radius: 1, Spread: 0.5},
		Speed: particles.Range{Min: 2, Max: 8}, Gravity: mgl32.Vec3{0, -9.8, 0}, Drag: 0.2,
	}
}

func benchSimulator(b *testing.B, e particles.Emitter) (*particles.Pool, *Simulator) {
	pool, err := particles.NewPool(particles.Config{Slots: 4 << 20})
	require.NoError(b, err)
	require.NoError(b, pool.SetSystem(&particles.System{GUID: stageGUID, Emitters: []particles.Emitter{e}}))
	simulator, err := New(gputest.Device(b), pool)
	require.NoError(b, err)
	b.Cleanup(simulator.Release)
	return pool, simulator
}

// BenchmarkSimulate moves 4,000,000 live particles at 60 frames a second.
func BenchmarkSimulate(b *testing.B) {
	for _, name := range []string{"ballistic", "turbulence", "colliders", "both"} {
		b.Run(name, func(b *testing.B) {
			e := fountain(2e6)
			if name == "turbulence" || name == "both" {
				e.Turbulence = particles.Turbulence{Strength: 5, Speed: 1}
			}
			e.Collision = particles.Collision{Colliders: name == "colliders" || name == "both", Bounce: 0.5, Radius: 0.5}
			pool, simulator := benchSimulator(b, e)
			require.NoError(b, pool.SetColliders(newSimDice(0).colliders()))
			now := 2.0
			frame := func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				simulator.Submitted()
				now += 1.0 / 60
				require.NoError(b, pool.Update([]particles.Effect{effectAt(now)}))
				return simulator.Simulate(encoder, timer, nil)
			}
			gputest.Run(b, func(encoder *wgpu.CommandEncoder) error { return frame(encoder, nil) })
			gputest.Bench(b, frame)
			b.ReportMetric(float64(simulator.Alive()), "alive")
		})
	}
}

// BenchmarkThousandEmitters reports the render thread's time for 1,000 effects that all move, turn and
// bear in every frame: cpu-ms is Update and Simulate, and submit-ms the making and submitting of the encoder.
func BenchmarkThousandEmitters(b *testing.B) {
	pool, simulator := benchSimulator(b, fountain(100))
	device, effects := gputest.Device(b), make([]particles.Effect, 1000)
	var frames int
	var own, all time.Duration
	frame := func() {
		frames++
		for i := range effects {
			now := 2 + float64(frames)/60 + float64(i)/977
			effects[i] = effectAt(now)
			effects[i].ID, effects[i].Offset = uint64(i), mgl32.Vec3{float32(i), 0, float32(now)}
			effects[i].Rotation = mgl32.QuatRotate(float32(now), mgl32.Vec3{1, 0, 0})
		}
		start := time.Now()
		err := gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
			defer func(start time.Time) { own += time.Since(start) }(time.Now())
			if err := pool.Update(effects); err != nil {
				return err
			}
			return simulator.Simulate(encoder, nil, nil)
		})
		simulator.Submitted()
		all += time.Since(start)
		require.NoError(b, err)
		device.Poll(true, nil)
	}
	frame()
	own, all = 0, 0
	uploaded := simulator.BytesUploaded()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	n := float64(b.N)
	b.ReportMetric(own.Seconds()*1000/n, "cpu-ms")
	b.ReportMetric((all-own).Seconds()*1000/n, "submit-ms")
	b.ReportMetric(float64(simulator.BytesUploaded()-uploaded)/1024/n, "KiB/frame")
}
