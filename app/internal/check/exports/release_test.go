package exports

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

type releaser interface{ Release() }

func TestReleaseIsSafeTwiceAndLaterUseIsNamed(t *testing.T) {
	context, err := gpu.Open(gpu.Config{})
	require.NoError(t, err)
	device := context.Device
	clusterer := must(clustergpu.New(device, cluster.Config{}))
	atlas := must(shadowatlasgpu.New(device, must(shadowatlas.NewPlanner(shadowatlas.Config{}))))
	culler := must(instancinggpu.New(device, must(instancing.NewScene(instancing.Config{}))))
	simulator := must(particlesgpu.New(device, must(particles.NewPool(particles.Config{Slots: 64}))))
	billboards, decals := must(particlesgpu.NewBillboards(simulator)), must(decalfxgpu.New(device))
	sky, reflections := must(shgpu.NewSky(device, sh.SkyConfig{})), must(shgpu.NewReflections(device, sh.ReflectionConfig{}))
	probes, projector := must(shgpu.NewProbes(device, sky)), must(shgpu.NewProjector(device))
	traced, captured := must(shgpu.NewTraced(device, trace.NewScene())), must(shgpu.NewCaptured(device, nil))
	cells, shadows, list, chooser := must(clusterer.NewView()), must(atlas.NewView()), must(culler.NewList()), culler.NewChooser()
	sorted, layers, timer := must(billboards.NewView()), must(decals.NewView()), must(gpu.NewTimer(device))

	owners := []releaser{clusterer, atlas, culler, billboards, simulator, decals, probes, sky, reflections, projector, traced, captured, timer}
	for _, owner := range owners {
		owner.Release()
	}
	for name, err := range map[string]error{
		"clusterer":   clusterer.Set(0, nil),
		"cells":       cells.Fill(nil, nil, camera.View{}, 1, 1),
		"atlas":       atlas.Record(nil, nil, &shadowatlas.Plan{}, shadowatlasgpu.Host{}),
		"shadows":     shadows.Set(nil),
		"culler":      culler.Upload(nil, nil),
		"list":        list.Cull(nil, nil, nil),
		"chooser":     chooser.Choose(nil, nil, instancing.Gauge{}),
		"simulator":   simulator.Simulate(nil, nil, nil),
		"billboards":  billboards.Update(nil),
		"sorted":      sorted.Fill(nil, nil, camera.View{}, 1, nil),
		"decals":      decals.Set(decalfx.Frame{}),
		"layers":      second(layers.Plan(camera.View{}, 1, 1, 1)),
		"sky":         sky.Set(nil, nil, sh.Panorama{}),
		"probes":      second(probes.Update(nil, nil, traced, 1)),
		"reflections": second(reflections.Set(nil)),
		"projector":   projector.Project(nil, nil, nil, 0, nil),
	} {
		assert.ErrorIs(t, err, gpu.ErrReleased, name)
	}
	for _, again := range append(owners, cells, shadows, list, chooser, sorted, layers, context, context) {
		assert.NotPanics(t, again.Release, "%T", again)
	}
}
