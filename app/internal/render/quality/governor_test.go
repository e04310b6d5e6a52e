package quality

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/internal/render/command"
)

const period = time.Second / 60

// machine simulates a GPU, whose time is partly fixed and partly by the pixel, and a display that waits for whole periods.
type machine struct {
	Governor
	gpuMs, fixedShare, cpuMs float64 // at the highest level
	untimed, loading         bool

	random   *rand.Rand
	inFlight []time.Duration
	now      time.Duration
	changes  []time.Duration
}

func newMachine(gpuMs, fixedShare float64) *machine {
	return &machine{Governor: NewGovernor(command.QualityHighest), gpuMs: gpuMs, fixedShare: fixedShare, random: rand.New(rand.NewPCG(1, 2))}
}

func (m *machine) cost(level command.Quality) time.Duration {
	scale := float64(Of(level).Scale)
	return times(time.Millisecond, m.gpuMs*(m.fixedShare+(1-m.fixedShare)*scale*scale))
}

func (m *machine) run(length time.Duration) {
	for end := m.now + length; m.now < end; {
		before := m.Level()
		m.inFlight = append(m.inFlight, times(m.cost(before), 0.95+0.1*m.random.Float64()))
		gpu := m.inFlight[max(len(m.inFlight)-lagFrames, 0)]
		periods := math.Ceil(float64(max(gpu, times(time.Millisecond, m.cpuMs))) / float64(period))
		f := Frame{Period: period, Interval: times(period, periods), GPU: gpu, Loading: m.loading}
		if m.untimed {
			f.GPU = 0
		}
		m.now += f.Interval
		if m.Observe(f); m.Level() != before {
			m.changes = append(m.changes, m.now)
		}
	}
}

func TestASlowGPUSettlesWithinTwoSecondsAndStays(t *testing.T) {
	for _, fixed := range []float64{0, 0.2, 0.5} {
		for ms := 18.0; ms < 200; ms *= 1.07 {
			m, name := newMachine(ms, fixed), fmt.Sprintf("%.1f ms, %v of it fixed", ms, fixed)
			m.run(2 * time.Second)
			level, changes := m.Level(), len(m.changes)
			assert.True(t, level == command.QualityLowest || m.cost(level) < period, "%s: %v is too slow", name, level)
			assert.Greater(t, m.cost(level+1), times(period, 0.9), "%s: %v is needlessly low", name, level)
			m.run(10 * time.Minute)
			assert.Len(t, m.changes, changes, name)
		}
	}
}

func TestWithNoTimestampsItSettlesAndTriesAgainEverMoreRarely(t *testing.T) {
	for ms := 18.0; ms < 38; ms *= 1.07 {
		m := newMachine(ms, 0.2)
		m.untimed = true
		m.run(2 * time.Second)
		level, changes := m.Level(), len(m.changes)
		assert.Less(t, m.cost(level), period, ms)
		m.run(25 * time.Second)
		assert.Len(t, m.changes, changes, ms)
		m.run(10 * time.Minute)
		assert.LessOrEqual(t, len(m.changes), changes+2*4, ms)
		assert.Equal(t, level, m.Level(), ms)
	}
}

func TestALighterSceneGetsItsQualityBack(t *testing.T) {
	m := newMachine(60, 0.2)
	m.run(5 * time.Second)
	assert.Equal(t, command.QualityLowest, m.Level())
	m.gpuMs = 9
	m.run(10 * time.Second)
	assert.Equal(t, command.QualityHighest, m.Level())
}

func TestASlowCPUCostsNoQuality(t *testing.T) {
	for _, untimed := range []bool{false, true} {
		m := newMachine(5, 0.2)
		m.cpuMs, m.untimed = 25, untimed
		m.run(2 * time.Second)
		changes := len(m.changes)
		m.run(time.Minute)
		assert.Equal(t, command.QualityHighest, m.Level())
		assert.Len(t, m.changes, changes)
	}
}

func TestHitchesAndLoadingChangeNothing(t *testing.T) {
	m := newMachine(10, 0.2)
	m.untimed = true
	for range 20 {
		m.run(time.Second)
		m.Observe(Frame{Period: period, Interval: time.Second})
	}
	m.cpuMs, m.loading = 80, true
	m.run(10 * time.Second)
	assert.Empty(t, m.changes)
	assert.Equal(t, command.QualityHighest, m.Level())
}
