package gpuscene

import (
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/quality"
	"github.com/sconce3d/sconce/shadowatlas"
)

// smallAtlasSize is half of the usual side.
const smallAtlasSize = 4096

// PlanShadows plans the shadows at the frame's quality, and gives the lights their tiles. It scales the heights in
// casters.Views. A low quality halves the atlas only if the game has not set its size, and only until a light loses
// its shadow for lack of room.
func (s *Scene) PlanShadows(c *frame.Context, casters shadowatlas.Frame) *shadowatlas.Plan {
	limits, config := quality.Of(c.Quality), s.shadowConfig
	for i := range casters.Views {
		casters.Views[i].Height = int(float32(casters.Views[i].Height) * limits.ShadowDetail)
	}
	small := limits.SmallAtlas && config.Size == 0 && !s.crowded
	if small {
		config.Size, config.MaxTile = smallAtlasSize, min(config.MaxTile, smallAtlasSize)
	}
	frame.Check(s.Planner.Configure(config))
	plan := s.Planner.Plan(casters)
	if s.Lights.FollowShadows(plan.Changed); small && plan.Stats.Dropped > 0 {
		s.crowded = true
		frame.Check(s.Planner.Configure(s.shadowConfig))
		plan = s.Planner.Plan(casters)
		s.Lights.FollowShadows(plan.Changed)
	}
	return plan
}
