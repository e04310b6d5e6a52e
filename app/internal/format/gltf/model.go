package gltf

import "github.com/sconce3d/sconce/app/asset"

// model puts together what has been converted, once the images are decoded.
func (l *loader) model(nodes []asset.Node, clips []asset.Clip) (*asset.Model, error) {
	if err := l.convertGloss(); err != nil {
		return nil, err
	}
	return &asset.Model{Nodes: nodes, Clips: clips, Rest: l.pointers.rest, Variants: l.modelVariants()}, nil
}
