package post

import (
	"math"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/gpu/gputest"
)

func (r *rig) meanOf(samples ...scene) []float16.Float16 {
	for i, s := range samples {
		r.upload(s)
		gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error { return r.Accumulate(encoder, nil, i) })
	}
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error { return r.Resolve(encoder, nil) })
	return gputest.ReadTexture[float16.Float16](r.t, r.hdr.Texture, 0)
}

func TestAccumulationGivesTheMean(t *testing.T) {
	r := newRig(t, 19, 9)
	for _, count := range []int{300, 1, 2, 3} {
		samples := make([]scene, count)
		for i := range samples {
			samples[i] = noise(uint64(1000*count + i))
		}
		for i, got := range r.meanOf(samples...) {
			var want float64
			for _, s := range samples {
				want += s(i/4%r.width, i/4/r.width)[i%4] / float64(count)
			}
			require.InEpsilon(t, want, got.Float32(), 0x1p-10, "value %d of %d samples", i, count)
		}
	}
}

func TestABadSampleSpoilsOnlyItself(t *testing.T) {
	mean := newRig(t, 1, 1).meanOf(flat(texel{math.NaN(), math.Inf(1), -6, 0}), flat(texel{2, 0, 2, 1}))
	for i, want := range []float32{1, 65504 / 2, -2, 0.5} {
		assert.Equal(t, want, mean[i].Float32())
	}
}
