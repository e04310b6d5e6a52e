package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

func TestACoarseSmoothMeshDoesNotShadeItself(t *testing.T) {
	lights := []placedLight{
		{asset.Light{Kind: asset.Directional, Color: white, Intensity: math.Pi}, asset.At(0, 0, 0).Turned(1.3, -0.4)},
		{asset.Light{Color: white, Intensity: 25 * math.Pi}, asset.At(-5, 2, 2)},
	}
	for name, mesh := range map[string]*asset.Mesh{
		"ball of 8": asset.Sphere(8), "ball of 14": asset.Sphere(14), "ball of 24": asset.Sphere(24), "ball of 48": asset.Sphere(48), "column": asset.Cylinder(10),
	} {
		for _, light := range lights {
			// The column's ends are out of view: a flat cap does not slide, and leaves a nick under its rim.
			frame := headOn(48).draw(mesh, matte(white), asset.At(0, 0, 0).Scaled(1.9, 2.4, 1.9)).shine(light.Light, light.at)
			assert.Less(t, darkestShadow(t, frame), float32(0.05), "%s, light of kind %d", name, light.Kind)
		}
	}
}

func darkestShadow(t *testing.T, frame *Frame) (darkest float32) {
	got := develop(t, frame, 1)
	frame.Disable |= command.Shadows
	for i, want := range develop(t, frame, 1).Pixels {
		darkest = max(darkest, want[0]-got.Pixels[i][0])
	}
	return darkest
}

func TestNorDoesOneThatIsSkinnedOrMasked(t *testing.T) {
	// Its joint gives the ball its size.
	ball := asset.Sphere(10)
	ball.Influences = slices.Repeat([]asset.Influence{{Weight: 1}}, len(ball.Positions))
	skinned := modelOf(ball, matte(white))
	skinned.Nodes = append(skinned.Nodes, asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0).Scaled(19, 19, 19).Turned(1, 0.5)})
	skinned.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}

	painted, mask := asset.Sphere(10), matte(white)
	painted.Colors, mask.AlphaMode = slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, len(painted.Positions)), asset.Mask
	for name, draw := range map[string]command.Draw{
		"skinned": {Model: skinned, Transform: mgl32.Scale3D(0.1, 0.1, 0.1), Layers: 1},
		"masked":  {Model: modelOf(painted, mask), Transform: mgl32.Scale3D(1.9, 1.9, 1.9), Layers: 1},
	} {
		frame := headOn(48).shine(asset.Light{Kind: asset.Directional, Color: white, Intensity: math.Pi}, asset.At(0, 0, 0).Turned(1.3, -0.4))
		frame.Draws = append(frame.Draws, draw)
		assert.Less(t, darkestShadow(t, frame), float32(0.05), name)
	}
}

func TestACoarseSmoothMeshStillShadesOthers(t *testing.T) {
	frame := headOn(16).draw(asset.Quad(), matte(white), wall).draw(asset.Sphere(10), matte(white), asset.At(0.7, 0, 0.5)).shine(slantingSun, fromTheRight)
	got := develop(t, frame, 1)
	assert.InDeltaSlice(t, []float32{1, 0, 0}, []float32{got.at(2, 8)[0], got.at(5, 8)[0], got.at(8, 8)[0]}, 0.01)
}

func TestAPlateShadesAWallAtAnyScale(t *testing.T) {
	for _, unit := range []float32{1e-3, 1, 1000, 20_000} {
		at := func(x, z, side float32) asset.Transform {
			return asset.At(x*unit, 0, z*unit).Scaled(side*unit, side*unit, side*unit/50)
		}
		frame := headOn(16).draw(asset.Cube(), matte(white), at(0, -10, 8)).draw(asset.Cube(), matte(white), at(2, -8, 1))
		frame.Views[0].Camera, frame.Views[0].Transform = asset.Camera{FovY: mgl32.DegToRad(20), Near: unit / 20}, asset.At(0, 0, 0)
		got := develop(t, frame.shine(slantingSun, fromTheRight), 1)
		assert.InDeltaSlice(t, []float32{1, 0}, []float32{got.at(2, 8)[0], got.at(8, 8)[0]}, 0.01, "in units of %v m", unit)
	}
}
