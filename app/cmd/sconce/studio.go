package main

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/stage"
	"github.com/sconce3d/sconce/gpu"
)

// studio is a scene on the GPU, ready to be rendered as the flags say.
type studio struct {
	*render.Renderer
	gpu   *gpu.Context
	frame render.Frame
}

func openStudio(c *console, scene string, flags *pictureFlags) (*studio, error) {
	model, err := stage.Open(scene, c.warn)
	if err != nil {
		return nil, err
	}
	width, height := flags.Size.width, flags.Size.height
	shot, err := stage.ChooseShot(model, flags.Camera, float32(width)/float32(height))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", scene, err)
	}
	backdrop, err := flags.Sky.Backdrop(model)
	if err != nil {
		return nil, err
	}
	view := render.View{
		Camera: shot.Camera, Transform: shot.Transform, Rect: image.Rect(0, 0, width, height),
		Layers: render.AllLayers, Debug: debugViews[flags.Debug],
	}
	if flags.Exposure != nil {
		view.Exposure = new(float32(*flags.Exposure))
	}
	s := &studio{frame: render.Frame{Width: width, Height: height, Sky: backdrop.Sky, Views: []render.View{view}, Disable: flags.disabled()}}
	if backdrop.Sun != nil {
		s.frame.Lights = []render.Light{{Light: *backdrop.Sun, Transform: backdrop.SunTransform.Matrix()}}
	}
	if s.gpu, err = gpu.Open(gpu.Config{LargeLimits: true, Notices: c.err}); err != nil {
		return nil, err
	}
	if s.Renderer, err = render.New(s.gpu.Device); err != nil {
		s.gpu.Release()
		return nil, err
	}
	if _, err := s.World.Add(model, mgl32.Ident4(), render.AllLayers); err != nil {
		s.close()
		return nil, fmt.Errorf("%s: %w", scene, err)
	}
	return s, nil
}

func (s *studio) close() {
	s.Release()
	s.gpu.Release()
}
