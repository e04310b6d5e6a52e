package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
)

const probeCount = 2048

// bounce is all indirect light: the sky, grids of probes and reflections.
type bounce struct {
	sky         *shgpu.Sky
	probes      *shgpu.Probes
	source      *shgpu.Traced
	reflections *shgpu.Reflections
}

func (r *renderer) initBounce() error {
	b, device, s := &r.bounce, r.device, r.scene
	traced, err := tracedCopy(s)
	if err != nil {
		return err
	}
	if b.sky, err = shgpu.NewSky(device, sh.SkyConfig{}); err != nil {
		return err
	}
	if b.probes, err = shgpu.NewProbes(device, b.sky); err != nil {
		return err
	}
	if b.source, err = shgpu.NewTraced(device, traced); err != nil {
		return err
	}
	if b.reflections, err = shgpu.NewReflections(device, sh.ReflectionConfig{CubeSize: 256}); err != nil {
		return err
	}
	if _, err = b.reflections.Set(s.mirrors); err != nil {
		return err
	}
	return b.probes.SetGrids(trace.Place(traced.Snapshot(), probeCount).Grids)
}

// tracedCopy gives the tracer the triangles and lights that the renderer draws.
func tracedCopy(s scene) (*trace.Scene, error) {
	traced := trace.NewScene()
	for _, solid := range s.solids {
		var triangles trace.Mesh
		for i, v := range solid {
			triangles.Positions = append(triangles.Positions, v.position)
			triangles.Indices = append(triangles.Indices, uint32(i))
		}
		mesh, err := traced.AddMesh(triangles)
		if err != nil {
			return nil, err
		}
		paint, err := traced.AddMaterial(trace.Material{Color: solid[0].albedo.Vec4(1)})
		if err != nil {
			return nil, err
		}
		if _, err := traced.Add(trace.Instance{Mesh: mesh, Material: paint, Transform: mgl32.Ident4()}); err != nil {
			return nil, err
		}
	}
	for i, lamp := range s.lamps {
		if err := traced.SetLamp(i, trace.Lamp{Position: lamp.position, Intensity: lamp.candela, Range: lamp.reach}); err != nil {
			return nil, err
		}
	}
	err := traced.SetSun(0, trace.Sun{Direction: s.sunDirection, Illuminance: s.sunLux})
	traced.Commit(true)
	return traced, err
}

// converge lights the probes at once, for a still picture. A game would update some in each frame.
func (r *renderer) converge() error {
	b := &r.bounce
	err := r.submit(func(encoder *wgpu.CommandEncoder) error { return b.sky.Set(encoder, nil, r.scene.sky) })
	b.probes.Restart()
	for err == nil && b.probes.Progress() < 1 {
		err = r.submit(func(encoder *wgpu.CommandEncoder) error {
			_, err := b.probes.Update(encoder, nil, b.source, probeCount)
			return err
		})
		b.probes.Submitted()
		gpu.Wait(r.device)
	}
	return err
}

// captureReflections draws what each reflection probe sees, and filters it.
func (r *renderer) captureReflections() error {
	side := r.bounce.reflections.CubeSize()
	faces := r.newTarget(6*side, side)
	defer faces.release()
	for i, probe := range r.bounce.reflections.Probes() {
		for face := range 6 {
			// No sky: the probe shows the real one wherever its faces stay transparent.
			viewport := image.Rect(face*side, 0, (face+1)*side, side)
			if err := r.frame(faces, viewport, probe.Camera(face, camera.Ordinary), false); err != nil {
				return err
			}
		}
		err := r.submit(func(encoder *wgpu.CommandEncoder) error {
			return r.bounce.reflections.Filter(encoder, nil, i, faces.color)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
