package scenefile

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

// loadSpray loads the sample, with one edit to its particle file.
func loadSpray(t *testing.T, before, after string) (*script.Scene, []string, error) {
	fsys := folder(t)
	fsys["scenes/parts/spray.toml"] = &fstest.MapFile{Data: []byte(strings.Replace(string(sampleFile(t, "parts/spray.toml")), before, after, 1))}
	return loadText(fsys, string(sampleFile(t, "particles.toml")))
}

func TestTheParticlesSampleResolvesItsNamesBesideTheParticleFile(t *testing.T) {
	scene, warnings, err := loadSpray(t, "", "\ufeff")
	require.NoError(t, err)
	assert.Empty(t, warnings)
	things := byName(scene)
	system := things["spray"].Particles.System
	assert.Same(t, system, things["later"].Particles.System)
	assert.Equal(t, []float64{-2, 1.5}, []float64{things["spray"].Particles.Start, things["later"].Particles.Start})
	assert.EqualValues(t, 2, things["spray"].Layers)
	assert.NotNil(t, system.Assets.Images["tiles.png"])
	assert.Equal(t, mgl32.Vec4{0.5, 0.25, 0.125, 1}, system.Assets.Materials["stone"].BaseColor)
	assert.NoError(t, engine.New(engine.Config{}).AddParticles(&system.System, system.Assets))

	for name, want := range map[string]particles.Collider{
		"floor": particles.PlaneCollider(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0, 1, 0}),
		"ball":  particles.SphereCollider(mgl32.Vec3{0, 1, 0}, 3),
		"crate": particles.BoxCollider(mgl32.Vec3{}, mgl32.Vec3{2, 2, 3}, mgl32.QuatIdent()),
	} {
		assert.Equal(t, want, things[name].Collider.At(things[name].At(0).Transform), name)
	}
}

func TestAFaultInAParticleFileNamesBothFiles(t *testing.T) {
	for _, edit := range [][3]string{
		{"rate = 10", "rate = -1", "line 5: emitter.rate: must be from 0"},
		{`"box"`, `"cube"`, `emitter.mesh: "cube" is not a .gltf or .glb file, or one of box, cylinder`},
		{`"stone"`, `"slate"`, `emitter.material: no material of the scene is named "slate"; the names are stone`},
		{"flag.gltf", "hut.gltf", "emitter.mesh: hut.gltf has "},
		{"flag.gltf", "none.gltf", "emitter.mesh: none.gltf: "},
		{"tiles.png", "dye.wgsl", "emitter.billboard.image: dye.wgsl: "},
	} {
		_, _, err := loadSpray(t, edit[0], edit[1])
		assert.ErrorContains(t, err, "line 9: particles.file: parts/spray.toml: "+edit[2])
	}
}

func TestAMissingParticleTextureIsAWarning(t *testing.T) {
	scene, warnings, err := loadSpray(t, "tiles.png", "none.png")
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "none.png")
	assert.Empty(t, byName(scene)["spray"].Particles.System.Emitters[0].Billboard.Texture)
}

func TestFaultyColliders(t *testing.T) {
	for text, cause := range map[string]string{
		"[[collider]]\ntype = 'plane'\nsize = 2":                                 "line 4: collider.size: a plane has no end",
		"[[collider]]\ntype = 'sphere'\nsize = [1, 2, 3]":                        "line 4: collider.size: a list of 3 is not",
		strings.Repeat("[[collider]]\ntype = 'box'\n", particles.MaxColliders+1): "more than the limit of",
	} {
		_, _, err := loadText(folder(t), "version = 1\n"+text)
		assert.ErrorContains(t, err, cause)
	}
}

func TestTheParticleManualsExampleOpens(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/particles.md")
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(manual), "```toml"))
	fsys := folder(t)
	fsys["scenes/b.toml"] = &fstest.MapFile{Data: []byte(strings.TrimPrefix(strings.Split(string(manual), "```")[1], "toml"))}
	scene, _, err := loadText(fsys, "version = 1\nparticles = [{ file = 'b.toml' }]")
	require.NoError(t, err)
	assert.Len(t, scene.Things[0].Particles.System.Emitters, 2)
}
