package gpu

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// LayoutEntries numbers entries from firstBinding, in order, and makes them visible to stages.
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage, entries ...wgpu.BindGroupLayoutEntry) []wgpu.BindGroupLayoutEntry {
	numbered := make([]wgpu.BindGroupLayoutEntry, len(entries))
	for i, entry := range entries {
		entry.Binding, entry.Visibility = firstBinding+uint32(i), stages
		numbered[i] = entry
	}
	return numbered
}

// Uniform is the layout of a var<uniform>.
func Uniform() wgpu.BindGroupLayoutEntry { return buffer(wgpu.BufferBindingTypeUniform) }

// Storage is the layout of a var<storage, read>.
func Storage() wgpu.BindGroupLayoutEntry { return buffer(wgpu.BufferBindingTypeReadOnlyStorage) }

// WritableStorage is the layout of a var<storage, read_write>.
func WritableStorage() wgpu.BindGroupLayoutEntry { return buffer(wgpu.BufferBindingTypeStorage) }

func buffer(kind wgpu.BufferBindingType) wgpu.BindGroupLayoutEntry {
	return wgpu.BindGroupLayoutEntry{Buffer: wgpu.BufferBindingLayout{Type: kind}}
}

// Texture is the layout of a sampled texture.
func Texture(sample wgpu.TextureSampleType, dimension wgpu.TextureViewDimension) wgpu.BindGroupLayoutEntry {
	return wgpu.BindGroupLayoutEntry{Texture: wgpu.TextureBindingLayout{SampleType: sample, ViewDimension: dimension}}
}

// WritableTexture is the layout of a write-only storage texture.
func WritableTexture(format wgpu.TextureFormat, dimension wgpu.TextureViewDimension) wgpu.BindGroupLayoutEntry {
	return wgpu.BindGroupLayoutEntry{StorageTexture: wgpu.StorageTextureBindingLayout{
		Access: wgpu.StorageTextureAccessWriteOnly, Format: format, ViewDimension: dimension,
	}}
}

// Sampler is the layout of a sampler.
func Sampler(kind wgpu.SamplerBindingType) wgpu.BindGroupLayoutEntry {
	return wgpu.BindGroupLayoutEntry{Sampler: wgpu.SamplerBindingLayout{Type: kind}}
}

// Entries numbers entries from firstBinding, in order.
func Entries(firstBinding uint32, entries ...wgpu.BindGroupEntry) []wgpu.BindGroupEntry {
	numbered := make([]wgpu.BindGroupEntry, len(entries))
	for i, entry := range entries {
		entry.Binding = firstBinding + uint32(i)
		numbered[i] = entry
	}
	return numbered
}

// Bind is the entry for a whole buffer, a texture view or a sampler.
func Bind[T *wgpu.Buffer | *wgpu.TextureView | *wgpu.Sampler](resource T) (entry wgpu.BindGroupEntry) {
	switch r := any(resource).(type) {
	case *wgpu.Buffer:
		entry.Buffer, entry.Size = r, wgpu.WholeSize
	case *wgpu.TextureView:
		entry.TextureView = r
	case *wgpu.Sampler:
		entry.Sampler = r
	}
	return entry
}

// Bytes returns the memory of a value that holds no pointers, for uploading. For slices, see wgpu.ToBytes.
func Bytes[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// Workgroups returns how many workgroups of a size cover count items.
func Workgroups(count, size int) uint32 { return uint32((count + size - 1) / size) }
