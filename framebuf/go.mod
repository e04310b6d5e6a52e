module github.com/sconce3d/sconce/framebuf

go 1.26.0
