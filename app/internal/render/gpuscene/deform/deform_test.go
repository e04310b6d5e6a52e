package deform

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/instancing"
)

// What the pass writes is tested in package world, with the transforms that go with it.

func TestJobLayout(t *testing.T) { wgsltest.SameLayout[job](t, shader(), "Job") }

func TestVerticesPastWhatAShaderSeesAreRefused(t *testing.T) {
	d := Deformer{sources: arena{limit: 300}}
	assert.NoError(t, d.Reach(instancing.Range{BaseVertex: 90, VertexCount: 10}))
	assert.ErrorContains(t, d.Reach(instancing.Range{BaseVertex: 91, VertexCount: 10}), "first 100 vertices")
}

func TestSourcesPastTheDevicesLimitAreRefusedUntilOneGoes(t *testing.T) {
	a, first, second := arena{limit: 100}, &block{size: 60}, &block{size: 60}
	require.NoError(t, a.add(first))
	assert.ErrorContains(t, a.add(second), "need 480 bytes in all, and the device's limit is 400")
	a.remove(first)
	assert.NoError(t, a.add(second))
}
