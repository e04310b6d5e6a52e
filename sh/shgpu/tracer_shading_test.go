package shgpu

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

const tracerShadingKernel = `
    let hit = trace_nearest(position, direction, most);
    let s = trace_shading(hit);
    return mat4x4f(
        vec4f(s.normal, hit.distance), vec4f(s.color, f32(hit.moving)), vec4f(s.roughness, s.metallic, s.reflectance, s.specular), vec4f(hit.normal, 0.0),
    );`

func TestTracerShading(t *testing.T) {
	rig, random := newTracerRig(t, tracerShadingKernel), tracetest.Seeded(4)
	down := func(x, y float32) tracerQuery {
		return tracerQuery{Position: mgl32.Vec4{x, y, 1, 9}, Direction: mgl32.Vec4{2: -1}}
	}

	t.Run("a coarse ball has an ellipsoid's normals, from both sides", func(t *testing.T) {
		ball := tracetest.Ball(12)
		ball.Normals = ball.Positions
		for round := range 4 {
			scene := trace.NewScene()
			transform := mgl32.HomogRotate3D(1, random.Direction()).Mul4(mgl32.Scale3D(1, 1.3, 0.8-1.6*float32(round%2)))
			rig.use(scene)
			tracetest.Must(scene.Add(trace.Instance{
				Mesh: tracetest.Must(scene.AddMesh(ball)), Material: tracetest.Must(scene.AddMaterial(trace.Material{})), Transform: transform, Moving: round >= 2,
			}))
			queries := make([]tracerQuery, 256)
			for i := range queries {
				way := random.Direction()
				queries[i] = tracerQuery{Position: way.Mul(-3 * float32(i%2)).Vec4(9), Direction: way.Vec4(0)}
			}
			var smooth, flat float32
			for i, reply := range rig.ask(queries) {
				inverse := transform.Mat3().Inv()
				at := queries[i].Position.Add(queries[i].Direction.Mul(reply[0][3])).Vec3()
				want := inverse.Transpose().Mul3(inverse).Mul3x1(at).Normalize().Mul(float32(i%2*2 - 1))
				smooth, flat = max(smooth, reply[0].Vec3().Sub(want).Len()), max(flat, reply[3].Vec3().Sub(want).Len())
			}
			assert.Less(t, smooth, flat/8, "round %d", round)
		}
	})

	t.Run("maps are sharp and filtered", func(t *testing.T) {
		stripes, gloss := image.NewNRGBA(image.Rect(0, 0, 512, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))
		for x := 0; x < 512; x += 2 {
			stripes.SetNRGBA(x, 0, color.NRGBA{R: 255, A: 255})
		}
		gloss.SetNRGBA(0, 0, color.NRGBA{G: 128, B: 51})
		square := tracetest.Square()
		square.UVs[0], square.Colors = nil, nil
		for _, p := range square.Positions {
			square.UVs[0] = append(square.UVs[0], p.Vec2())
		}
		rig.use(trace.NewScene())
		tracetest.Put(rig.scene, square, trace.Material{Color: mgl32.Vec4{0.8, 1, 1, 1}, ColorMap: trace.Map{Image: stripes}, Gloss: trace.Gloss{
			Roughness: 0.5, Metallic: 1, Map: trace.Map{Image: gloss}, Specular: 0.5, Reflectance: 0.02, Sharp: true,
		}}, mgl32.Ident4())
		replies := rig.ask([]tracerQuery{down(10.5/512, 0.3), down(10.75/512, 0.3), down(11.5/512, 0.3), down(0, 0.3)})
		for i, red := range []float32{0.8, 0.6, 0, 0.4} {
			assert.InDeltaSlice(t, []float32{red, 0, 0}, replies[i][1][:3], 0.005)
			assert.InDeltaSlice(t, []float32{0.25, 0.2, 0.02, 0.5}, replies[i][2][:], 0.005)
		}
	})

	t.Run("a thing is moving until a commit leaves it alone", func(t *testing.T) {
		rig.use(trace.NewScene())
		door := tracetest.Put(rig.scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
		moving := func() bool { return rig.ask([]tracerQuery{down(0, 0.3)})[0][1][3] != 0 }
		assert.False(t, moving())
		require.NoError(t, rig.scene.Move(door, mgl32.Translate3D(0.1, 0, 0)))
		assert.True(t, moving())
		assert.False(t, moving())
	})
}
