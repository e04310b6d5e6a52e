package shgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

func TestRaysPassThroughGlassAndTakeItsTint(t *testing.T) {
	rig := newTracerRig(t, `
        let distances = vec4f(trace_nearest(position, direction, most).distance, trace_first(position, direction, most).distance, 0.0, 0.0);
        return mat4x4f(distances, vec4f(trace_visibility(position, direction, most), 0.0), vec4f(), vec4f());`)
	add := func(m trace.Material, at mgl32.Mat4, moving bool) trace.InstanceID {
		return tracetest.Must(rig.scene.Add(trace.Instance{
			Mesh: tracetest.Must(rig.scene.AddMesh(tracetest.Square())), Material: tracetest.Must(rig.scene.AddMaterial(m)), Transform: at, Moving: moving,
		}))
	}
	sheet := trace.Material{Color: mgl32.Vec4{1, 0.5, 0.25, 1}, Glass: trace.Glass{Transmission: 1}}
	solid := trace.Material{Color: mgl32.Vec4{1, 1, 1, 1}, Glass: trace.Glass{Transmission: 1, Solid: true, Absorption: mgl32.Vec3{math.Ln2, 0, 0}}}
	pane := add(sheet, mgl32.Translate3D(0, 0, -1), true)
	add(solid, mgl32.Translate3D(0, 0, -2), false)
	add(solid, mgl32.Translate3D(0, 0, -4).Mul4(mgl32.HomogRotate3DY(math.Pi)), false)
	add(trace.Material{}, mgl32.Translate3D(0, 0, -6), false)
	rig.prepare(make([]tracerQuery, 1))
	rig.compile()
	ask := func(from, most float32) tracerReply {
		return rig.ask([]tracerQuery{{Position: mgl32.Vec4{0.1, 0.2, from, most}, Direction: mgl32.Vec4{2: -1}}})[0]
	}
	for _, c := range []struct {
		from, most float32
		want       []float32
	}{{0, 5, []float32{0.25, 0.5, 0.25}}, {0, 3, []float32{0.5, 0.5, 0.25}}, {-3, 2, []float32{0.5, 1, 1}}, {0, 9, []float32{0, 0, 0}}} {
		got := ask(c.from, c.most)
		assert.InDeltaSlice(t, c.want, got[1][:3], 1e-3, c)
	}
	distances := ask(0, 9)[0]
	assert.InDeltaSlice(t, []float32{6, 1}, distances[:2], 1e-4)
	hit, _ := rig.scene.Snapshot().Cast(mgl32.Vec3{0.1, 0.2, 0}, mgl32.Vec3{0, 0, -1}, 9)
	assert.InDelta(t, 6, hit.Distance, 1e-4)

	assert.NoError(t, rig.scene.Move(pane, mgl32.Translate3D(5, 0, -1)))
	tint := ask(0, 5)[1]
	assert.InDeltaSlice(t, []float32{0.25, 1, 1}, tint[:3], 1e-3, "once the pane has moved away")
}
