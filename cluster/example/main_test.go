package main

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestClusteringDoesNotChangeThePicture(t *testing.T) {
	wgsltest.SameLayout[light](t, wgsl.File("yard.wgsl", yard), "Light")
	clustered, bypassed := render(gputest.Scope(t), image.Pt(96, 54), false), render(gputest.Scope(t), image.Pt(96, 54), true)
	gputest.KeepOnFailure(t, "clustered", clustered)
	gputest.KeepOnFailure(t, "bypassed", bypassed)
	require.True(t, bytes.Equal(clustered.Pix, bypassed.Pix))
	require.Greater(t, len(slices.Compact(slices.Sorted(slices.Values(clustered.Pix)))), 200, "the picture is lit")
}
