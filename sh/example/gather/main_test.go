package main

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestTheFloorMirrorsTheRedWall(t *testing.T) {
	picture := render(gputest.Scope(t), image.Pt(32, 32))
	gputest.KeepOnFailure(t, "gather", picture)
	left, right := picture.RGBAAt(1, 29), picture.RGBAAt(30, 29)
	assert.Greater(t, int(left.R), 3*int(left.G)/2)
	assert.Less(t, int(right.R), 3*int(right.G)/2)
}
