package merge

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/typo"
	"schedlint/internal/result/diag"
)

// UnusedPins lists each --set that changed nothing, because neither the game nor a pack knows its name or its NPC.
func (w *World) UnusedPins() []diag.UnusedPin {
	var unused []diag.UnusedPin
	for _, name := range w.Space.UnusedPins() {
		if !w.knowsPin(name) {
			unused = append(unused, diag.UnusedPin{Setting: name})
		}
	}
	for _, pinned := range w.Space.UnaskedNPCs() {
		names := w.Asset(CharactersAsset).Keys()
		for _, target := range w.Targets() {
			if name, ok := InFolder(target, SchedulesFolder); ok {
				names = append(names, name)
			}
		}
		if !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, pinned.Name) }) {
			meant, found := typo.WithPrefix(pinned.Name, names)
			if !found {
				meant, _ = typo.Nearest(pinned.Name, names)
			}
			unused = append(unused, diag.UnusedPin{Setting: pinned.Setting, NPC: pinned.Name, Meant: meant})
		}
	}
	return unused
}

func (w *World) knowsPin(name string) bool {
	token, _, _ := strings.Cut(name, ":")
	token = strings.TrimSpace(token)
	if contentpatcher.IsBuiltinToken(token) || strings.EqualFold(token, "Rain2") || strings.EqualFold(token, "GameQuery") {
		return true
	}
	id, option, qualified := strings.Cut(name, "/")
	return slices.ContainsFunc(w.Packs, func(pack *Pack) bool {
		if qualified {
			return strings.EqualFold(id, pack.ID) && pack.config[strings.ToLower(option)] != nil
		}
		return pack.config[strings.ToLower(name)] != nil
	})
}
