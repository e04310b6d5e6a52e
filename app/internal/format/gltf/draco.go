package gltf

type dracoPrimitive struct {
	BufferView *int
	Attributes map[string]int
}
