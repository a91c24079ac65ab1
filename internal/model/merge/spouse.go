package merge

import (
	"strings"

	"schedlint/contentpatcher/token"
)

// spellingSpouses lets the Spouse token be written out, as in "spouses/{{Spouse}}.json", for those whom the patch's conditions name.
func (p *Patch) spellingSpouses(v value) value {
	if p == nil || len(v) != 1 || v[0].open == nil {
		return v
	}
	all, own := v[0].open, *v[0].open
	own.spell = func() value {
		spelled := all.spell()
		if spelled != nil {
			return spelled
		}
		for _, condition := range p.Conditions() {
			if !strings.EqualFold(condition.Token.Name, "spouse") || condition.Token.Input != nil || condition.Value.Parts != nil {
				continue
			}
			for _, npc := range token.Set(condition.Value.Text.Value) {
				spelled = spelled.with(all.has(npc).Without(spelled.ready()), npc)
			}
		}
		return spelled
	}
	return open(&own)
}
