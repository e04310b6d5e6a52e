package particlesgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/particles"
)

// dropped is one particle, of radius 0.1, that falls from 2.1 m.
func dropped(collision particles.Collision) particles.Emitter {
	collision.Radius = 0.5
	return particles.Emitter{
		Bursts: []particles.Burst{{Count: 1}}, Offset: mgl32.Vec3{0, 2.1, 0}, Size: exactly(0.2),
		Lifetime: exactly(9), Gravity: mgl32.Vec3{0, -10, 0}, Collision: collision,
	}
}

// requireBounces checks that half the speed takes a dropped particle a quarter of the way back up, and that it comes to rest.
func (s *simStage) requireBounces(tolerance float64) {
	s.frame()
	var peak float32
	for time := 0.5; time < 1.3; time += 0.011 {
		s.frame(effectAt(time))
		y := s.alive()[0].Position[1]
		require.GreaterOrEqual(s.t, float64(y), 0.1-tolerance, "at %g s", time)
		if time > 0.7 {
			peak = max(peak, y)
		}
	}
	assert.InDelta(s.t, 0.6, peak, tolerance)
	s.frame(effectAt(5.003))
	rest := s.alive()[0]
	assert.InDelta(s.t, 0.1, rest.Position[1], tolerance)
	assert.InDelta(s.t, 0, rest.Velocity.Len(), 0.002)
}

func TestAParticleAtRestStopsSpinning(t *testing.T) {
	e := dropped(particles.Collision{Colliders: true, Friction: 1})
	e.Spin = exactly(2)
	s := newSimStage(t, e)
	require.NoError(t, s.pool.SetColliders([]particles.Collider{particles.PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})}))
	for _, time := range []float64{0.5, 2, 6} {
		s.frame(effectAt(time))
		assert.InDelta(t, 2*min(time, math.Sqrt(2*2.0/10)), s.alive()[0].Angle, 0.11, "at %g s", time)
	}
}

func TestBounceClosedForm(t *testing.T) {
	s := newSimStage(t, dropped(particles.Collision{Colliders: true, Bounce: 0.5, Friction: 1}))
	for _, floor := range []particles.Collider{
		particles.PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{0, 3, 0}),
		particles.SphereCollider(mgl32.Vec3{0, -1, 0}, 1),
		particles.BoxCollider(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{2, 5, 5}, mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 0, 1})),
	} {
		require.NoError(t, s.pool.SetColliders([]particles.Collider{floor}))
		s.requireBounces(1e-3)
	}
}

func TestFastParticlesDoNotTunnel(t *testing.T) {
	s := newSimStage(t, particles.Emitter{
		Bursts: []particles.Burst{{Count: 500}}, Shape: particles.Shape{Kind: particles.Cone, Spread: 0.04},
		Speed: particles.Range{Min: 100, Max: 900}, Collision: particles.Collision{Colliders: true, Bounce: 1},
	})
	for _, thin := range []particles.Collider{
		particles.BoxCollider(mgl32.Vec3{0, 3, 0}, mgl32.Vec3{1, 0, 1}, mgl32.Quat{}),
		particles.SphereCollider(mgl32.Vec3{0, 3, 0}, 0.3),
	} {
		require.NoError(t, s.pool.SetColliders([]particles.Collider{thin}))
		s.frame()
		s.frame(effectAt(0.5))
		got := s.alive()
		require.Len(t, got, 500)
		for _, p := range got {
			require.Negative(t, p.Velocity[1])
		}
	}
}

// floorDepth returns the depth buffer of the plane y = 0, with a wall close to the camera in the columns below hidden.
func floorDepth(t *testing.T, view camera.View, hidden int) *Depth {
	const size = 64
	worldFromView := view.ViewFromWorld.Inv()
	depths := make([]float32, size*size)
	for i := range depths {
		x, y := (float32(i%size)+0.5)/size*2-1, 1-(float32(i/size)+0.5)/size*2
		heightAt := func(distance float32) float32 { return worldFromView.Mul4x1(view.Unproject(x, y, distance).Vec4(1))[1] }
		distance := 1 + heightAt(1)/(heightAt(1)-heightAt(2))
		if i%size < hidden {
			distance = 1
		}
		if distance > 0 {
			clip := view.ClipFromView.Mul4x1(view.Unproject(x, y, distance).Vec4(1))
			depths[i] = clip[2] / clip[3]
		}
	}
	target := gputest.Scope(t).Target("depth", size, size, wgpu.TextureFormatR32Float, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
	queue := gputest.Device(t).GetQueue()
	defer queue.Release()
	queue.WriteTexture(target.Texture.AsImageCopy(), wgpu.ToBytes(depths),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: 4 * size, RowsPerImage: size}, &wgpu.Extent3D{Width: size, Height: size, DepthOrArrayLayers: 1})
	return &Depth{Texture: target.View, View: view}
}

func TestDepthBufferCollision(t *testing.T) {
	s := newSimStage(t, dropped(particles.Collision{Depth: true, Bounce: 0.5, Friction: 1}))
	eye := mgl32.LookAtV(mgl32.Vec3{1, 4, 5}, mgl32.Vec3{0, 0.5, 0}, mgl32.Vec3{0, 1, 0})
	for _, lens := range []mgl32.Mat4{
		{0: 2, 5: 2, 11: -1, 14: 0.1},               // reversed and infinite
		{0: 2, 5: 2, 10: -1.01, 11: -1, 14: -0.505}, // from 0.5 m to 50.5 m
		{0: 0.3, 5: 0.3, 10: -0.02, 15: 1},          // orthographic
	} {
		view := camera.View{ViewFromWorld: eye, ClipFromView: lens}
		s.depth = floorDepth(t, view, 0)
		s.requireBounces(3e-3)

		s.depth = floorDepth(t, view, 48)
		s.frame()
		s.frame(effectAt(1))
		assert.InDelta(t, 2.1-5, s.alive()[0].Position[1], 1e-3, "behind the wall it falls freely")
	}
}

func TestParticlesDoNotSinkThroughAWedge(t *testing.T) {
	e := dropped(particles.Collision{Colliders: true, Bounce: 0.3})
	e.Offset[0] = 0.2
	s := newSimStage(t, e)
	sides := []mgl32.Vec3{{0.96, 0.28, 0}, {-0.96, 0.28, 0}}
	require.NoError(t, s.pool.SetColliders([]particles.Collider{
		particles.PlaneCollider(mgl32.Vec3{}, sides[0]), particles.PlaneCollider(mgl32.Vec3{}, sides[1]),
	}))
	s.frame(effectAt(8))
	for _, normal := range sides {
		assert.InDelta(t, 0.11, normal.Dot(s.alive()[0].Position), 0.0101, "it rests on both sides")
	}
}
