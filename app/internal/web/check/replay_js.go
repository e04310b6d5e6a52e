package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/window"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// recording has the files that SCONCE_RECORD_SHADERS leaves, by name.
type recording map[string]string

type recordedPipeline struct {
	Shaders, Layouts []string
	EntryPoint       string
	Render           *wgpu.RenderPipelineDescriptor
}

type replayed struct {
	Shaders, Pipelines, NativeOnly int
	Faults                         []string
}

// replay makes all of a recording again, on the browser's device at its default limits.
func replay() (r replayed, _ error) {
	text, err := fs.ReadFile(window.Files("."), "recording.json")
	if err != nil {
		return r, err
	}
	var files recording
	if err := json.Unmarshal(text, &files); err != nil {
		return r, err
	}
	context, err := gpu.Open(gpu.Config{})
	if err != nil {
		return r, err
	}
	defer context.Release()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		scope := gpu.NewScope(context.Device)
		switch path.Ext(name) {
		case ".wgsl":
			if files.nativeOnly(name) {
				r.NativeOnly++
				continue
			}
			r.Shaders++
			compile(scope, name, files[name])
		case ".pipeline":
			var p recordedPipeline
			if err := json.Unmarshal([]byte(files[name]), &p); err != nil {
				return r, fmt.Errorf("%s: %w", name, err)
			}
			if slices.ContainsFunc(p.Shaders, files.nativeOnly) {
				continue
			}
			r.Pipelines++
			if err := files.pipeline(scope, p); err != nil {
				return r, fmt.Errorf("%s: %w", name, err)
			}
		}
		if scope.Err() != nil {
			r.Faults = append(r.Faults, fmt.Sprintf("%s: %v", name, scope.Err()))
		}
	}
	return r, nil
}

// nativeOnly knows the compute rasteriser's shaders, which are made only on a device with 64-bit atomics.
func (r recording) nativeOnly(shader string) bool {
	return strings.Contains(r[shader], "u64(")
}

func (r recording) pipeline(scope *gpu.Scope, p recordedPipeline) error {
	var layouts []*wgpu.BindGroupLayout
	for _, layout := range p.Layouts {
		var entries []wgpu.BindGroupLayoutEntry
		if err := json.Unmarshal([]byte(r[layout]), &entries); err != nil {
			return fmt.Errorf("its layout %q: %w", layout, err)
		}
		layouts = append(layouts, scope.Layout(layout, entries))
	}
	first := p.Shaders[0]
	if p.Render == nil {
		scope.ComputePipeline(compile(scope, first, idle(r[first], p.EntryPoint)), p.EntryPoint, layouts...)
		return nil
	}
	if p.Render.Vertex.Module = compile(scope, first, r[first]); p.Render.Fragment != nil {
		p.Render.Fragment.Module = compile(scope, p.Shaders[1], r[p.Shaders[1]])
	}
	scope.RenderPipeline(*p.Render, layouts...)
	return nil
}

func compile(scope *gpu.Scope, name, code string) *wgpu.ShaderModule {
	return scope.Shader(name, wgsl.File(name, code))
}

// idle has a compute entry point return at once. Tint and Dawn still check and translate all that it refers to,
// but the CPU driver, which would take seconds for each, then has nothing to compile.
func idle(code, entryPoint string) string {
	return regexp.MustCompile(`fn `+entryPoint+`\s*\([^{]*\{`).ReplaceAllString(code, "$0 if true { return; }")
}
