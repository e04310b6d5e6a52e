//go:build !js

package gpu

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// backendNames are those that wgpu takes in WGPU_BACKEND.
var backendNames = map[string]wgpu.BackendType{
	"vulkan": wgpu.BackendTypeVulkan, "vk": wgpu.BackendTypeVulkan,
	"metal": wgpu.BackendTypeMetal, "mtl": wgpu.BackendTypeMetal,
	"dx12": wgpu.BackendTypeD3D12, "d3d12": wgpu.BackendTypeD3D12,
}

// choose returns the places in a list of the adapters that the config, or else the environment, allows.
func (c Config) choose(all []wgpu.AdapterInfo) (chosen []int, _ error) {
	name, backend := cmp.Or(c.Adapter, os.Getenv("WGPU_ADAPTER_NAME")), cmp.Or(c.Backend, os.Getenv("WGPU_BACKEND"))
	var allowed []wgpu.BackendType
	for _, word := range strings.FieldsFunc(strings.ToLower(backend), func(r rune) bool { return r == ',' || r == ' ' }) {
		kind, known := backendNames[word]
		if !known {
			return nil, fmt.Errorf("%s %q is not vulkan, metal or dx12", sourceOf(c.Backend, "the backend", "WGPU_BACKEND"), word)
		}
		allowed = append(allowed, kind)
	}
	if len(all) == 0 {
		return nil, ErrNoAdapter
	}
	var names, asked []string
	for i, info := range all {
		if strings.Contains(strings.ToLower(info.Device), strings.ToLower(name)) && (allowed == nil || slices.Contains(allowed, info.BackendType)) {
			chosen = append(chosen, i)
		}
		names = append(names, nameOf(info))
	}
	if chosen != nil {
		return chosen, nil
	}
	if name != "" {
		asked = append(asked, fmt.Sprintf("%s %q", sourceOf(c.Adapter, "the name", "WGPU_ADAPTER_NAME"), name))
	}
	if allowed != nil {
		asked = append(asked, fmt.Sprintf("%s %q", sourceOf(c.Backend, "the backend", "WGPU_BACKEND"), backend))
	}
	return nil, fmt.Errorf("no adapter matches %s; this machine has %s", strings.Join(asked, " and "), strings.Join(names, ", "))
}

// sourceOf names the variable if a choice came from there, as its user may have forgotten it.
func sourceOf(configured, setting, variable string) string {
	if configured == "" {
		return variable
	}
	return setting
}

func nameOf(info wgpu.AdapterInfo) string {
	return fmt.Sprintf("%s on %v", info.Device, info.BackendType)
}
