package main

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestTheLanternCastsSpokes(t *testing.T) {
	wgsltest.SameLayout[scene](t, wgsl.File("ring.wgsl", ringShader), "Scene")
	picture := render(gputest.Scope(t), image.Pt(160, 90))
	gputest.KeepOnFailure(t, "shadowatlas", picture)
	edges, warm := 0, false
	for x := range 160 {
		if c := picture.RGBAAt(x, 88); warm != (c.R > c.G) {
			edges, warm = edges+1, !warm
		}
	}
	require.GreaterOrEqual(t, edges, 6, "three shadows reach the bottom of the picture")
}
