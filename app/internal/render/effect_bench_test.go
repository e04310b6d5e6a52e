package render_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/calibrate"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// BenchmarkProjectors draws a sunlit yard of 400 crates at 1080p, with no projector and with 1,000 in
// view, each a metre wide. An operation is a whole frame, waited for; NAME-ms is a pass's median.
func BenchmarkProjectors(b *testing.B) {
	for _, raster := range []command.Raster{command.RasterAuto, command.RasterHardware} {
		b.Run(raster.String(), func(b *testing.B) { benchProjectors(b, raster) })
	}
}

func benchProjectors(b *testing.B, raster command.Raster) {
	for _, use := range []string{"post", "surface", "holes", "paint"} {
		for _, state := range []string{"none", "still", "moving"} {
			b.Run(use+"/"+state, func(b *testing.B) {
				frame := yard(use)
				frame.Raster = raster
				if state == "none" {
					frame.Projectors = nil
				}
				benchFrames(b, frame, func(step int) {
					for i := 0; state == "moving" && i < len(frame.Projectors); i++ {
						frame.Projectors[i].WorldFromShape[12] += 0.01 * float32(1-step%2*2)
					}
				})
			})
		}
	}
}

func yard(use string) *Frame {
	frame := &Frame{Lighting: noGI, Width: 1920, Height: 1080, Views: []command.View{{
		Camera: asset.Camera{FovY: 0.9, Near: 0.1}, Transform: asset.At(0, -14, 26).LookingAt(mgl32.Vec3{}), AA: command.AAFast, Rect: image.Rect(0, 0, 1920, 1080), Layers: command.AllLayers,
	}}}
	m := asset.NewMaterial(white.Mul(0.5), 0.6)
	switch use {
	case "post":
		frame.PostEffects = []command.PostEffect{flooding(0.5, pureBlue)}
	case "surface":
		with(m, decalfx.Listener{Effect: dye})
	case "holes":
		with(m, decalfx.Listener{Effect: holes})
	}
	random, crate := rand.New(rand.NewPCG(1, 2)), asset.Cube()
	somewhere := func() asset.Transform { return asset.At(38*random.Float32()-19, 24*random.Float32()-11, 0) }
	frame.shine(slantingSun, fromTheRight).draw(asset.Quad(), m, asset.At(0, 0, 0).Scaled(90, 90, 1))
	for range 400 {
		frame.draw(crate, m, somewhere().Turned(random.Float32(), random.Float32()))
	}
	picture := decalfx.NewImage(image.NewGray(image.Rect(0, 0, 4, 4)))
	for range 1000 {
		p := box(0, somewhere().Scaled(0.5, 0.5, 1))
		if p.EdgeFade, p.Source.Image = 0.3, picture; use == "paint" {
			p.Layers, p.Paint = 0, decalfx.Paint{Color: true, Roughness: 0.2}
		}
		frame.project(p)
	}
	return frame
}

func benchFrames(b *testing.B, frame *Frame, edit func(step int)) {
	r, err := newRenderer(gputest.Device(b), render.Config{WeakRaster: calibrate.WeakRaster(gputest.Device(b))})
	require.NoError(b, err)
	defer r.Release()
	var step int
	var cpu time.Duration
	draw := func() {
		edit(step)
		step++
		start := time.Now()
		require.NoError(b, r.Render(frame))
		cpu = time.Since(start)
		r.Wait()
	}
	for range 3 {
		draw()
	}
	for b.Loop() {
		draw()
	}
	require.NoError(b, r.Time(render.TimePasses))
	times := map[string][]time.Duration{}
	for range min(b.N, 9) {
		draw()
		var sum time.Duration
		for _, pass := range r.Passes() {
			times[pass.Name], sum = append(times[pass.Name], pass.Time), sum+pass.Time
		}
		times["gpu"], times["cpu"] = append(times["gpu"], sum), append(times["cpu"], cpu)
	}
	for name, each := range times {
		slices.Sort(each)
		b.ReportMetric(each[len(each)/2].Seconds()*1000, strings.ReplaceAll(name, " ", "-")+"-ms")
	}
}
