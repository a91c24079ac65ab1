package merge

import (
	"strings"

	"schedlint/contentpatcher/token"
)

// listingSpouses lets the Spouse token be written out, as in "spouses/{{Spouse}}.json", for those whom the patch's conditions name.
func (p *Patch) listingSpouses(v value) value {
	if p == nil || len(v) != 1 || v[0].open == nil {
		return v
	}
	all, own := v[0].open, *v[0].open
	own.list = func() value {
		listed := all.list()
		if listed != nil {
			return listed
		}
		for _, condition := range p.Conditions() {
			if !strings.EqualFold(condition.Token.Name, "spouse") || condition.Token.Input != nil || condition.Value.Parts != nil {
				continue
			}
			for _, npc := range token.Set(condition.Value.Text.Value) {
				listed = listed.with(all.has(npc).Without(listed.ready()), npc)
			}
		}
		return listed
	}
	return open(&own)
}
