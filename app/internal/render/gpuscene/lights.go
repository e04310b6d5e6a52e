package gpuscene

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// Shadows has each view's cascades, as the shadow pass left them.
type Shadows map[*frame.View]*shadowatlasgpu.View

// Lights is all that shading reads in one view.
type Lights struct {
	// Group has [Layouts.Shading].
	Group *wgpu.BindGroup
	// GlassGroup has [Layouts.GlassShading], whose rays find the shadows of glass and what is seen through it.
	// It is nil in a scene that has none.
	GlassGroup *wgpu.BindGroup
	// Fog is the grid that frame's fog.wgsl reads. It is zero in clear air, and until the fog is lit.
	Fog gpu.Target

	bound *shading.Bound
}

// WithGlass returns lights with their GlassGroup, if the scene has glass. Wait is as for [Scene.Tracer].
func (s *Scene) WithGlass(c *frame.Context, lights Lights, wait bool) Lights {
	if s.World.BlendedFeatures()&material.Glass != 0 {
		lights.GlassGroup = s.shading.BindGlass(c, lights.bound, s.Tracer(c, wait))
	}
	return lights
}

// ClusterLights sorts the lights and probes into a view's clusters (froxels), and binds them with its shadows.
func (s *Scene) ClusterLights(c *frame.Context, v *frame.View, shadows Shadows) Lights {
	clusters := frame.Keep(v, footprint.Clusters, func(scope *gpu.Scope) *clustergpu.View {
		return frame.Own(scope, frame.Must(s.clusterer.NewView()))
	})
	c.AfterSubmit(clusters)
	clusters.Bypass = !c.Enabled(command.Clusters)
	frame.Check(clusters.Fill(c.Encoder(), c.Timer, v.Eye, v.Size.X, v.Size.Y))
	if v.ID != ProbeViewID {
		c.CountLater(func(counters *frame.Counters) {
			visible := clusters.Stats().Visible
			counters.LightsVisible += visible(cluster.PointLight) + visible(cluster.SpotLight) + s.Lights.Suns()
		})
	}
	bound := frame.Keep(v, footprint.Clusters, func(*gpu.Scope) *shading.Bound { return &shading.Bound{} })
	return Lights{Group: s.shading.Bind(c, bound, clusters, shadows[v]), bound: bound}
}

// ProbeViewID is that of the view whose lights shine in probes' captures. It is the last id, which cameras leave free.
const ProbeViewID = ^command.ID(0)
