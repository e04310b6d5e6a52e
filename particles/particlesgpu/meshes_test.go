package particlesgpu

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/particles"
)

func TestOnlyAParticlesOwnTransformOutlastsClearNewborn(t *testing.T) {
	type instance struct {
		Rows [3]mgl32.Vec4
		Rest [4]uint32
	}
	// The emitter is full, so a slot passes straight from one living particle to the next.
	s := newSimStage(t, particles.Emitter{Mesh: "rock", Rate: 200, Lifetime: exactly(0.5), Speed: exactly(3)})
	scope, d := gputest.Scope(t), newSimDice(1)
	const hostSlots, usage = 300, wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst
	instances, copied := scope.Buffer("instances", 64*hostSlots, usage), scope.Buffer("copied", 64*hostSlots, usage)
	var slots []uint32
	last, lastSeen := make([]instance, hostSlots), s.slots()
	seconds, survivors, reborn := 0.0, 0, 0
	for frame := range 60 {
		step := []float64{0, 0.004, 0.017, 0.1}[d.IntN(4)]
		if frame == 45 {
			step = -0.3 // the effect is played again
		}
		seconds += step
		require.NoError(t, s.pool.Update([]particles.Effect{effectAt(seconds)}))
		live, reslotted := s.pool.Live()[0], frame%20 == 0
		if reslotted {
			slots = slots[:0]
			for _, slot := range d.Perm(hostSlots)[:live.Count] {
				slots = append(slots, uint32(slot))
			}
		}
		if frame%5 == 0 {
			require.NoError(t, s.simulator.SetMeshSlots(live, slots, uint32(1+frame)))
		}
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			require.NoError(t, s.simulator.Simulate(encoder, nil, nil))
			require.NoError(t, s.simulator.ClearNewborn(encoder, nil, instances))
			require.NoError(t, encoder.TryCopyBufferToBuffer(instances, 0, copied, 0, 64*hostSlots))
			return s.simulator.WriteMeshes(encoder, nil, instances)
		})
		previous, now, seen := gputest.ReadBuffer[instance](t, copied), gputest.ReadBuffer[instance](t, instances), s.slots()
		changed := slices.Collect(s.simulator.ChangedMeshSlots())
		for i, slot := range slots {
			was, is := lastSeen[live.First+i], seen[live.First+i]
			switch {
			case is.Alive == 0:
			case was.Alive == 1 && !reslotted && step >= 0 && mgl32.Abs(is.Age-was.Age-float32(step)) < 1e-4:
				require.Equal(t, last[slot], previous[slot], "frame %d", frame)
				if now[slot].Rows != last[slot].Rows {
					require.Equal(t, [][]uint32{slots}, changed)
				}
				survivors++
			default:
				require.Zero(t, previous[slot].Rows, "frame %d", frame)
				require.NotZero(t, now[slot].Rows)
				if was.Alive == 1 && !reslotted && step > 0 {
					reborn++
				}
			}
		}
		if step == 0 && frame > 0 {
			require.Empty(t, changed)
		}
		last, lastSeen = now, seen
	}
	require.Greater(t, survivors, 1000)
	require.Greater(t, reborn, 100)
}
