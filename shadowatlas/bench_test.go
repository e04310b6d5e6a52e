package shadowatlas

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

func BenchmarkPlanAroundMovers(b *testing.B) {
	p, _ := NewPlanner(Config{})
	for i := range 64 {
		lamp := Lamp{Position: mgl32.Vec3{float32(i%8*10 - 35), 4, float32(i/8*7 - 27)}, Range: 12, Intensity: 40}
		if i%8%2 != i/16%2 || i/8%2 == 0 {
			lamp.Position[1], lamp.Direction, lamp.OuterCone, lamp.Range = 7, mgl32.Vec3{0, -1, 0}, 0.75, 16
		}
		p.SetLamp(i, lamp)
	}
	eye := camera.View{ViewFromWorld: mgl32.LookAt(0, 36, 38, 0, 0, 7, 0, 1, 0), ClipFromView: camera.Perspective(1, 1.8, 1, 200, camera.Reversed)}
	frame := Frame{Views: []View{{Camera: eye, Height: 1080}}, Scene: aabb.Box{Min: mgl32.Vec3{-120, -1, -120}, Max: mgl32.Vec3{120, 4, 120}}}
	var frames [64]Frame
	random := rand.New(rand.NewPCG(1, 1))
	for i := range frames {
		frames[i] = frame
		for range 100 {
			at := mgl32.Vec3{-34 + 12*random.Float32(), 1.5 + random.Float32(), 12 + 10*random.Float32()}
			box := aabb.Box{Min: at, Max: at.Add(mgl32.Vec3{0.7, 0.5, 0.7})}
			frames[i].Movers, frames[i].MoversChanged = append(frames[i].Movers, box), append(frames[i].MoversChanged, box, box)
		}
	}
	for i := 0; b.Loop(); i++ {
		p.Plan(frames[i%len(frames)])
	}
}
