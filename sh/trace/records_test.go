package trace

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestRecordsHaveTheShadersLayout(t *testing.T) {
	source := Shader(wgsl.Slot{})
	wgsltest.SameLayout[header](t, source, "TraceHeader")
	wgsltest.SameLayout[triangleRecord](t, source, "TraceTriangle")
	wgsltest.SameLayout[normalsRecord](t, source, "TraceNormals")
	wgsltest.SameLayout[glossRecord](t, source, "TraceGloss")
	wgsltest.SameLayout[clearRecord](t, source, "TraceClear")
	wgsltest.SameLayout[instanceRecord](t, source, "TraceInstance")
	wgsltest.SameLayout[mapRecord](t, source, "TraceMap")
	wgsltest.SameLayout[materialRecord](t, source, "TraceMaterial")
	wgsltest.SameLayout[emitterRecord](t, source, "TraceSource")
	wgsltest.SameLayout[poseRecord](t, source, "TracePose")
	wgsltest.SameLayout[choiceRecord](t, source, "TraceChoice")
	wgsltest.SameLayout[lightRecord](t, source, "TraceLight")
	wgsltest.SameLayout[groupRecord](t, source, "TraceGroup")
}

func TestHeapNeverLendsACellTwice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var h heap
	var spans [20]span
	for range 2000 {
		i := random.IntN(len(spans))
		cells := make([]cell, random.IntN(400))
		for k := range cells {
			cells[k][0] = uint32(i)
		}
		store(&h, &spans[i], cells...)
		for owner, s := range spans {
			if s.length > 0 {
				require.Equal(t, [2]uint32{uint32(owner), uint32(owner)}, [2]uint32{h.At(int(s.at))[0], h.At(int(s.at + s.length - 1))[0]})
			}
		}
	}
	for i := range spans {
		h.free(&spans[i])
	}
	assert.Zero(t, h.spans.End())
}

func TestShrinkKeepsLightAndIgnoresWhatIsCutAway(t *testing.T) {
	whole := image.NewNRGBA(image.Rect(0, 0, 600, 3))
	stripes := whole.SubImage(image.Rect(10, 1, 522, 2)).(*image.NRGBA)
	for x := 10; x < 522; x += 2 {
		stripes.SetNRGBA(x, 1, color.NRGBA{R: 255, A: 255})
	}
	for mask, want := range map[bool][]float32{false: {0.5, 0, 0, 0.5}, true: {1, 0, 0, 0.5}} {
		cells, size := pictureKey{image: stripes, side: mapSide, mask: mask}.shrink()
		assert.Equal(t, 1, size.Y)
		got := unpackColor(cells[len(cells)-1][3])
		assert.InDeltaSlice(t, want, got[:], 0.005)
	}
}
