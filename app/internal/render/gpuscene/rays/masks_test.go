package rays

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestRaysMeetAsMuchOfAMaskAsIsSolid(t *testing.T) {
	fence := image.NewNRGBA(image.Rect(0, 0, 1024, 64))
	for i := 0; i < 1024*64; i += 4 {
		fence.SetNRGBA(i%1024, i/1024, color.NRGBA{R: 255, A: 255})
	}
	for _, cutoff := range []float32{0.1, 0.5} {
		r, m := newRig(t), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
		m.AlphaMode, m.AlphaCutoff, m.BaseColorMap.Image, m.Specular = asset.Mask, cutoff, fence, 0
		r.add(&asset.Model{Nodes: []asset.Node{{Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Parts: []asset.Part{{Mesh: asset.Quad(), Material: m}}}}}, 0)
		const rays = 4000
		scene, random, met := r.synced(), rand.New(rand.NewPCG(1, 2)), mgl32.Vec3{}
		for range rays {
			if hit, ok := scene.Cast(mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, 1}, mgl32.Vec3{0, 0, -1}, 2); ok {
				met = met.Add(scene.Surface(hit).Albedo.Mul(1.0 / rays))
			}
		}
		assert.InDeltaSlice(t, []float32{0.25, 0, 0}, met[:], 0.02, "cutoff %v", cutoff)
	}
}
