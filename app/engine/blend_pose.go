package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
)

// A clip whose time moves faster than this, in seconds a second, has been started again or sought.
const fastestPlay = 8

// follows reports whether one play goes on from another, some seconds before.
func follows(before, now asset.Play, seconds float64) bool {
	return before.Clip == now.Clip && math.Abs(now.Seconds-before.Seconds) <= fastestPlay*seconds
}

// mixPose also takes the seconds between the two poses. It leaves their mixes alone.
func mixPose(a, b asset.Pose, t float32, seconds float64) asset.Pose {
	switch {
	case follows(a.Play, b.Play, seconds):
		b.Seconds = mix(a.Seconds, b.Seconds, t)
		if b.Fade == 0 {
			b.From = a.From // the fade ends on the way
		} else if follows(a.From, b.From, seconds) {
			b.From.Seconds = mix(a.From.Seconds, b.From.Seconds, t)
		}
		b.Fade = mix(a.Fade, b.Fade, t)
	case b.Fade > 0 && follows(a.Play, b.From, seconds): // a fade begins
		b.From.Seconds, b.Fade = mix(a.Seconds, b.From.Seconds, t), mix(1, b.Fade, t)
	}
	return b
}

// poseBlender finds poses between two ticks. It blends what they say, not where the joints end up, so that
// a clip is still sampled at each frame's own time. What only one tick has fades in or out on the way.
type poseBlender struct {
	share   float32
	seconds float64
	mixes   kept.Mixes // of this frame
	taken   []bool     // by the older of two lists
}

func (p *poseBlender) begin(share float32, seconds float64) {
	p.share, p.seconds = share, seconds
	p.mixes.Reset()
}

var noMix asset.Mix

func (p *poseBlender) between(a, b asset.Pose) asset.Pose {
	pose := mixPose(a, b, p.share, p.seconds)
	if a.Mix == nil && b.Mix == nil {
		return pose
	}
	was, now := cmp.Or(a.Mix, &noMix), cmp.Or(b.Mix, &noMix)
	if !follows(a.Play, b.Play, p.seconds) { // the clip may have moved into a layer, or out of one
		pose, was, now = asset.Pose{}, p.layered(a), p.layered(b)
	}
	pose.Mix = p.mixes.New()
	pose.Mix.Root = cmp.Or(now.Root, was.Root) // a clip that fades out stays on the spot
	p.mixLayers(pose.Mix, was.Layers, now.Layers)
	pose.Mix.Morphs = merge(p, pose.Mix.Morphs, was.Morphs, now.Morphs,
		func(a, b asset.MorphWeight) bool { return a.Node == b.Node && a.Morph == b.Morph },
		func(m asset.MorphWeight) asset.MorphWeight { m.Fade = 1; return m },
		func(a, b asset.MorphWeight, t float32) asset.MorphWeight {
			b.Weight, b.Fade = mix(a.Weight, b.Weight, t), mix(a.Fade, b.Fade, t)
			return b
		})
	pose.Mix.Overrides = merge(p, pose.Mix.Overrides, was.Overrides, now.Overrides,
		func(a, b asset.Override) bool { return a.Node == b.Node },
		func(o asset.Override) asset.Override { return asset.Override{Node: o.Node} }, mixOverride)
	return pose
}

// layered returns a pose's mix with its own clips as the first layer.
func (p *poseBlender) layered(pose asset.Pose) *asset.Mix {
	whole, own := p.mixes.New(), cmp.Or(pose.Mix, &noMix)
	if pose.Clip != "" || pose.Fade > 0 {
		base, fade := kept.AddLayer(whole, &asset.Layer{}), min(max(pose.Fade, 0), 1)
		base.Clips = append(base.Clips,
			asset.Weighted{Clip: pose.Clip, Seconds: pose.Seconds, Once: pose.Once, Weight: 1 - fade},
			asset.Weighted{Clip: pose.From.Clip, Seconds: pose.From.Seconds, Once: pose.From.Once, Weight: fade})
	}
	for i := range own.Layers {
		kept.AddLayer(whole, &own.Layers[i])
	}
	whole.Morphs, whole.Overrides, whole.Root = append(whole.Morphs, own.Morphs...), append(whole.Overrides, own.Overrides...), own.Root
	return whole
}

// merge appends the blend of two lists. An item that has no match in the other blends with its absent self.
func merge[T any](p *poseBlender, list, was, now []T, match func(a, b T) bool, absent func(T) T, blend func(a, b T, t float32) T) []T {
	p.taken = slices.Grow(p.taken[:0], len(was))[:len(was)]
	clear(p.taken)
	for _, item := range now {
		before := absent(item)
		for i := range was {
			if !p.taken[i] && match(was[i], item) {
				before, p.taken[i] = was[i], true
				break
			}
		}
		list = append(list, blend(before, item, p.share))
	}
	for i, item := range was {
		if !p.taken[i] {
			list = append(list, blend(item, absent(item), p.share))
		}
	}
	return list
}

func mixOverride(a, b asset.Override, t float32) asset.Override {
	if !(b.Weight > 0) {
		b.Transform = a.Transform
	} else if a.Weight > 0 {
		b.Transform = mixTransform(&a.Transform, &b.Transform, t)
	}
	b.Weight = mix(min(a.Weight, 1), min(b.Weight, 1), t)
	b.Turn = mixTransform(&asset.Transform{Rotation: cmp.Or(a.Turn, mgl32.QuatIdent())}, &asset.Transform{Rotation: cmp.Or(b.Turn, mgl32.QuatIdent())}, t).Rotation
	return b
}
