package calibrate

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestBothRasterisersAreTimedOnTheSamePicture(t *testing.T) {
	const side, cells = 32, 32 / cellSide
	r := newRace(gputest.Scope(t), side)
	hardware, compute, err := r.run()
	require.NoError(t, err)
	assert.Less(t, max(hardware, compute), time.Minute)
	drawn, computed := gputest.ReadTexture[[2]uint32](t, r.drawn.Texture, 0), gputest.ReadBuffer[uint32](t, r.computed)
	for i := range drawn {
		x, y := i%side, i/side
		want := uint32(2*(((layers-1)*cells+y/cellSide)*cells+x/cellSide) + (x%cellSide+y%cellSide)/cellSide)
		require.Equal(t, [2]uint32{want, want}, [2]uint32{drawn[i][0], computed[i]}, "pixel %d, %d", x, y)
	}
}

// BenchmarkRace shows what [WeakRaster] goes by.
func BenchmarkRace(b *testing.B) {
	r := newRace(gputest.Scope(b), pictureSide)
	for b.Loop() {
		hardware, compute, err := r.run()
		require.NoError(b, err)
		b.ReportMetric(hardware.Seconds()*1000, "hardware-ms")
		b.ReportMetric(compute.Seconds()*1000, "compute-ms")
	}
}
