package main

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestTheSmokeCastsAShadow(t *testing.T) {
	wgsltest.SameLayout[scene](t, wgsl.Embedded(shaders, "field.wgsl"), "Scene")
	system := fire()
	shadowed := render(gputest.Scope(t), system, image.Pt(128, 72))
	system.Emitters[1].Shadows = false
	plain := render(gputest.Scope(t), system, image.Pt(128, 72))
	gputest.KeepOnFailure(t, "shadowed", shadowed)
	darker := 0
	for i, value := range shadowed.Pix {
		require.LessOrEqual(t, value, plain.Pix[i])
		if value < plain.Pix[i] {
			darker++
		}
	}
	require.Greater(t, darker, 500)
}
