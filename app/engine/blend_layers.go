package engine

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
)

// mixLayers walks both lists in step, since the order of layers matters, and pairs those that go on.
func (p *poseBlender) mixLayers(to *asset.Mix, was, now []asset.Layer) {
	for len(was)+len(now) > 0 {
		var a, b *asset.Layer
		switch {
		case len(was) == 0:
			b = &now[0]
		case len(now) == 0:
			a = &was[0]
		case goesOn(&was[0], now[:1]):
			a, b = &was[0], &now[0]
		case goesOn(&was[0], now[1:]):
			b = &now[0]
		case goesOn(&now[0], was[1:]) || !alike(&was[0], &now[0]):
			a = &was[0]
		default:
			a, b = &was[0], &now[0]
		}
		if p.mixLayer(to, a, b); a != nil {
			was = was[1:]
		}
		if b != nil {
			now = now[1:]
		}
	}
}

// alike reports whether two layers differ only in their clips and in numbers.
func alike(a, b *asset.Layer) bool {
	return a.Additive == b.Additive && a.Reference.Clip == b.Reference.Clip &&
		slices.EqualFunc(a.Mask, b.Mask, func(a, b asset.Branch) bool { return a.Node == b.Node })
}

// goesOn reports whether any of some layers is like one, and shares a clip with it.
func goesOn(layer *asset.Layer, among []asset.Layer) bool {
	for i := range among {
		for _, clip := range layer.Clips {
			if clip.Clip != "" && alike(layer, &among[i]) && slices.ContainsFunc(among[i].Clips, func(c asset.Weighted) bool { return c.Clip == clip.Clip }) {
				return true
			}
		}
	}
	return false
}

// mixLayer appends the blend of two layers that are alike. One of them may be nil.
func (p *poseBlender) mixLayer(to *asset.Mix, a, b *asset.Layer) {
	was, now := shares(p.mixes.New(), a), shares(p.mixes.New(), b)
	if a == nil {
		a = b
	} else if b == nil {
		b = a
	}
	layer := kept.AddLayer(to, b)
	layer.Reference.Seconds = mix(a.Reference.Seconds, b.Reference.Seconds, p.share)
	for i := range layer.Mask {
		layer.Mask[i].Weight = mix(a.Mask[i].Weight, b.Mask[i].Weight, p.share)
	}
	layer.Clips = merge(p, layer.Clips[:0], was, now,
		func(a, b asset.Weighted) bool {
			return a.Once == b.Once && follows(asset.Play{Clip: a.Clip, Seconds: a.Seconds}, asset.Play{Clip: b.Clip, Seconds: b.Seconds}, p.seconds)
		},
		func(c asset.Weighted) asset.Weighted { c.Weight = 0; return c },
		func(a, b asset.Weighted, t float32) asset.Weighted {
			b.Seconds, b.Weight = mix(a.Seconds, b.Seconds, t), mix(a.Weight, b.Weight, t)
			return b
		})
}

// shares returns a layer's clips, in a scratch mix, with the weights by which they count.
func shares(scratch *asset.Mix, layer *asset.Layer) []asset.Weighted {
	if layer == nil {
		return nil
	}
	clips, total := kept.AddLayer(scratch, layer).Clips, float32(0)
	for i := range clips {
		if !(clips[i].Weight > 0) {
			clips[i].Weight = 0
		}
		total += clips[i].Weight
	}
	for i := 0; i < len(clips) && total > 1 && !layer.Additive; i++ {
		clips[i].Weight /= total
	}
	return clips
}
