package engine

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/render"
)

// They reach the renderer by conversion.
func TestSwitchesHaveTheRenderersValues(t *testing.T) {
	assert.Equal(t,
		[]Pass{PassDeferred, PassForward, PassPost, PassUI},
		[]Pass{Pass(render.DeferredPass), Pass(render.ForwardPass), Pass(render.PostPass), Pass(render.UIPass)})
	for want, got := range map[render.Feature]Feature{
		render.Clusters: FeatureClusters, render.Culling: FeatureCulling, render.Post: FeaturePost, render.Shadows: FeatureShadows,
		render.ShadowCache: FeatureShadowCache, render.Contact: FeatureContact, render.Decalfx: FeatureDecalfx, render.Particles: FeatureParticles,
	} {
		assert.Equal(t, want, render.Feature(got), got)
	}
	for want, got := range map[render.Debug]Debug{
		render.DebugNone: DebugNone, render.DebugDepth: DebugDepth, render.DebugNormal: DebugNormal, render.DebugAlbedo: DebugAlbedo,
		render.DebugClusters: DebugClusters, render.DebugSlices: DebugSlices, render.DebugAtlas: DebugAtlas,
		render.DebugProbes: DebugProbes, render.DebugIndirect: DebugIndirect, render.DebugDecals: DebugDecals,
	} {
		assert.Equal(t, want, render.Debug(got), got)
	}
	for want, got := range map[render.Raster]Raster{render.RasterAuto: RasterAuto, render.RasterHardware: RasterHardware, render.RasterCompute: RasterCompute} {
		assert.Equal(t, want, render.Raster(got), got)
	}
}

func TestSwitchesAreSavedAndReadByName(t *testing.T) {
	type options struct {
		GI      GI
		Disable Feature
		Raster  Raster
		Debug   Debug
	}
	saved := options{GIOff, FeaturePost | FeatureShadowCache, RasterHardware, DebugAtlas}
	text, err := json.Marshal(saved)
	require.NoError(t, err)
	assert.JSONEq(t, `{"GI": "off", "Disable": "post,shadow-cache", "Raster": "hardware", "Debug": "atlas"}`, string(text))
	var read options
	require.NoError(t, json.Unmarshal(text, &read))
	assert.Equal(t, saved, read)
	assert.ErrorContains(t, read.GI.UnmarshalText([]byte("on")), `"on" is not one of traced, captured, off`)
}
