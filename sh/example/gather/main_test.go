package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestTheFloorMirrorsTheRedWall(t *testing.T) {
	picture, err := render(gputest.Device(t), 32)
	require.NoError(t, err)
	gputest.KeepOnFailure(t, "gather", picture)
	left, right := picture.RGBAAt(1, 29), picture.RGBAAt(30, 29)
	assert.Greater(t, int(left.R), 3*int(left.G)/2)
	assert.Less(t, int(right.R), 3*int(right.G)/2)
}
