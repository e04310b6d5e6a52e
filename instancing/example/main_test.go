package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestTheMapShowsOnlyWhatTheCameraSees(t *testing.T) {
	wgsltest.SameLayout[eye](t, wgsl.File("town.wgsl", townShader), "Eye")
	scene := newTown()
	picture, stats := render(gputest.Scope(t), scene)
	gputest.KeepOnFailure(t, "instancing", picture)
	require.Positive(t, stats.Drawn)
	require.Less(t, stats.Drawn, scene.Len()/8)
	sky := picture.At(0, 0)
	require.NotEqual(t, sky, picture.At(side/2, side-1), "the street")
	require.NotEqual(t, sky, picture.At(side+side/3, side*7/10), "the map, ahead of the camera")
	require.Equal(t, sky, picture.At(side+10, side-10), "the map, behind the camera")
}
