package engine

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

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
