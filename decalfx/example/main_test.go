package main

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestEachProjectorShowsUnlessNothingListens(t *testing.T) {
	frame := compose()
	projectors := frame.Projectors
	with := func(some ...decalfx.Projector) []byte {
		frame.Projectors = some
		return render(gputest.Scope(t), frame, image.Pt(96, 54)).Pix
	}
	all := with(projectors...)
	for i := range projectors {
		require.False(t, bytes.Equal(all, with(slices.Concat(projectors[:i], projectors[i+1:])...)), "projector %d", i)
	}
	unheard := projectors[0]
	unheard.Layers = 1 << 9
	require.True(t, bytes.Equal(all, with(append(projectors, unheard)...)))
}
