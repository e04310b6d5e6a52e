package shgpu

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh"
)

// noisyCube has a sun, and two texels that are not finite.
func noisyCube(random *rand.Rand, size int) sh.Cubemap {
	c := sh.Cubemap{Size: size}
	for face := range c.Faces {
		for range size * size {
			c.Faces[face] = append(c.Faces[face], mgl32.Vec3{random.Float32(), random.Float32() * float32(face), random.Float32() - 0.2})
		}
	}
	c.Faces[2][random.IntN(size*size)] = white.Mul(float32(size * size))
	c.Faces[0][0][1], c.Faces[5][0][2] = float32(math.NaN()), float32(math.Inf(-1))
	return c
}

func TestProjectorEqualsProjectCubemap(t *testing.T) {
	projector, err := NewProjector(gputest.Device(t))
	require.NoError(t, err)
	defer projector.Release()
	scope, random := gputest.Scope(t), rand.New(rand.NewPCG(1, 2))
	into := scope.Buffer("projected", 2*int(projectedBytes), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	for _, size := range []int{1, 2, 7, 16, 128} {
		cubes := []sh.Cubemap{noisyCube(random, size), noisyCube(random, size)}
		var pixels []mgl32.Vec4
		for _, c := range cubes {
			for _, face := range c.Faces {
				for _, texel := range face {
					pixels = append(pixels, texel.Vec4(1))
				}
			}
		}
		faces := scope.View(floatTexture(t, scope, size, size, pixels), wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2DArray})
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			assert.ErrorContains(t, projector.Project(encoder, nil, faces, 3, into), "room for 2")
			return projector.Project(encoder, nil, faces, len(cubes), into)
		})
		for i, got := range gputest.ReadBuffer[[9]mgl32.Vec4](t, into) {
			want, err := sh.ProjectCubemap(cubes[i])
			require.NoError(t, err)
			for k := range want {
				assert.Less(t, got[k].Vec3().Sub(want[k]).Len(), 1e-4*want[0].Len(), "size %d, coefficient %d", size, k)
			}
		}
	}
}
