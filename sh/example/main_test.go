package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestProbesWarmTheCeilingThatTheSkyLeavesBlue(t *testing.T) {
	source := wgsl.File("porch.wgsl", porchShader)
	wgsltest.SameLayout[block](t, source, "Block")
	wgsltest.SameLayout[sunlight](t, source, "Sun")
	const side = 64
	picture := render(gputest.Scope(t), side, 100)
	gputest.KeepOnFailure(t, "sh", picture)
	skyLit, bounced := picture.RGBAAt(20, 19), picture.RGBAAt(side+20, 19)
	require.Greater(t, skyLit.B, skyLit.R)
	require.Greater(t, bounced.R, bounced.B)
	require.Equal(t, picture.At(5, 0), picture.At(side+5, 0), "the sky")
}
