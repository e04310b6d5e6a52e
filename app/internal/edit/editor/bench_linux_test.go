package editor

import (
	"fmt"
	"image"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/widget"
)

// measure times ticks by the CPU of the whole process, which includes reading the scene again in the background.
func (r *rig) measure(b *testing.B, each func(i int)) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	r.ui.Drawn = nil
	start := cpu()
	for i := 0; b.Loop(); i++ {
		each(i)
		r.ticks(1)
	}
	b.ReportMetric((cpu()-start).Seconds()*1000/float64(b.N), "cpu-ms/frame")
	r.ui.Drawn = func(name string, box widget.Box) { r.drawn[name] = box }
	r.release(engine.MouseLeft)
}

// wiggle holds the mouse down at a place, and returns what moves it in each tick.
func (r *rig) wiggle(button engine.Key, at mgl32.Vec2) func(int) {
	r.press(button, at)
	return func(i int) {
		to := at.Add(mgl32.Vec2{float32(10 + i%50), float32(i % 7)})
		r.Input.Cursor, r.Input.Motion = to, to.Sub(r.Input.Cursor).Mul(0.1)
	}
}

func BenchmarkFiveThousandThings(b *testing.B) {
	var text strings.Builder
	for i := range 5000 {
		table := fmt.Sprintf("shape]]\ntype = 'box'\nmaterial.roughness = 0.%d", i%97)
		if i%10 == 9 {
			table = "light]]\ntype = 'point'\nrange = 3"
		}
		fmt.Fprintf(&text, "\n[[%s\nname = 'thing %d'\nposition = [%d, 0, %d]\n", table, i, i%70*2, i/70*2)
	}
	r := sceneRig(b, text.String())
	r.Input.Size = image.Pt(1440, 900)
	r.Select(session.Ref{Table: "shape", Key: "2250"})
	r.ticks(3)
	b.Run("idle", func(b *testing.B) { r.measure(b, func(int) {}) })
	b.Run("orbit", func(b *testing.B) { r.measure(b, r.wiggle(engine.MouseLeft, r.find("viewport").At(0.8, 0.1))) })
	b.Run("handle", func(b *testing.B) { r.measure(b, r.wiggle(engine.MouseLeft, r.at("handle X"))) })
	b.Run("slider", func(b *testing.B) {
		r.measure(b, r.wiggle(engine.MouseLeft, r.at("scene.toml:shape.2250.material.roughness.0")))
	})
}

func BenchmarkTwoHundredNodes(b *testing.B) {
	text := "version = 1\n[node.n0]\nkind = 'noise'\nat = [0, 0]\n[node.end]\nkind = 'surface'\nat = [-220, 0]\nin.roughness = 'n198'\n"
	for i := 1; i < 199; i++ {
		text += fmt.Sprintf("[node.n%d]\nkind = 'mix'\nat = [%d, %d]\nin.a = 'n%d'\nin.b = 'n%d'\nin.share = 0.5\n", i, i%14*200, i/14*100, i-1, i/2)
	}
	r := newRig(b, folder(b, "graph.toml", text), "graph.toml")
	r.Input.Size, r.lower = image.Pt(2400, 1400), 0.85 // all of them are in sight, with their ports
	r.ticks(2)
	r.canvas.Frame()
	r.ticks(2)
	b.Run("idle", func(b *testing.B) { r.measure(b, func(int) {}) })
	b.Run("node", func(b *testing.B) { r.measure(b, r.wiggle(engine.MouseLeft, r.at("n100"))) })
	b.Run("value", func(b *testing.B) { r.measure(b, r.wiggle(engine.MouseLeft, r.at("node.n50.in.share"))) })
}
