package check

import "schedlint/internal/atlas"

// atlas gives the merged maps. Each is merged when a walk first needs it.
func (p *Pass) atlas() *atlas.Atlas {
	if p.walks.atlas == nil {
		p.walks.atlas = atlas.New(p.Cast)
	}
	return p.walks.atlas
}

// walkState is what the walk rules share.
type walkState struct {
	atlas *atlas.Atlas
}
