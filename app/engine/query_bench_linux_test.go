package engine

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/gltf"
)

var levelFile = flag.String("level", "", "a glTF file for BenchmarkQueries, in place of a hall of rings")

func benchLevel(b *testing.B, r dice) *asset.Model {
	if *levelFile != "" {
		level, err := gltf.Load(os.DirFS(filepath.Dir(*levelFile)), filepath.Base(*levelFile), func(string) {})
		require.NoError(b, err)
		return level
	}
	level := &asset.Model{}
	for range 100 {
		level.Nodes = append(level.Nodes, asset.Node{Parent: asset.NoParent, Transform: r.transform(3), Parts: []asset.Part{{Mesh: asset.Torus(64, 0.25), Material: grey}}})
	}
	return level
}

// Queries start anywhere in the middle of the level, and go any way.
func BenchmarkQueries(b *testing.B) {
	r := dice{rand.New(rand.NewPCG(1, 0))}
	level := benchLevel(b, r)
	box, rays := level.Bounds(asset.Pose{}), make([]Ray, 1<<14)
	for i := range rays {
		share, size := r.vector(0.4), box.Size()
		rays[i] = Ray{Origin: box.Centre().Add(mgl32.Vec3{share[0] * size[0], share[1] * size[1], share[2] * size[2]}), Direction: r.vector(1)}
	}
	placed := func(b *testing.B) func(func(*Tick)) {
		e := quiet(60)
		e.Place(Still{Model: e.Add(level)})
		return ticker(b, e)
	}
	var hits []Hit
	for _, kind := range []struct {
		name string
		ask  func(*Tick, Ray)
	}{
		{"ray", func(t *Tick, ray Ray) { t.Raycast(ray) }},
		{"sweep", func(t *Tick, ray Ray) { ray.Distance = 1; t.SphereCast(ray, 0.3) }},
		{"overlap", func(t *Tick, ray Ray) { hits = t.Overlap(Sphere{Centre: ray.Origin, Radius: 0.5}, hits[:0]) }},
	} {
		b.Run(kind.name, func(b *testing.B) {
			placed(b)(func(t *Tick) {
				i := 0
				measure(b, func() { i++; kind.ask(t, rays[i%len(rays)]) })
			})
		})
	}
}

// A tick moves 20 draws, and casts a ray from each.
func BenchmarkQueriesAmongStills(b *testing.B) {
	e, r := quiet(60), dice{rand.New(rand.NewPCG(1, 0))}
	tick, stone := ticker(b, e), e.Add(asset.NewModel(asset.Cube(), grey))
	for i := range 200_000 {
		e.Place(Still{Model: stone, Transform: asset.At(float32(2*(i%500)), 0, float32(2*(i/500)))})
	}
	tick(func(*Tick) {})
	game := func(t *Tick) {
		for id := range ID(20) {
			at := asset.At(50*float32(id), 1, float32(t.Index%8000)/10)
			t.Raycast(Ray{Origin: at.Position, Direction: r.vector(1), Ignore: id + 1})
			t.Draw(Draw{ID: id + 1, Model: stone, Transform: at})
		}
	}
	measure(b, func() { tick(game) })
}

// measure reports the thread's CPU time, which other work on the machine leaves alone: that of the first call, and
// that of a call once the trees are built.
func measure(b *testing.B, call func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cpu := func() time.Duration {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_THREAD, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	began := cpu()
	call()
	first := cpu() - began
	for began = cpu(); cpu()-began < 1500*time.Millisecond; {
		call()
	}
	for began = cpu(); b.Loop(); {
		call()
	}
	b.ReportMetric((cpu()-began).Seconds()*1e6/float64(b.N), "cpu-µs/op")
	b.ReportMetric(first.Seconds()*1000, "first-cpu-ms")
}
