package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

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
	users := map[string][]recordedPipeline{} // by their first shader
	for name, text := range files {
		if path.Ext(name) == ".pipeline" {
			var p recordedPipeline
			if err := json.Unmarshal([]byte(text), &p); err != nil {
				return r, fmt.Errorf("%s: %w", name, err)
			}
			users[p.Shaders[0]] = append(users[p.Shaders[0]], p)
		}
	}
	// The browser compiles on several threads. This program has one, so these share the device safely.
	var workers sync.WaitGroup
	turns := make(chan struct{}, 4)
	for name := range files {
		if path.Ext(name) != ".wgsl" {
			continue
		}
		if files.nativeOnly(name) {
			r.NativeOnly++
			continue
		}
		r.Shaders, r.Pipelines = r.Shaders+1, r.Pipelines+len(users[name])
		turns <- struct{}{}
		workers.Go(func() {
			if err := files.replay(gpu.NewScope(context.Device), name, users[name]); err != nil {
				r.Faults = append(r.Faults, fmt.Sprintf("%s: %v", name, err))
			}
			<-turns
		})
	}
	workers.Wait()
	return r, nil
}

// nativeOnly knows the compute rasteriser's shaders, which are made only on a device with 64-bit atomics,
// and those that a test has marked because only naga takes them.
func (r recording) nativeOnly(shader string) bool {
	return strings.Contains(r[shader], "u64(") || strings.Contains(r[shader], "/* invalid on purpose */")
}

// replay compiles a shader as it is, and then makes its pipelines.
func (r recording) replay(scope *gpu.Scope, shader string, pipelines []recordedPipeline) error {
	scope.Shader(shader, wgsl.File(shader, r[shader]))
	modules := map[string]*wgpu.ShaderModule{}
	module := func(name string) *wgpu.ShaderModule {
		if modules[name] == nil {
			modules[name] = scope.Shader(name, wgsl.File(name, idle(r[name])))
		}
		return modules[name]
	}
	for _, p := range pipelines {
		var layouts []*wgpu.BindGroupLayout
		for _, layout := range p.Layouts {
			var entries []wgpu.BindGroupLayoutEntry
			if err := json.Unmarshal([]byte(r[layout]), &entries); err != nil {
				return fmt.Errorf("the layout %q: %w", layout, err)
			}
			layouts = append(layouts, scope.Layout(layout, entries))
		}
		if p.Render == nil {
			scope.ComputePipeline(module(shader), p.EntryPoint, layouts...)
			continue
		}
		if p.Render.Vertex.Module = module(shader); p.Render.Fragment != nil {
			p.Render.Fragment.Module = module(p.Shaders[1])
		}
		scope.RenderPipeline(*p.Render, layouts...)
	}
	return scope.Err()
}

// idle has every entry point return at once. Tint and Dawn still check and translate all that it refers to,
// but the CPU driver, which would take seconds for each, then has nothing to compile.
func idle(code string) string {
	parts := strings.Split(code, "@")
	for i, entry := 1, false; i < len(parts); i++ {
		for _, stage := range [...]string{"compute", "vertex", "fragment"} {
			entry = entry || strings.HasPrefix(parts[i], stage) && !strings.Contains(lastLine(parts[i-1]), "//")
		}
		if head, body, opens := strings.Cut(parts[i], "{"); entry && opens {
			result := strings.TrimSpace(head[strings.LastIndex(head, ")")+1:])
			if result = strings.TrimSpace(strings.TrimPrefix(result, "->")); result != "" {
				result += "()"
			}
			parts[i], entry = head+"{ if true { return "+result+"; }"+body, false
		}
	}
	return strings.Join(parts, "@")
}

func lastLine(text string) string { return text[strings.LastIndex(text, "\n")+1:] }
