package main

import (
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
)

type renderCommand struct {
	Scene   string  `arg:"" help:"A .gltf, .glb or .toml file, or demo:NAME."`
	Output  string  `short:"o" required:"" placeholder:"FILE" help:"A .png or .jpg as displayed, or a .pfm or .hdr of linear radiance. A %04d in it numbers the frames."`
	Samples int     `default:"1" placeholder:"N" help:"Samples a pixel (default ${default})."`
	Frames  int     `default:"1" placeholder:"N" help:"Frames to write, from --time on (default ${default})."`
	FPS     float64 `name:"fps" default:"30" placeholder:"N" help:"Frames to each second of the scene (default ${default})."`
	pictureFlags
}

// slowestFPS keeps the longest film within the 292 years of the simulated clock.
const slowestFPS = 0.01

var frameNumber = regexp.MustCompile(`%(0[1-9])?d`)

var writers = map[string]func(*studio, io.Writer) error{
	".png":  writePNG,
	".jpg":  writeJPEG,
	".jpeg": writeJPEG,
	".pfm":  radianceWriter(imagefile.WritePFM),
	".hdr":  radianceWriter(imagefile.WriteHDR),
}

func (r *renderCommand) writer() func(*studio, io.Writer) error {
	return writers[strings.ToLower(filepath.Ext(r.Output))]
}

func (r *renderCommand) Validate() error {
	switch {
	case r.Output != "" && r.writer() == nil:
		return fmt.Errorf("--output: %s does not end in .png, .jpg, .pfm or .hdr", r.Output)
	case r.Frames < 1 || r.Frames > limits.Frames:
		return fmt.Errorf("--frames: %d is not from 1 to the limit of %d", r.Frames, limits.Frames)
	case !(r.FPS >= slowestFPS && r.FPS <= limits.FastestFPS):
		return fmt.Errorf("--fps: %v is not from %v to the limit of %v", r.FPS, slowestFPS, limits.FastestFPS)
	case r.Frames > 1 && !frameNumber.MatchString(r.Output):
		return errors.New("--frames: the output's name needs a %04d for the frame's number")
	}
	if err := limits.CheckSamples(r.Samples); err != nil {
		return fmt.Errorf("--samples: %w", err)
	}
	return nil
}

func (r *renderCommand) path(frame int) string {
	return frameNumber.ReplaceAllStringFunc(r.Output, func(verb string) string { return fmt.Sprintf(verb, frame) })
}

func (r *renderCommand) Run(c *console) error {
	paths := make([]string, r.Frames)
	for frame := range paths {
		paths[frame] = r.path(frame)
	}
	if err := wholefile.Check(paths...); err != nil {
		return err
	}
	s, err := openStudio(c, r.Scene, &r.pictureFlags, r.FPS)
	if err != nil {
		return err
	}
	defer s.Release()
	for _, path := range paths {
		if err := s.expose(c, r.Samples); err != nil {
			return fmt.Errorf("%s: %w", r.Scene, err)
		}
		if err := context.Cause(c); err != nil {
			return err
		}
		if err := wholefile.Write(path, func(w io.Writer) error { return r.writer()(s, w) }); err != nil {
			return err
		}
	}
	return nil
}

func writePNG(s *studio, w io.Writer) error {
	picture, err := s.Picture()
	if err != nil {
		return err
	}
	// Dithered pictures barely shrink with more effort.
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}

func writeJPEG(s *studio, w io.Writer) error {
	picture, err := s.Picture()
	if err != nil {
		return err
	}
	return jpeg.Encode(w, picture, &jpeg.Options{Quality: 90})
}

func radianceWriter(write func(io.Writer, asset.Radiance) error) func(*studio, io.Writer) error {
	return func(s *studio, w io.Writer) error {
		radiance, err := s.Radiance()
		if err != nil {
			return err
		}
		return write(w, radiance)
	}
}
