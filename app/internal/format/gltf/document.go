package gltf

import (
	"encoding/json"

	schema "github.com/qmuntal/gltf"
)

// document is the part of glTF's JSON that is read. It has types of its own where the schema
// package would turn an unknown enum into the default, pad a short vector, or lose an extension.
type document struct {
	Asset              schema.Asset
	ExtensionsUsed     []string
	ExtensionsRequired []string

	Scene       *int
	Scenes      []schema.Scene
	Nodes       []node
	Cameras     []schema.Camera
	Meshes      []mesh
	Skins       []skin
	Animations  []animation
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []schema.Buffer
	Materials   []material
	Textures    []texture
	Samplers    []sampler
	Images      []schema.Image

	Extensions struct {
		Punctual struct{ Lights []light }                   `json:"KHR_lights_punctual"`
		Variants struct{ Variants []struct{ Name string } } `json:"KHR_materials_variants"`
	}
}

type node struct {
	Name                                 string
	Children                             []int
	Matrix, Translation, Rotation, Scale numbers
	Weights                              numbers
	Mesh, Skin, Camera                   *int
	Extensions                           struct {
		Punctual   struct{ Light *int }                `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
		LOD        struct{ IDs []int }                 `json:"MSFT_lod"`
		Visibility struct{ Visible *bool }             `json:"KHR_node_visibility"`
	}
	Extras json.RawMessage // need not be an object
}

type light struct {
	Type      string
	Color     numbers
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
	Extras json.RawMessage // need not be an object
}

type mesh struct {
	Primitives []primitive
	Weights    numbers
}

type primitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
	Targets                 []map[string]int
	Extensions              struct {
		Draco    *dracoPrimitive                     `json:"KHR_draco_mesh_compression"`
		Variants struct{ Mappings []variantMapping } `json:"KHR_materials_variants"`
	}
}

type skin struct {
	InverseBindMatrices *int
	Joints              []int
}

type animation struct {
	Name     string
	Channels []channel
	Samplers []keyframes
}

type channel struct {
	Sampler *int
	Target  struct {
		Node       *int
		Path       string
		Extensions struct {
			Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
	}
}

type keyframes struct {
	Input, Output *int
	Interpolation string
}

type accessor struct {
	BufferView    *int
	ByteOffset    int
	ComponentType componentType
	Normalized    bool
	Count         int
	Type          string
	Sparse        *sparse
}

type sparse struct {
	Count   int
	Indices struct {
		BufferView, ByteOffset int
		ComponentType          componentType
	}
	Values struct{ BufferView, ByteOffset int }
}
