package villager

import (
	"path"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// MissingPortrait finds an NPC who cannot spawn for lack of a portrait.
var MissingPortrait = &check.Rule{
	ID:       "missing-portrait",
	Severity: diag.Error,
	Summary:  "An NPC has no portrait, and so never appears.",
	Doc: "The game needs the asset `Portraits/<name>` to spawn an NPC, where the name is `TextureName` or else the NPC's key. " +
		"Without it the log says \"Failed to spawn NPC\" every night. A portrait in `Appearance` is not enough, and nor is an `EditImage` patch. " +
		"Nothing is reported if the portrait is loaded in some game state, or if the NPC is not meant to spawn. " +
		"It is a warning if the file is missing only for some values of a token in `FromFile`.",
	Bad: `{ "Action": "Load", "Target": "Characters/Wren", "FromFile": "assets/sprite.png" }`,
	Good: `{ "Action": "Load", "Target": "Characters/Wren", "FromFile": "assets/sprite.png" },` + "\n" +
		`{ "Action": "Load", "Target": "Portraits/Wren", "FromFile": "assets/portrait.png" }`,
	Run: run(func(v *checker) {
		for _, r := range v.Cast.Records() {
			if gap := r.Variant.Gap; gap != nil {
				v.UnverifiedGap(v.aboutEntry(r), r.Name, gap, r.Name+"'s entry in Data/Characters depends on")
			}
		}
		v.eachSpawning(func(r *npcs.Record) {
			if v.lacksImage(r, merge.PortraitsFolder) {
				v.needImage(r, "portrait", merge.PortraitsFolder, r.Name+` never appears, and the log says "Failed to spawn NPC"`)
			} else {
				v.checkFiles(r, "portrait", merge.PortraitsFolder)
			}
		})
	}),
}

// MissingSprite finds an NPC who is drawn as an error icon.
var MissingSprite = &check.Rule{
	ID:       "missing-sprite",
	Severity: diag.Error,
	Summary:  "An NPC has no sprite sheet.",
	Doc: "The game draws an NPC from the asset `Characters/<name>`, where the name is `TextureName` or else the NPC's key. " +
		"Without it the NPC is an error icon, and nothing is logged. A `Sprite` in `Appearance` can stand in for it.",
	Bad: `{ "Action": "Load", "Target": "Portraits/Wren", "FromFile": "assets/portrait.png" }`,
	Good: `{ "Action": "Load", "Target": "Portraits/Wren", "FromFile": "assets/portrait.png" },` + "\n" +
		`{ "Action": "Load", "Target": "Characters/Wren", "FromFile": "assets/sprite.png" }`,
	Run: run(func(v *checker) {
		v.eachSpawning(func(r *npcs.Record) {
			if v.lacksSprite(r) && !v.lacksBothLoads(r) {
				v.needImage(r, "sprite", merge.SpritesFolder, r.Name+" is drawn as an error icon, and nothing is logged")
			} else if !v.lacksImage(r, merge.SpritesFolder) {
				v.checkFiles(r, "sprite", merge.SpritesFolder)
			}
		})
	}),
}

// ArtLeftOut takes the missing images of a pack that has none of them.
var ArtLeftOut = &check.Rule{
	ID:       check.ArtLeftOutID,
	Severity: diag.Warning,
	Summary:  "A pack's images are all missing, or are Git LFS pointers.",
	Doc: "Some repositories leave out their art. If a pack's `FromFile` fields name two or more images and none is there, or they are " +
		"Git LFS pointers, `check` gives this one warning in place of an error for each portrait, sprite and tilesheet. " +
		"`pack` gives the errors, since players need the images.",
}

func (v *checker) lacksImage(r *npcs.Record, folder string) bool {
	return !v.World.Supply(folder + r.Texture()).Exists.Overlaps(r.Spawns)
}

// checkFiles finds the Load of an image that has its file in only some states, as with a token in FromFile.
func (v *checker) checkFiles(r *npcs.Record, kind, folder string) {
	supply := v.World.Supply(folder + r.Texture())
	for _, problem := range supply.Problems {
		if problem.Kind == merge.LoadMissingFile {
			c := check.AboutProblem(problem)
			c.NPC, c.Runs, c.Fault, c.LacksImage = r.Name, c.Runs.And(r.Spawns), c.Fault.Without(supply.Exists), true
			v.Report(c.LowerTo(diag.Warning).WithEffect("%s then has no %s, and Content Patcher logs an error", r.Name, kind))
		}
	}
}

func (v *checker) lacksSprite(r *npcs.Record) bool {
	if !v.lacksImage(r, merge.SpritesFolder) {
		return false
	}
	if v.otherSprites == nil {
		v.otherSprites = v.withOtherSprites()
	}
	return !v.otherSprites[r.Name]
}

// lacksBothLoads reports whether no patch even tries to load either image. That is one mistake, and the portrait's finding names both.
func (v *checker) lacksBothLoads(r *npcs.Record) bool {
	untried := func(folder string) bool {
		asset := folder + r.Texture()
		supply := v.World.Supply(asset)
		return supply.Exists == state.Never && len(supply.Loads) == 0 && len(v.RefusedFor(asset)) == 0 && !v.Supplied.HasAsset(asset)
	}
	return untried(merge.PortraitsFolder) && untried(merge.SpritesFolder) && v.lacksSprite(r)
}

// withOtherSprites gives the NPCs for whom Appearance names a sprite that some patch loads or the game has.
func (v *checker) withOtherSprites() map[string]bool {
	names := map[string]bool{}
	for _, field := range v.fieldsOf(merge.CharactersAsset, func(f merge.Field) bool { return f.Is("appearance", "sprite") }) {
		for _, sprite := range field.By.Expand(field.Value) {
			name := sprite.Text.Value
			if sprite.Gap != nil || merge.IsPackFile(name) || v.World.Game.Has(name) || len(v.World.PatchesFor(name)) > 0 {
				names[field.Entry] = true
			}
		}
	}
	return names
}

func (v *checker) needImage(r *npcs.Record, kind, folder, effect string) {
	asset := contentpatcher.AssetName(folder + r.Texture())
	c, field := v.aboutMember(r, r.TextureName, func(f merge.Field) bool { return f.Path[0] == "texturename" })
	c = c.Say("%s has no %s: nothing loads %s", r.Name, kind, asset).WithEffect("%s", effect).
		WithHelp(`add a Load patch with the Target %s, from a PNG file`, check.Quote(asset))
	if !v.IsChecked(c) {
		return
	}
	if sprite := merge.SpritesFolder + r.Texture(); folder == merge.PortraitsFolder && v.lacksBothLoads(r) {
		c = c.Say("%s has no portrait and no sprite: nothing loads %s or %s", r.Name, asset, sprite).
			WithHelp("add Load patches with the Targets %s and %s, each from a PNG file", check.Quote(asset), check.Quote(sprite))
	}
	if meant, load := v.loadedUnderOtherName(c.Patch.Pack, folder, r.Texture()); load != nil {
		c = c.Also(load.Pack, load.Target.Text.Span(), "%s is loaded here", folder+meant).
			WithHelp(`the pack loads %s: change that Target to %s, or give %s "TextureName": %s`, folder+meant, check.Quote(asset), r.Name, check.Quote(meant))
		if field != nil {
			c = c.WithHelp("did you mean %s?", check.Quote(meant))
		}
	}
	if load := v.loadedInOtherFolder(c.Patch.Pack, folder, r.Texture()); load != nil {
		c = c.Also(load.Pack, load.Target.Text.Span(), "that Target is here").
			WithHelp("a patch loads it into a misspelt folder: write %s in its Target", check.Quote(folder))
	}
	v.NeedSupply(check.Need{Claim: c, Kind: kind, Name: asset, Image: true, OfOwnNPC: r.IsNew()}, v.World.Supply(asset))
}

// loadedInOtherFolder finds a pack's Load that has the right name in a folder such as "Portrait/".
func (v *checker) loadedInOtherFolder(pack *merge.Pack, folder, texture string) *merge.Patch {
	for _, target := range v.World.Targets() {
		written, name := path.Split(target)
		if !strings.EqualFold(name, texture) || strings.EqualFold(written, folder) {
			continue
		}
		if _, near := typo.Nearest(written, []string{folder}); !near {
			continue
		}
		for _, patch := range v.World.PatchesFor(target) {
			if patch.Pack == pack && patch.Action == contentpatcher.Load {
				return patch
			}
		}
	}
	return nil
}

// loadedUnderOtherName finds an image that a pack loads under a name that is nearly the one needed.
func (v *checker) loadedUnderOtherName(pack *merge.Pack, folder, texture string) (string, *merge.Patch) {
	loads := map[string]*merge.Patch{}
	var names []string
	for _, target := range v.World.Targets() {
		name, inFolder := merge.InFolder(target, folder)
		if !inFolder || strings.EqualFold(name, texture) {
			continue
		}
		for _, patch := range v.World.PatchesFor(target) {
			if patch.Pack == pack && patch.Action == contentpatcher.Load {
				loads[name], names = patch, append(names, name)
			}
		}
	}
	meant, found := typo.WithPrefix(texture, names)
	if !found {
		meant, _ = typo.Nearest(texture, names)
	}
	return meant, loads[meant]
}
