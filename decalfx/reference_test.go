package decalfx_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/decalfx"
)

func TestQueryGivesKnownAnswers(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(5, 5, 6, 6))
	picture.SetNRGBA(5, 5, color.NRGBA{R: 188, G: 255, A: 51})
	point := decalfx.Point{Position: mgl32.Vec3{0.75, 0.5, 0}, Normal: mgl32.Vec3{0, 0.866025, 0.5}, Layers: 1}
	type list = []decalfx.Projector
	for name, c := range map[string]struct {
		projectors list
		want       mgl32.Vec4
	}{
		"UVs":           {list{{Fade: 0.9, Source: decalfx.Source{UVs: true}}}, mgl32.Vec4{0.875, 0.25, 1, 0.1}},
		"image":         {list{{Source: decalfx.Source{Image: decalfx.NewImage(picture)}}}, mgl32.Vec4{0.503, 1, 0, 0.2}},
		"edge":          {list{{EdgeFade: 0.5}}, mgl32.Vec4{1, 1, 1, 0.5}},
		"angle":         {list{{AngleFade: decalfx.AngleFade{EndRadians: math.Pi / 2}}}, mgl32.Vec4{1, 1, 1, 0.5}},
		"other objects": {list{{Reaches: 2}}, mgl32.Vec4{}},
		"order":         {list{{Order: 1, Fade: 0.75, Source: decalfx.Source{Color: mgl32.Vec4{0, 0, 1, 1}}}, {}}, mgl32.Vec4{0.75, 0.75, 1, 1}},
	} {
		for i := range c.projectors {
			c.projectors[i].WorldFromShape, c.projectors[i].Layers = mgl32.Ident4(), 1
		}
		decal := decalfx.Query(c.projectors, 0, point)
		got := decal.Value.Vec4(decal.Mask)
		assert.InDeltaSlice(t, c.want[:], got[:], 0.008, name)
	}
}
