package shgpu

import (
	_ "embed"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

//go:embed testdata/light.wgsl
var askLight string

// lab is a scene of boxes, in a space of its own, and the probes that light it.
type lab struct {
	testing.TB
	*labKit
	worldFromLab mgl32.Mat4
	rotation     mgl32.Quat
}

// All labs share these, as compiling the kernels takes longer than the tests do.
type labKit struct {
	scene  *trace.Scene
	cube   trace.MeshID
	sky    *Sky
	probes *Probes
	source *Traced
	layout *wgpu.BindGroupLayout
	ask    *wgpu.ComputePipeline
}

var sharedLabKit *labKit

func newLab(t testing.TB, centre mgl32.Vec3, rotation mgl32.Quat) *lab {
	if sharedLabKit == nil {
		device, k := gputest.Device(t), &labKit{scene: trace.NewScene()}
		var mesh trace.Mesh
		for face := range 6 {
			right, up, out := camera.CubeFace(face)
			for _, corner := range [][2]float32{{-1, -1}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}} {
				mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
				mesh.Positions = append(mesh.Positions, out.Add(right.Mul(corner[0])).Add(up.Mul(corner[1])).Mul(0.5))
			}
		}
		var errs [4]error
		k.cube, errs[0] = k.scene.AddMesh(mesh)
		k.sky, errs[1] = NewSky(device, sh.SkyConfig{CubeSize: sh.MinCubeSize})
		k.probes, errs[2] = NewProbes(device, k.sky)
		k.source, errs[3] = NewTraced(device, k.scene)
		require.Equal(t, [4]error{}, errs)
		scope := gpu.NewScope(device)
		k.layout = scope.Layout("ask", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage()))
		k.ask = scope.ComputePipeline(
			scope.Shader("ask", wgsl.Join(sh.GridShader(wgsl.Slot{}), sh.SkyShader(wgsl.Slot{Binding: sh.GridBindings}), wgsl.File("light.wgsl", askLight))),
			"ask", readingLayout(scope), k.layout)
		require.NoError(t, scope.Err())
		sharedLabKit = k
	}
	l := &lab{t, sharedLabKit, mgl32.Translate3D(centre.Elem()).Mul4(rotation.Mat4()), rotation}
	l.setSky(sh.Panorama{Width: 1, Height: 1, Pixels: make([]mgl32.Vec3, 1)})
	l.lamp(mgl32.Vec3{}, 0)
	return l
}

func plainLab(t testing.TB) *lab { return newLab(t, mgl32.Vec3{}, mgl32.QuatIdent()) }

func grey(level float32) mgl32.Vec3 { return mgl32.Vec3{level, level, level} }

func (l *lab) setSky(p sh.Panorama) {
	gputest.Run(l, func(encoder *wgpu.CommandEncoder) error { return l.sky.Set(encoder, nil, p) })
}

func (l *lab) lamp(at mgl32.Vec3, candela float32) {
	require.NoError(l, l.scene.SetLamp(0, trace.Lamp{Position: mgl32.TransformCoordinate(at, l.worldFromLab), Intensity: grey(candela)}))
}

func (l *lab) place(centre, size mgl32.Vec3) mgl32.Mat4 {
	return l.worldFromLab.Mul4(mgl32.Translate3D(centre.Elem())).Mul4(mgl32.Scale3D(size.Elem()))
}

func (l *lab) box(centre, size, albedo, emission mgl32.Vec3) trace.InstanceID {
	material, err := l.scene.AddMaterial(trace.Material{Color: albedo.Vec4(1), Emission: emission})
	require.NoError(l, err)
	id, err := l.scene.Add(trace.Instance{Mesh: l.cube, Material: material, Transform: l.place(centre, size)})
	require.NoError(l, err)
	l.Cleanup(func() { require.NoError(l, l.scene.Remove(id)) })
	return id
}

// room adds six walls around a space about the origin.
func (l *lab) room(inside mgl32.Vec3, wall float32, albedo, emission mgl32.Vec3) {
	for face := range 6 {
		centre, size := mgl32.Vec3{}, inside.Add(grey(2*wall))
		centre[face%3], size[face%3] = float32(1-face/3*2)*(inside[face%3]+wall)/2, wall
		l.box(centre, size, albedo, emission)
	}
}

// grid follows the world's axes, whatever the lab's.
func (l *lab) grid(size mgl32.Vec3, probes int) sh.Grid {
	return sh.GridOf(sh.Box{Centre: l.worldFromLab.Col(3).Vec3(), Size: l.worldFromLab.Mat3().Abs().Mul3x1(size)}, probes)
}

func (l *lab) update() {
	l.scene.Commit(true)
	gputest.Run(l, func(encoder *wgpu.CommandEncoder) error {
		_, err := l.probes.Update(encoder, nil, l.source, sh.MaxProbes)
		return err
	})
	l.probes.Submitted()
	gputest.Device(l).Poll(true, nil)
}

// converge returns how many updates that took.
func (l *lab) converge(grids ...sh.Grid) (updates int) {
	if grids != nil {
		require.NoError(l, l.probes.SetGrids(grids))
	}
	for l.update(); l.probes.Progress() < 1; l.update() {
		updates++
		require.Less(l, updates, 1000)
	}
	return updates
}

// spot is a point of the lab, and a normal.
type spot [2]mgl32.Vec3

// onWalls returns points all over the inside of a box, and many in its edges and corners.
func onWalls(centre, size mgl32.Vec3, count int) []spot {
	random, spots := rand.New(rand.NewPCG(1, 1)), make([]spot, count)
	for i := range spots {
		for axis := range 3 {
			spots[i][0][axis] = centre[axis] + size[axis]*mgl32.Clamp(1.1*random.Float32()-0.55, -0.497, 0.497)
		}
		side := float32(1 - i/3%2*2)
		spots[i][0][i%3], spots[i][1][i%3] = centre[i%3]+side*size[i%3]/2, -side
	}
	return spots
}

// radiance returns that of a white surface at each spot, in each channel.
func (l *lab) radiance(spots ...spot) (channels [3][]float32) {
	var points []mgl32.Vec4
	for _, s := range spots {
		points = append(points, l.worldFromLab.Mul4x1(s[0].Vec4(1)), l.rotation.Rotate(s[1]).Vec4(0))
	}
	scope := gpu.NewScope(gputest.Device(l))
	defer scope.Release()
	answers := scope.Buffer("answers", 16*len(spots), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	gputest.Run(l, func(encoder *wgpu.CommandEncoder) error {
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(l.ask)
		pass.SetBindGroup(0, scope.BindGroup("probes", readingLayout(scope), slices.Concat(l.probes.Entries(0), l.sky.Entries(sh.GridBindings))), nil)
		pass.SetBindGroup(1, scope.BindGroup("ask", l.layout,
			gpu.Entries(0, gpu.Bind(scope.BufferWith("points", wgpu.ToBytes(points), wgpu.BufferUsageStorage)), gpu.Bind(answers))), nil)
		pass.DispatchWorkgroups(gpu.Workgroups(len(spots), 64), 1, 1)
		return scope.Err()
	})
	for _, answer := range gputest.ReadBuffer[mgl32.Vec4](l, answers) {
		for i := range channels {
			channels[i] = append(channels[i], answer[i])
		}
	}
	return channels
}
