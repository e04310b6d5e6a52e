module github.com/sconce3d/sconce/app

go 1.26

require (
	github.com/sconce3d/sconce/gpu v0.1.0
	github.com/sconce3d/sconce/cluster v0.1.0
	github.com/sconce3d/sconce/instancing v0.1.0
	github.com/sconce3d/sconce/sh v0.1.0
	github.com/qmuntal/gltf v0.28.0
	golang.org/x/image v0.48.0
	github.com/alecthomas/kong v1.17.0
	github.com/schollz/progressbar/v3 v3.19.1
	github.com/go-gl/mathgl v1.0.0
	github.com/oliverbestmann/webgpu v1.36.0
	github.com/stretchr/testify v1.12.1
	github.com/x448/float16 v0.8.4
	pgregory.net/rapid v1.3.0
)
