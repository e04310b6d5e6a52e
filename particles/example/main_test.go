package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestTheSmokeCastsAShadow(t *testing.T) {
	wgsltest.SameLayout[scene](t, wgsl.Embedded(shaders, "field.wgsl"), "Scene")
	system := fire()
	shadowed, err := render(gputest.Device(t), system, 128, 72)
	require.NoError(t, err)
	system.Emitters[1].Shadows = false
	plain, err := render(gputest.Device(t), system, 128, 72)
	require.NoError(t, err)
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
