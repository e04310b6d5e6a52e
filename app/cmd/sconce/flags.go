package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

// lightFlags are those that a scene's indirect light depends on.
type lightFlags struct {
	Time      finite          `placeholder:"SECONDS" help:"The moment to start at."`
	Animation string          `placeholder:"NAME" help:"The clip to play, or all. Default: the first."`
	Variant   string          `placeholder:"NAME" help:"The variant of the models' materials. Default: the scene's own."`
	Sky       stage.SkyChoice `placeholder:"day|R,G,B|FILE.hdr" help:"The background, which also lights the scene. Default: the scene's own, else day if it has no lights, else dusk."`
	GI        engine.GI       `name:"gi" placeholder:"traced|captured|off" help:"The source of indirect light. Default: traced."`
}

// sceneFlags are shared by the commands that show a scene.
type sceneFlags struct {
	Camera string `placeholder:"NAME" help:"Default: the scene's first camera, else one that frames it."`
	lightFlags
	Probes   string  `placeholder:"FILE" help:"Indirect light that sconce bake has written."`
	Exposure *finite `placeholder:"EV" help:"Show radiance times 2^EV. Default: automatic."`
	lookFlags
	AA      *engine.AA       `name:"aa" placeholder:"taa|fxaa|off" help:"Anti-aliasing. Default: the scene's own, else taa."`
	Scale   *scale           `placeholder:"0.5..1" help:"Draw the scene at this share of the picture's size, and upscale it. Default: the scene's own, else 1."`
	Quality engine.Quality   `placeholder:"LEVEL" help:"lowest, low, medium, high or highest. Default: auto, which holds a window's frame rate, and is otherwise highest."`
	Debug   engine.Debug     `placeholder:"VIEW" help:"Show the renderer's workings: depth, normal, albedo, clusters, slices, atlas, probes, indirect or decals."`
	Disable []engine.Feature `placeholder:"LIST" help:"Turn off any of: clusters, culling, shadow-cache, shadows, contact, decalfx, particles, post."`
	Raster  engine.Raster    `placeholder:"auto|hardware|compute" help:"What draws opaque triangles. Default: auto, which goes by a short measurement."`
}

func (f *sceneFlags) options() stage.Options {
	o := stage.Options{Camera: f.Camera, Animation: f.Animation, Variant: f.Variant, Sky: f.Sky, GI: f.GI, Probes: f.Probes, Debug: f.Debug, Raster: f.Raster, Quality: f.Quality}
	if o.Look = f.choice(); f.Exposure != nil {
		o.Exposure = new(float32(*f.Exposure))
	}
	if o.AA = f.AA; f.Scale != nil {
		o.Scale = float32(*f.Scale)
	}
	for _, feature := range f.Disable {
		o.Disable |= feature
	}
	return o
}

// pictureFlags are those of the commands that need no window.
type pictureFlags struct {
	Size size `default:"1280x720" placeholder:"WxH" help:"The picture's size in pixels (default ${default})."`
	sceneFlags
}

type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.width, _ = strconv.Atoi(width)
	s.height, _ = strconv.Atoi(height)
	if s.width < 1 || s.height < 1 {
		return fmt.Errorf("%q is not a size such as 1280x720", text)
	}
	return limits.CheckPicture(s.width, s.height)
}

// scale is a share of a picture's width and height.
type scale float32

func (s *scale) Validate() error {
	if s != nil && !(*s >= limits.LeastScale && *s <= 1) {
		return fmt.Errorf("%v is not from %v to 1", *s, limits.LeastScale)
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
