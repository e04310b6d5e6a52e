package trace_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

var scenes = []struct {
	name string
	make func() *trace.Scene
}{{"250k triangles", tracetest.Hall}, {"1M instances", func() *trace.Scene { return tracetest.Field(1000) }}}

func BenchmarkBuild(b *testing.B) {
	for _, s := range scenes {
		b.Run(s.name, func(b *testing.B) {
			var size int
			for b.Loop() {
				size = tracetest.Committed(s.make()).Size()
			}
			b.ReportMetric(float64(size)/(1<<20), "MiB")
		})
	}
}

// benchEdit times an edit, its commit, and finding what to upload.
func benchEdit(b *testing.B, scene *trace.Scene, edit func()) {
	last, bytes := tracetest.Committed(scene), 0
	for b.Loop() {
		edit()
		now := tracetest.Committed(scene)
		for _, data := range now.Writes(last) {
			bytes += len(data)
		}
		last = now
	}
	b.ReportMetric(float64(bytes)/float64(b.N), "uploaded-B/op")
}

func BenchmarkEdit(b *testing.B) {
	for _, s := range scenes {
		scene, random := s.make(), tracetest.Seeded(1)
		door := tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
		b.Run(s.name+"/move", func(b *testing.B) {
			benchEdit(b, scene, func() { _ = scene.Move(door, random.Transform(mgl32.Vec3{})) })
		})
		b.Run(s.name+"/replace one of 200", func(b *testing.B) {
			crate := trace.Instance{Mesh: tracetest.Must(scene.AddMesh(tracetest.Ball(2))), Material: tracetest.Must(scene.AddMaterial(trace.Material{}))}
			var crates []trace.InstanceID
			benchEdit(b, scene, func() {
				crate.Transform = random.Transform(mgl32.Vec3{})
				if crates = append(crates, tracetest.Must(scene.Add(crate))); len(crates) > 200 {
					_, crates = scene.Remove(crates[0]), crates[1:]
				}
			})
		})
	}
}

func BenchmarkLamps(b *testing.B) {
	scene, random, lamps := trace.NewScene(), tracetest.Seeded(1), make([]trace.Lamp, 64000)
	nudge := func(lamps []trace.Lamp) {
		for i, lamp := range lamps {
			lamp.Position = lamp.Position.Add(random.Point(0.1))
			_ = scene.SetLamp(i, lamp)
		}
	}
	for i := range lamps {
		lamps[i] = trace.Lamp{Position: random.Point(40), Intensity: random.Color(), Range: 5}
	}
	nudge(lamps)
	b.Run("move one of 64k", func(b *testing.B) { benchEdit(b, scene, func() { nudge(lamps[:1]) }) })
	b.Run("move all", func(b *testing.B) { benchEdit(b, scene, func() { nudge(lamps) }) })
}

func BenchmarkCast(b *testing.B) {
	s, random := tracetest.Committed(tracetest.Hall()), tracetest.Seeded(1)
	for b.Loop() {
		s.Cast(random.Point(15).Vec2().Vec3(3), random.Direction(), inf)
	}
}
