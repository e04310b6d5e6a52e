package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// root is a [Root] in a rig. The nodes above it are taken to be at rest. The zero value is no root.
type root struct {
	Root
	rig  *rig
	node int
}

func (r *rig) rootOf(mix *Mix) root {
	if mix != nil && mix.Root.Node != "" {
		if node := r.find(mix.Root.Node); node != none && r.nodes[node].localPose != none {
			return root{mix.Root, r, node}
		}
	}
	return root{}
}

// travel is how far a clip has taken the root from its start.
type travel struct {
	start, by mgl64.Vec3 // in the model
	yaw       float64
}

func (r root) modelFromParent() mgl64.Mat4 {
	if parent := r.rig.model.Nodes[r.node].Parent; parent != NoParent {
		return r.rig.modelFromNodes[parent]
	}
	return mgl64.Ident4()
}

// up returns the axis in the parent's space about which a yaw turns.
func (r root) up() mgl64.Vec3 {
	m := r.modelFromParent().Mat3()
	return m.Transpose().Col(1).Normalize().Mul(math.Copysign(1, m.Det()))
}

func (r root) travelled(clip int, seconds float64) (t travel) {
	start := localPose{Transform: r.rig.rest.localPoses[r.rig.nodes[r.node].localPose].Transform}
	now, channels := start, r.rig.model.Clips[clip].Channels
	for i := range channels {
		if c := &channels[i]; c.Node == r.node && c.Property <= Rotation {
			c.sample(&start, 0)
			c.sample(&now, seconds)
		}
	}
	m := r.modelFromParent()
	t.start = m.Mul4x1(precise.WidenVector(start.Position).Vec4(1)).Vec3()
	if t.by = m.Mat3().Mul3x1(precise.WidenVector(now.Position).Sub(precise.WidenVector(start.Position))); !r.Climbs {
		t.by[1] = 0
	}
	if r.Turns {
		turn := widen(now.Rotation).Mul(widen(start.Rotation).Conjugate())
		t.yaw = 2 * math.Atan2(turn.V.Dot(r.up()), turn.W)
	}
	return t
}

// hold removes a clip's root motion from the poses that it has just been sampled into.
func (r root) hold(localPoses []localPose, clip int, seconds float64) {
	t, s := r.travelled(clip, seconds), &localPoses[r.rig.nodes[r.node].localPose]
	s.Position = s.Position.Sub(precise.NarrowVector(r.modelFromParent().Mat3().Inv().Mul3x1(t.by)))
	if t.yaw != 0 {
		s.Rotation = narrow(mgl64.QuatRotate(-t.yaw, r.up()).Mul(widen(s.Rotation)))
	}
}

// matrix returns what puts the travel back into a model that is held on the spot.
func (t travel) matrix() mgl64.Mat4 {
	m := mgl64.HomogRotate3DY(t.yaw)
	m.SetCol(3, t.start.Add(t.by).Sub(m.Mat3().Mul3x1(t.start)).Vec4(1))
	return m
}

// stride returns the root motion of a play's last seconds: the move in the model's space, and in W the yaw.
func (r root) stride(play Play, seconds float64) (stride mgl64.Vec4) {
	before := play
	before.Seconds -= seconds
	for clip, end := r.rig.clipsNamed(play.Clip); clip < end; clip++ {
		duration := r.rig.durations[clip]
		from, to := before.within(duration), play.within(duration)
		m := r.travelled(clip, from).matrix().Inv()
		if loops := math.Round((seconds - (to - from)) / duration); !play.Once && math.Abs(loops) >= 1 && loops*0 == 0 {
			m = m.Mul4(power(r.travelled(clip, duration).matrix(), loops))
		}
		m = m.Mul4(r.travelled(clip, to).matrix())
		stride = stride.Add(m.Col(3).Vec3().Vec4(math.Atan2(m[8], m[0])))
	}
	return stride
}

// power multiplies a matrix by itself, a whole number of times.
func power(m mgl64.Mat4, times float64) mgl64.Mat4 {
	if times < 0 {
		m, times = m.Inv(), -times
	}
	product := mgl64.Ident4()
	for ; times >= 1; m, times = m.Mul4(m), math.Floor(times/2) {
		if math.Mod(times, 2) == 1 {
			product = product.Mul4(m)
		}
	}
	return product
}

// moves reports whether a clip sets the root's position, as otherwise it leaves that to the layers under it.
func (r root) moves(name string) bool {
	for clip, end := r.rig.clipsNamed(name); clip < end; clip++ {
		for _, c := range r.rig.model.Clips[clip].Channels {
			if c.Node == r.node && c.Property == Position {
				return true
			}
		}
	}
	return false
}

// RootMotion returns at, moved by the root motion of the given seconds that lead up to pose. That is the movement of
// the pose's [Mix.Root] node, blended as the clips are, and accumulated across loops.
func (p *Poser) RootMotion(at Transform, pose Pose, seconds float32) Transform {
	root, elapsed := p.rig.rootOf(pose.Mix), float64(seconds)
	if root.rig == nil {
		return at
	}
	stride := root.stride(pose.Play, elapsed)
	if fade := float64(saturate(pose.Fade)); fade > 0 {
		stride = stride.Mul(1 - fade).Add(root.stride(pose.From, elapsed).Mul(fade))
	}
	for i := range pose.Mix.Layers {
		layer := &pose.Mix.Layers[i]
		var change mgl64.Vec4
		var total float64
		for _, clip := range layer.Clips {
			if !(clip.Weight > 0) {
				continue
			}
			if clip.Speed == 0 {
				clip.Speed = 1
			}
			own := root.stride(clip.play(), elapsed*clip.Speed)
			if !layer.Additive {
				if total += float64(clip.Weight); root.moves(clip.Clip) {
					own = own.Sub(stride)
				}
			}
			change = change.Add(own.Mul(float64(clip.Weight)))
		}
		p.scratch().spread(layer.Mask)
		stride = stride.Add(change.Mul(p.mixer.shareOf(layer.Mask, root.node) / max(total, 1)))
	}
	at = at.WithDefaults()
	at.Position = at.Position.Add(at.Matrix().Mat3().Mul3x1(precise.NarrowVector(stride.Vec3())))
	if yaw := float32(stride[3]); yaw != 0 {
		if at.Scale[0]*at.Scale[2] < 0 {
			yaw = -yaw
		}
		at.Rotation = at.Rotation.Mul(mgl32.QuatRotate(yaw, mgl32.Vec3{0, 1, 0})).Normalize()
	}
	return at
}
