package gltf

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/draco"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// Load reads the default scene of the .gltf or .glb file at the slash-separated path name. The files
// that it refers to must lie in fsys too. Warnings go to warn, which may be nil, on the caller's
// goroutine. Errors and warnings name the place in the file, but not the file.
func Load(fsys fs.FS, name string, warn func(string)) (*asset.Model, error) {
	if warn == nil {
		warn = func(string) {}
	}
	files := &files{Finder: localfile.Finder{FS: fsys}, dir: path.Dir(name), byPath: map[string][]byte{}}
	data, err := files.read(name)
	if err != nil {
		return nil, err
	}
	text, binary, err := split(data)
	if err != nil {
		return nil, err
	}
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	l := &loader{doc: doc, files: files, binary: binary, warn: warn, geometry: geometry{jointsNeeded: map[*asset.Mesh]int{}}}
	if err := l.checkExtensions(); err != nil {
		return nil, err
	}
	if err := l.redirectToDraco(); err != nil {
		return nil, err
	}
	nodes, err := l.scene()
	if err != nil {
		return nil, err
	}
	clips, err := l.clips(nodes)
	if err != nil {
		return nil, err
	}
	if err := l.levels(nodes, clips); err != nil {
		return nil, err
	}
	if err := l.images.decode(); err != nil {
		return nil, err
	}
	return l.model(nodes, clips)
}

// loader holds a document and what has been made of it so far.
type loader struct {
	doc    *document
	files  *files
	binary []byte // a .glb's own buffer
	warn   func(string)

	unpackedBytes int64
	instances     int64

	buffers   memo[int, []byte]
	views     memo[int, []byte]
	geometry  geometry
	meshes    memo[int, []asset.Part]
	materials memo[int, *asset.Material]
	textures  memo[int, asset.Map]
	images    images
	lights    memo[int, *asset.Light]
	copies    memo[copyAccessors, []asset.Transform]
	skins     memo[int, *asset.Skin]
	matrices  memo[int, []mgl32.Mat4]
	keys      memo[flatKey, []float32]

	dracoSources map[*accessor]dracoSource
	dracoMeshes  memo[int, *draco.Mesh] // by view

	defaultMaterial *asset.Material
	extrasOfLights  memo[string, lightExtras]
	// modelNodes takes the index of a node from the file to the model, or to notShown.
	modelNodes []int
	variants   variants
	pointers   pointers
}

var knownExtensions = []string{
	"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_animation_pointer",
	"KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_anisotropy", "KHR_materials_clearcoat",
	"KHR_materials_diffuse_transmission", "KHR_materials_dispersion", "KHR_materials_emissive_strength", "KHR_materials_ior",
	"KHR_materials_iridescence", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_sheen", "KHR_materials_specular",
	"KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants", "KHR_materials_volume",
	"KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility", "KHR_texture_basisu",
	"KHR_texture_transform", "MSFT_lod",
}

func (l *loader) checkExtensions() error {
	for _, name := range l.doc.ExtensionsRequired {
		if !slices.Contains(knownExtensions, name) {
			return fmt.Errorf("extensionsRequired: %.100q is not supported; export the file without it", name)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(l.doc.ExtensionsUsed))) {
		if !slices.Contains(knownExtensions, name) {
			l.warnf("extensionsUsed: %.100q is not supported, and is ignored", name)
		}
	}
	return nil
}

func (l *loader) warnf(format string, args ...any) {
	l.warn(fmt.Sprintf(format, args...))
}

// reserve charges count items of a size to the budget. It comes before each allocation whose size
// the file chooses.
func (l *loader) reserve(count, itemBytes int) error {
	budget := limits.UnpackedBytes + limits.UnpackedGrowth*l.files.bytesRead
	if int64(count) > (budget-l.unpackedBytes)/int64(itemBytes) {
		return fmt.Errorf("the model would unpack to more than the limit of %d MiB plus %d times the size of its files",
			limits.UnpackedBytes>>20, limits.UnpackedGrowth)
	}
	l.unpackedBytes += int64(count) * int64(itemBytes)
	return nil
}
