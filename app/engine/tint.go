package engine

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/parallel"
)

func checkData(data *command.InstanceData, copies []asset.Transform) error {
	for i, length := range [...]int{len(data.CopyTints), len(data.CopyValues)} {
		if length != 0 && length != len(copies) {
			return fmt.Errorf("it has %d %s for %d Copies", length, [...]string{"CopyTints", "CopyValues"}[i], len(copies))
		}
	}
	return nil
}

func (s *Still) data() *command.InstanceData {
	return &command.InstanceData{Tint: s.Tint, Values: s.Values, CopyTints: s.CopyTints, CopyValues: s.CopyValues}
}

// mixData returns a draw's tints and values on their way from what they were.
func (in *interpolator) mixData(was, now *drawn) command.InstanceData {
	data, alpha := now.data, in.span.Alpha
	if was == now {
		return data
	}
	data.Tint, data.Values = mixTint(was.data.Tint, data.Tint, alpha), mixVec4(was.data.Values, data.Values, alpha)
	data.CopyTints = in.mixEach(was.data.CopyTints, data.CopyTints, len(was.copies), len(now.copies), mixTint)
	data.CopyValues = in.mixEach(was.data.CopyValues, data.CopyValues, len(was.copies), len(now.copies), mixVec4)
	return data
}

// mixEach blends a vector for each copy. An empty list stands for zeros, and a copy that is new has its own at once.
func (in *interpolator) mixEach(was, now []mgl32.Vec4, had, has int, blend func(a, b mgl32.Vec4, t float32) mgl32.Vec4) []mgl32.Vec4 {
	if len(was)+len(now) == 0 {
		return nil
	}
	first := len(in.vectors)
	in.vectors = slices.Grow(in.vectors, has)[:first+has]
	mixed, alpha := in.vectors[first:], in.span.Alpha
	clear(mixed[copy(mixed, now):])
	parallel.Ranges(min(had, has), func(first, end int) {
		for i := first; i < end; i++ {
			var from mgl32.Vec4
			if len(was) > 0 {
				from = was[i]
			}
			mixed[i] = blend(from, mixed[i], alpha)
		}
	})
	return mixed
}

func mixTint(a, b mgl32.Vec4, t float32) mgl32.Vec4 {
	if a == b {
		return b
	}
	return mixVec4(command.OrWhite(a), command.OrWhite(b), t)
}

func mixVec4(a, b mgl32.Vec4, t float32) mgl32.Vec4 {
	return mixVec3(a.Vec3(), b.Vec3(), t).Vec4(mix(a[3], b[3], t))
}
