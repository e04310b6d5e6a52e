package shgpu

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

// BenchmarkTracer times 524,288 probe rays, 128 from each point, and shades each hit with a shadow ray.
func BenchmarkTracer(b *testing.B) {
	for _, c := range []struct {
		name  string
		scene func() *trace.Scene
		lamps int
	}{
		{"250k triangles", tracetest.Hall, 0},
		{"250k triangles, 64k lamps", tracetest.Hall, 64000},
		{"1M instances", func() *trace.Scene { return tracetest.Field(1000) }, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			rig := newTracerRig(b, `
                let hit = trace_nearest(position, direction, most);
                var light = vec3f();
                if hit.distance < TRACE_MISS {
                    light = trace_surface(hit).albedo * trace_direct(position + direction * hit.distance, hit.normal, random.xy);
                }
                return mat4x4f(vec4f(light, 0.0), vec4f(), vec4f(), vec4f());`)
			rig.use(c.scene())
			random, queries := tracetest.Seeded(1), make([]tracerQuery, 1<<19)
			for i := range c.lamps {
				_ = rig.scene.SetLamp(i, trace.Lamp{Position: random.Point(20), Intensity: random.Color(), Range: 3})
			}
			for i := range queries {
				queries[i] = tracerQuery{Position: queries[i&^127].Position, Direction: random.Direction().Vec4(0), Random: random.Color().Vec4(0)}
				if i%128 == 0 {
					queries[i].Position = random.Point(18).Vec2().Vec4(6*random.Float32(), 1e9)
				}
			}
			record, _ := rig.prepare(queries)
			gputest.Bench(b, record)
		})
	}
}
