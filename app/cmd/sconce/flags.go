package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/limits"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/stage"
)

// pictureFlags are shared by the commands that render.
type pictureFlags struct {
	Size     size            `default:"1280x720" placeholder:"WxH" help:"The picture's size in pixels (default ${default})."`
	Camera   string          `placeholder:"NAME" help:"Default: the scene's first camera, else one that frames it."`
	Time     finite          `placeholder:"SECONDS" help:"The moment to show."`
	Sky      stage.SkyChoice `placeholder:"day|R,G,B|FILE.hdr" help:"The background, which also lights the scene. Default: day for a scene with no lights, else dusk."`
	GI       string          `name:"gi" enum:"off" default:"off" help:"Global illumination: ${enum}."`
	Exposure *finite         `placeholder:"EV" help:"Show radiance times 2^EV. Default: automatic."`
	Debug    string          `enum:"none,depth,normal,albedo,clusters,slices" default:"none" placeholder:"VIEW" help:"Show the renderer's workings: ${enum}."`
	Disable  []string        `enum:"clusters,culling,post" placeholder:"LIST" help:"Turn off any of: ${enum}."`
}

var debugViews = map[string]render.Debug{
	"depth": render.DebugDepth, "normal": render.DebugNormal, "albedo": render.DebugAlbedo,
	"clusters": render.DebugClusters, "slices": render.DebugSlices,
}

var features = map[string]render.Feature{"clusters": render.Clusters, "culling": render.Culling, "post": render.Post}

func (f *pictureFlags) disabled() (set render.Feature) {
	for _, name := range f.Disable {
		set |= features[name]
	}
	return set
}

type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.width, _ = strconv.Atoi(width)
	s.height, _ = strconv.Atoi(height)
	if s.width < 1 || s.height < 1 {
		return fmt.Errorf("%q is not a size such as 1280x720", text)
	}
	if max(s.width, s.height) > limits.PictureSide || s.width*s.height > limits.PicturePixels {
		return fmt.Errorf("%s is past the limit of %d pixels a side and %d in all", text, limits.PictureSide, limits.PicturePixels)
	}
	return nil
}

// finite is a number that is neither infinite nor NaN.
type finite float64

func (f finite) Validate() error {
	if !(math.Abs(float64(f)) <= math.MaxFloat32) {
		return fmt.Errorf("%v is not a finite number", float64(f))
	}
	return nil
}
