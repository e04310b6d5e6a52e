package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

var (
	// trimming cuts away what lies left of a line in the mesh, which the instance's first value and the time move.
	trimming = decalfx.Listener{Everywhere: true, Effect: effectOf("trim", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		if decal_mesh().position.x < decal_mesh().values.x + decal_time() { discard; }
		return before;
	}`)}
	// shearing moves a mesh along X by its first value and the time, and along Z by its own X times the second.
	shearing = decalfx.Listener{Everywhere: true, Effect: effectOf("shear", `fn vertex(in: DecalVertex) -> vec3f {
		let mesh = decal_mesh();
		return vec3f(mesh.values.x + decal_time(), 0.0, mesh.values.y * mesh.position.x) * in.decal.mask;
	}`)}
)

func TestAHookReadsItsMeshAndRepeatsItsTextures(t *testing.T) {
	const side = 16
	reading := effectOf("read", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		let mesh = decal_mesh();
		var after = before;
		after.color = array(
			vec3f(in.decal.value.xy, mesh.uv1.x), mesh.color.rgb, mesh.position + 0.5,
			vec3f(decal_texture(3, 2.0 * mesh.uv - 1.0).r, decal_texture_at(3, mesh.uv, 4.0).r, decal_texture(1, mesh.uv).r),
		)[u32(mesh.values.w)];
		return after;
	}`)
	stripes, quad := image.NewGray(image.Rect(0, 0, 2, 1)), asset.Quad()
	stripes.SetGray(1, 0, color.Gray{255})
	for _, uv := range quad.UVs[0] {
		quad.UVs[1], quad.Colors = append(quad.UVs[1], uv.Mul(0.5)), append(quad.Colors, mgl32.Vec4{uv[1], 0.25, uv[0], 1})
	}
	frame := headOn(side).draw(quad, with(unlit(white), decalfx.Listener{Effect: reading, Everywhere: true, Textures: [4]*decalfx.Image{3: decalfx.NewDataImage(stripes)}}), wall)
	for which := range 4 {
		frame.Draws[0].Data.Values[3] = float32(which)
		for i, got := range develop(t, frame, 1).Pixels {
			u, v := (float32(i%side)+0.5)/side, (float32(i/side)+0.5)/side
			wave := float32(math.Abs(math.Mod(float64(4*u)+0.5, 2) - 1)) // linear between texels, across the edges too
			want := [...]mgl32.Vec3{{u, v, u / 2}, {v, 0.25, u}, {u, 1 - v, 0.5}, {wave, 0.5, 1}}[which]
			require.InDeltaSlice(t, want[:], got[:], [...]float64{0.002, 0.002, 0.002, 0.03}[which], "case %d, at %v, %v", which, u, v)
		}
	}
}

func TestADataTextureKeepsItsNumbersUnderAnyAlpha(t *testing.T) {
	reading := effectOf("weights", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = decal_texture(0, decal_mesh().uv).rba;
		return after;
	}`)
	for _, alpha := range []uint8{0, 3, 153} {
		weights := decalfx.NewDataImage(imageOf(1, color.NRGBA{R: 51, B: 204, A: alpha}))
		frame := headOn(4).draw(asset.Quad(), with(unlit(white), decalfx.Listener{Effect: reading, Everywhere: true, Textures: [4]*decalfx.Image{weights}}), wall)
		near(t, mgl32.Vec3{0.2, 0.8, float32(alpha) / 255}, develop(t, frame, 1).at(1, 1), 0.01, alpha)
	}
}

// shadedAt renders a live frame, which keeps cached shadows, and says which of four columns of headOn's wall are dark.
func shadedAt(t *testing.T, frame *Frame) (dark string) {
	t.Helper()
	picture := live(t, renderer(t), frame.bare())
	for _, x := range []int{2, 6, 10, 14} {
		dark += map[bool]string{true: "#", false: "."}[picture.RGBAAt(x, 8).R < 60]
	}
	return dark
}

// underARoof has a caster, off screen, whose shadow just covers the wall.
func underARoof(mesh *asset.Mesh, roof *asset.Material) *Frame {
	return headOn(16).shine(slantingSun, fromTheRight).draw(mesh, roof, asset.At(3, 0, 3).Scaled(2, 2, 2)).draw(asset.Quad(), matte(white), wall)
}

func TestShadowsFollowValuesTimeAndTints(t *testing.T) {
	for _, effect := range []decalfx.Listener{trimming, shearing} {
		frame := underARoof(asset.Quad(), with(matte(white), effect))
		step := map[decalfx.Listener]float32{trimming: 0.25, shearing: 0.5}[effect]
		frame.Draws[0].Data.Values[0] = map[decalfx.Listener]float32{trimming: -0.5}[effect]
		assert.Equal(t, "####", shadedAt(t, frame))
		frame.Seconds = step
		assert.Equal(t, ".###", shadedAt(t, frame))
		frame.Draws[0].Data.Values[0] += step
		assert.Equal(t, "..##", shadedAt(t, frame))
	}
	veil := matte(white)
	veil.AlphaMode = asset.Blend
	frame := underARoof(asset.Quad(), veil)
	for _, alpha := range []float32{0.2, 0.9, 0.4, 1} {
		frame.Draws[0].Data.Tint = white.Vec4(alpha)
		assert.Equal(t, map[bool]string{true: "####", false: "...."}[alpha > 0.5], shadedAt(t, frame), "at an alpha of %v", alpha)
	}
}

func TestValuesAndTimeGiveMotionVectorsAndNormals(t *testing.T) {
	require.NoError(t, renderer(t).Render(headOn(1)))
	f := temporal(headOn(motionSide)).draw(asset.Quad(), with(matte(white), shearing), wall)
	for i, step := range []struct{ value, seconds, want float32 }{{0.125, 0, 0}, {0.25, 0, -2}, {0.25, 0.125, -2}, {0.25, 0.125, 0}} {
		f.Draws[0].Data.Values[0], f.Seconds = step.value, step.seconds
		assert.InDeltaSlice(t, []float32{step.want, 0, 0}, motionAtMiddle(t, f), 0.01, "frame %d", i)
	}
	f.Views[0].Debug, f.Views[0].AA, f.Draws[0].Data.Values[1] = command.DebugNormal, command.AAOff, 1
	near(t, mgl32.Vec3{-0.5, 0, 1}.Normalize(), develop(t, f, 1).at(16, 16).Mul(2).Sub(white), 0.01, "a rise of 1 m over 2 m")
}

func TestCapturesSeeTintsAndValues(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), with(unlit(white), trimming), wall).draw(asset.Quad(), unlit(white), asset.At(0, 0, -1).Scaled(9, 9, 9))
	frame.Draws[0].Data, frame.Draws[1].Data.Tint = command.InstanceData{Tint: pureGreen.Vec4(1), Values: mgl32.Vec4{0.1}}, pureBlue.Vec4(1)
	front, _ := captureBothSides(t, frame)
	near(t, pureBlue, front[8*faceSide+8].Vec3(), 0.01)
	near(t, pureGreen, front[8*faceSide+12].Vec3(), 0.01)
}
