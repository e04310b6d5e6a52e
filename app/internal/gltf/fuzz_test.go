package gltf

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/printable"
)

// FuzzLoad checks that whatever loads keeps the promises of package asset.
func FuzzLoad(f *testing.F) {
	for _, seed := range []*file{
		newFile().primitive(`"attributes":{"POSITION":0,"NORMAL":0,"COLOR_0":0},"mode":5`).
			set("nodes", `[{"mesh":0},{"children":[0],"matrix":[1,0,0,0,1,1,0,0,0,0,-1,0,1,2,3,1]}]`).set("scenes", `[{"nodes":[1]}]`),
		newFile().light(`{"type":"spot","spot":{"outerConeAngle":1},"extras":{"castShadow":false}}`),
		sparseFile(`"bufferView":0,`, 1), skinnedFile(), morphedFile(), animatedFile("rotation", "CUBICSPLINE", "VEC4", 6),
		instancedFile(), cameraFile(), mappedFile(dataURI(onePixelPNG(grey))),
	} {
		f.Add(seed.glb())
		f.Add(seed.gltf())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		model, _, err := newFile().loadBytes(data)
		if err != nil {
			require.Equal(t, printable.Name(err.Error()), string([]rune(err.Error())))
			return
		}
		require.NoError(t, model.Validate())
		model.Bounds(asset.Pose{Play: asset.Play{Clip: asset.AllClips, Seconds: 0.5}})
		for i, node := range model.Nodes {
			require.True(t, node.Parent >= asset.NoParent && node.Parent < i)
			require.InDelta(t, 1, node.Transform.Rotation.Len(), 1e-5)
			for _, part := range node.Parts {
				require.NotNil(t, part.Material)
				m := part.Mesh
				if m.Bounds().Finite() {
					require.NoError(t, m.Validate())
				}
				require.Zero(t, len(m.Indices)%(3-int(m.Topology)))
				require.Less(t, int(slices.Max(m.Indices)), len(m.Positions))
				require.Subset(t, []int{0, len(m.Positions)}, []int{len(m.Normals), len(m.Tangents), len(m.UVs[0]), len(m.UVs[1]), len(m.Colors)})
				for _, normal := range m.Normals {
					require.InDelta(t, 1, normal.Len(), 1e-5)
				}
			}
		}
	})
}
