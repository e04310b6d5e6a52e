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
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
)

type renderCommand struct {
	Scene   string   `arg:"" help:"A .gltf, .glb or .toml file, or demo:NAME."`
	Output  string   `short:"o" required:"" placeholder:"FILE" help:"A .png or .jpg as displayed, or a .pfm or .hdr of linear radiance. A %04d in it numbers the frames."`
	Samples int      `default:"1" placeholder:"N" help:"Samples a pixel (default ${default})."`
	Frames  int      `default:"1" placeholder:"N" help:"Frames to write, from --time on (default ${default})."`
	FPS     *float64 `name:"fps" placeholder:"N" help:"Frames to each second of the scene. Default: 30, or 60 with --live."`
	Live    *int     `placeholder:"N" help:"Write what a window would show: first play N ordinary frames, 1/60 s apart, that end at --time."`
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

func (r *renderCommand) fps() float64 {
	switch {
	case r.FPS != nil:
		return *r.FPS
	case r.Live != nil:
		return liveFPS
	}
	return 30
}

func (r *renderCommand) Validate() error {
	switch {
	case r.Output != "" && r.writer() == nil:
		return fmt.Errorf("--output: %s does not end in .png, .jpg, .pfm or .hdr", r.Output)
	case r.Frames < 1 || r.Frames > limits.Frames:
		return fmt.Errorf("--frames: %d is not from 1 to the limit of %d", r.Frames, limits.Frames)
	case !(r.fps() >= slowestFPS && r.fps() <= limits.FastestFPS):
		return fmt.Errorf("--fps: %v is not from %v to the limit of %v", r.fps(), slowestFPS, limits.FastestFPS)
	case r.Live != nil && (*r.Live < 1 || *r.Live > limits.Frames):
		return fmt.Errorf("--live: %d is not from 1 to the limit of %d", *r.Live, limits.Frames)
	case r.Live != nil && r.Samples != 1:
		return errors.New("--samples: the frames of --live have one sample each")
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
	flags, config, lead := r.pictureFlags, engine.Config{TickRate: r.fps()}, 0.0
	if r.Live != nil {
		config, lead = engine.Config{TickRate: liveFPS, FullBudgets: true}, float64(*r.Live-1)/liveFPS
		flags.Time -= finite(lead)
	}
	s, err := openStudio(c, r.Scene, &flags, config)
	if err != nil {
		return err
	}
	defer s.Release()
	for frame, path := range paths {
		if r.Live != nil {
			err = s.play(c, lead+float64(frame)/r.fps())
		} else {
			err = s.expose(c, r.Samples)
		}
		if err != nil {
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
