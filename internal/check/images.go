package check

import (
	"fmt"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// ArtLeftOutID is the rule that takes every missing image of a pack whose repository leaves out its art.
const ArtLeftOutID = "art-left-out"

// asArtLeftOut turns a claim about a missing image into the pack's one warning, if the pack has none of its images.
func (p *Pass) asArtLeftOut(c Claim) Claim {
	if !c.LacksImage || p.release || p.artLeftOut == nil || c.Patch == nil || !c.Runs.Overlaps(c.Fault) {
		return c
	}
	switch art := c.Patch.Pack.MissingArt(); {
	case art == nil:
		return c
	case art.Pointers:
		return p.aboutPointers(c, art.First.FromFile.Text.Span())
	default:
		return p.aboutArt(c, art.First.FromFile.Text.Span()).Say("none of the %d images that this pack names is there", art.Images).
			WithHelp("if the images are kept elsewhere on purpose, check a folder that has them before you release")
	}
}

func (p *Pass) aboutArt(need Claim, at source.Span) Claim {
	c := Claim{Finding: diag.Finding{Span: at, NPC: need.NPC}, Mod: need.Mod, Runs: state.Always, Fault: state.Always, As: p.artLeftOut, Cause: "art"}
	return c.WithEffect("none, if players get the images; without them, its NPCs do not appear and its maps do not load")
}

func (p *Pass) aboutPointers(need Claim, at source.Span) Claim {
	return p.aboutArt(need, at).Say("this pack has Git LFS pointers in place of images").
		WithHelp(`run "git lfs pull"; in a workflow, give actions/checkout "lfs: true"`)
}

// leaveImageToMods lists an image as unverified while a mod that is required or asked for is absent, since even a library may hold images.
func (p *Pass) leaveImageToMods(n Need) bool {
	if !n.Image {
		return false
	}
	absent, why := p.Mods.Absent(n.Patch.Pack), "which this pack requires"
	asked := slices.DeleteFunc(n.Patch.ModsAskedAbout(), func(id string) bool {
		return p.World.Mod(id) != nil || !n.Runs.And(n.Fault).Overlaps(p.World.HasMod(id)) || !n.Runs.And(n.Fault).Implies(p.World.HasMod(id))
	})
	if len(asked) > 0 {
		absent, why = asked, Because(mods.Evidence{Sign: mods.AskedFor})
	}
	if len(absent) == 0 {
		return false
	}
	names := state.List(absent, "or")
	p.Unverified(n.Claim, diag.AbsentMod, n.Name, fmt.Sprintf("the %s %s may come from %s, %s", n.Kind, Quote(n.Name), names, why),
		"pass "+names+" with --with")
	return true
}

// NeedSupply gives the verdict on an image or a map that no state has. If a Load was meant to supply it, the finding is there.
func (p *Pass) NeedSupply(n Need, supply *merge.Supply) {
	if p.Supplied.HasAsset(n.Name) || !p.IsChecked(n.Claim) {
		return
	}
	atFile := func(by *merge.Patch, message string) Claim {
		c := n.Also(n.Patch.Pack, n.Span, "it is needed here").Say("%s", message)
		if by.Pack.Checked {
			c.Mod, c.Patch, c.Span, c.LacksImage = by.Pack.Mod, by, by.FromFile.Text.Span(), n.Image
		}
		return c
	}
	if len(supply.Pointers) > 0 {
		file := supply.Pointers[0]
		c := atFile(file.By.Patch, fmt.Sprintf("the file %s, which should be loaded as %s, is a Git LFS pointer and no image", Quote(file.Path), n.Name))
		if c = c.WithHelp(`run "git lfs pull" to get the image`); !p.release && c.Patch.Pack.MissingArt() == nil {
			c = p.aboutPointers(c, c.Span)
		}
		p.Report(c)
		return
	}
	if i := slices.IndexFunc(supply.Problems, func(problem merge.Problem) bool { return problem.Kind == merge.LoadMissingFile }); i >= 0 {
		p.Report(atFile(supply.Problems[i].Patch, supply.Problems[i].Message).WithHelp("%s", supply.Problems[i].Suggestion))
		return
	}
	// Any other fault of a Load is now worth the finding that it has of its own.
	p.Used.MarkNeeded(n.Name)
	for _, load := range supply.Loads[:min(1, len(supply.Loads))] {
		n.Claim = n.Also(load.Pack, load.Target.Text.Span(), "it is loaded here%s", Prefixed(", when ", load.ConditionWords())).
			WithHelp("a patch loads it, but never applies while it is needed: change that patch's When")
	}
	n.Setting, n.Known = "assets", func() []string { return nil }
	p.ReportMissing(n)
}
