package gather

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/sh/trace"
)

// sunlitPanel adds a small one that faces down, and gets a radiance of 100 from a sun below it. It returns the light on a floor.
func sunlitPanel(t *testing.T, h *host) func(point mgl32.Vec3) float32 {
	const half = 0.6
	centre := mgl32.Vec3{4, 4, 0}
	h.square(paint(0.5, 0), centre, up.Mul(-1), half)
	require.NoError(t, h.scene.SetSun(0, trace.Sun{Direction: mgl32.Vec3{-1, 1, 0}.Normalize(), Illuminance: grey(200 * math.Pi * math.Sqrt2)}))
	return func(point mgl32.Vec3) float32 { return 100 * irradianceVector(point, centre, half).Dot(up) }
}

// rmsError is relative.
func rmsError(count int, pair func(i int) (got, want float32)) float64 {
	var sum float64
	for i := range count {
		got, want := pair(i)
		sum += math.Pow(float64(got/want-1), 2)
	}
	return math.Sqrt(sum / float64(count))
}

// About one ray in 200 meets the panel by chance. With no guiding and a narrow blur, the error is 0.43.
func TestASmallPatchOfSunLightsAFloorWithoutBlotches(t *testing.T) {
	h := newHost(t, image.Pt(192, 160))
	h.square(paint(0, 0), mgl32.Vec3{}, up, 3)
	light := sunlitPanel(t, h)
	h.look(mgl32.Vec3{0, 1, 0.1}, mgl32.Vec3{})
	h.frame.Rays = 96 * 80
	lights := h.play(12)
	assert.Less(t, rmsError(len(lights), func(i int) (float32, float32) { return lights[i].Diffuse[1], light(h.points[i]) }), 0.18)
}

// underMirror looks up at one, which shows a floor of albedo 0.5. It returns the point of the floor in a pixel.
func underMirror(h *host) func(pixel int) mgl32.Vec3 {
	h.square(paint(0.5, 0), mgl32.Vec3{}, up, 3)
	h.square(paint(0, 0), mgl32.Vec3{0, 0.5, 0}, up.Mul(-1), 0.1)
	eye := mgl32.Vec3{0, 0.4, 0.001}
	h.look(eye, mgl32.Vec3{0, 0.5, 0})
	h.roughness, h.frame.Matte = 0, false
	return func(pixel int) mgl32.Vec3 {
		way := h.points[pixel].Sub(eye)
		return mgl32.Vec3{eye[0] + 6*way[0], 0, eye[2] + 6*way[2]}
	}
}

// With no guiding and no wide patches, the error is 0.67.
func TestAMirrorShowsBouncedLightWithoutGrain(t *testing.T) {
	h := newHost(t, image.Pt(128, 96))
	light, seen := sunlitPanel(t, h), underMirror(h)
	h.frame.Rays = 64 * 48
	lights := h.play(12)
	assert.Less(t, rmsError(len(lights), func(i int) (float32, float32) { return lights[i].Specular[1], 0.5 * light(seen(i)) }), 0.28)
}

func TestAMirrorShowsALampsLightWithoutGrainThoughASunIsShutOut(t *testing.T) {
	h := newHost(t, small)
	seen, lamp := underMirror(h), mgl32.Vec3{2, 2, 0}
	h.square(paint(0, 0), mgl32.Vec3{0, 3, 0}, up.Mul(-1), 50)
	require.NoError(t, h.scene.SetSun(0, trace.Sun{Direction: up.Mul(-1), Illuminance: grey(1000)}))
	require.NoError(t, h.scene.SetLamp(0, trace.Lamp{Position: lamp, Intensity: grey(1)}))
	for i, l := range h.play(1) {
		way := lamp.Sub(seen(i))
		require.InEpsilon(t, 0.5/math.Pi*way[1]/(way.Len()*way.LenSqr()), l.Specular[1], 0.02, "pixel %d", i)
	}
}

// The blur's reach goes by the picture's height. Where it ignores the curve, the grain is 0.23 to 0.29.
func TestARoughMetalBallHasLittleGrain(t *testing.T) {
	const width, height = 32, 800
	for _, roughness := range []float32{0.2, 0.3, 0.45} {
		h := newHost(t, image.Pt(width, height))
		h.setSky(1)
		h.square(paint(0, 0), mgl32.Vec3{}, up, 0.5)
		h.square(paint(0, 20), mgl32.Vec3{5, 50, 0}, up.Mul(-1), 8)
		h.look(mgl32.Vec3{0, 30, 0.1}, mgl32.Vec3{})
		h.frame.Camera.ClipFromView = camera.Perspective(0.5, float32(width)/height, 1, 100, camera.Reversed)
		h.roughness, h.curvature, h.frame.Matte, h.frame.Rays = roughness, 1, false, width*height/4
		lights := h.play(20)
		grain := rmsError((width-2)*width, func(i int) (float32, float32) {
			at := lights[(height/2-width/2+i/(width-2))*width+1+i%(width-2)-width:]
			return at[width].Specular[1], (at[0].Specular[1] + at[width-1].Specular[1] + at[width+1].Specular[1] + at[2*width].Specular[1]) / 4
		})
		assert.Less(t, grain, 0.12, "roughness %v", roughness)
	}
}
