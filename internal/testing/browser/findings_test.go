package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"schedlint/internal/engine"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/workspace/suppress"
)

// rules lists those of some rules' findings that are shown.
func rules(names ...string) string {
	return `texts("#findings .rule").filter((rule) => "` + strings.Join(names, " ") + `".includes(rule))`
}

func TestAFilterSaysWhatItHides(t *testing.T) {
	b := openReport(t, "view=npc&npc=Abigail&day=spring-2",
		mod("A", packtest.Edit(abigails, `"Tue": "GOTO Teu"`), packtest.Edit(abigails, `"Thu": "900 Twon 40 66"`)))
	b.click(".day-finding", "Teu")
	b.expect(`texts("#findings .rule")`, "missing-goto-target")
	b.expect(`$("#hidden-findings").textContent`, "Showing 1 of 2: only the one that you chose. Hidden:1 errorShow all")
	b.click("#hidden-findings a", "Show all")
	b.expect(`[texts("#findings .rule"), $("#hidden-findings").textContent]`, "missing-goto-target,unknown-location,")

	b.goTo("view=findings&npc=Sam")
	b.expect(`[control("NPC").value, $("#hidden-findings span").textContent]`, "Sam,Showing 0 of 2: only about Sam. Hidden:")
	b.click("#tabs a", "Findings")
	b.run(`enter("Search", "THU twon")`)
	b.waitFor(`location.hash.includes("twon")`)
	b.do(chromedp.Reload())
	b.expect(`[texts("#findings .rule"), texts("mark")]`, "unknown-location,Twon")
}

func TestSearchAndTheNPCMenuSeeAFindingsOtherPlaces(t *testing.T) {
	b := openReport(t, "", mod("A", packtest.Edit(abigails, `"Thu": "900 Twon 40 66"`), packtest.Edit("Characters/schedules/Sam", `"winter_9": "900 Twon 41 66"`)))
	b.expect(`[...control("NPC").options].map((option) => option.value)`, ",Abigail,Sam")
	b.run(`enter("NPC", "Sam"), enter("Search", "winter_9")`)
	b.expect(rules("unknown-location"), "unknown-location")
	b.goTo("view=npc")
	b.expect(`$$(".npc-list .sign.error").length`, "2")
}

func TestALongListComesInPages(t *testing.T) {
	var keys []string
	for i := range 110 {
		keys = append(keys, fmt.Sprintf(`"%s_%d": "GOTO gone%d"`, []string{"spring", "summer", "fall", "winter"}[i%4], i/4+1, i))
	}
	b := openReport(t, "view=findings&text=missing-goto-target", mod("A", packtest.Edit(abigails, strings.Join(keys, ",\n"))))
	b.expect(`$$(".finding").length`, "100")
	b.click(".more", "10 left")
	b.do(chromedp.Reload())
	b.expect(`[$$(".finding").length, $(".more").hidden]`, "110,true")
}

func TestPinsAreShownOnEveryTab(t *testing.T) {
	b := newTab(t)
	b.show(b.check(files(mod("A", packtest.Edit(abigails, `"winter_2": "GOTO Teu"`, packtest.When(`"Season": "winter"`)))),
		engine.Options{Set: []string{"Season=fall"}, NPCs: []string{"Abigail"}}), "")
	b.expect(`$(".all-clear h2").textContent`, "Nothing new to fix in what was checked")
	b.everyView(func(string) { b.expect(`texts("#scope code")`, "Season=fall,Abigail") })
}

func TestTheModsTabGivesNoFalseAllClear(t *testing.T) {
	wednesday := func(id, x string) packtest.Pack {
		return mod(id, packtest.Edit(abigails, `"Wed": "900 Town `+x+` 66"`))
	}
	folder := files(wednesday("A", "40"), wednesday("B", "41"), mod("C", packtest.Edit(abigails, `"fall_1": "900 Town 42 66"`)))
	addPack(folder, "Copy", wednesday("A", "43"))
	const said = `[...texts(".pair summary .badge"), ...texts("main > .lead").slice(0, -1)].join(" | ")`
	b := newTab(t)
	for _, c := range []struct {
		paths, with []string
		accepted    bool
		want        string
	}{
		{[]string{"A", "C"}, nil, false, "No conflict was found between the checked mods and the others here."},
		{[]string{"A"}, []string{"B"}, false, "1 warning"},
		{[]string{"A", "B"}, nil, true, "1 accepted"},
		{[]string{"C"}, []string{"A", "B"}, false, "not checked | 2 mods were only merged with. Conflicts among those were not looked for."},
		{[]string{"A", "Copy"}, nil, false, "same ID"},
		{[]string{"A"}, []string{"Copy"}, false,
			"A (Copy) was left out, so its conflicts are not known: it has the same ID as a mod here, and the game loads neither if both are installed."},
	} {
		checked := b.check(folder, engine.Options{Paths: c.paths, With: c.with})
		if c.accepted {
			suppress.NewBaseline(checked.Result, nil).Hide(checked.Result, suppress.Catalogue)
		}
		b.show(checked, "view=mods")
		b.expect(said, c.want)
		if c.accepted {
			b.expect(`texts(".pair .rule")`, "conflict-same-key")
			b.click("#tabs a", "Findings")
			b.expect(`texts("#accepted .badge")`, "1 warning")
		}
	}
}

func TestCoverageStandsBesideTheVerdict(t *testing.T) {
	const header = `[$(".coverage").textContent, $("#seal").textContent]`
	b := openReport(t, "", mod("A", packtest.Edit(abigails, `"fall_1": "900 Town 40 66/1200 Town 41 66"`)))
	b.expect(header, "Checked 2 of 2 stops.,✓")

	addOn := mod("A", packtest.Edit(abigails, `"fall_1": "900 Town 40 66/1200 Other.Cove_Bay 41 66"`))
	addOn.Manifest = `"Dependencies": [{"UniqueID": "Other.Cove"}]`
	b.show(b.check(files(addOn), engine.Options{}), "")
	b.expect(header, "Checked 1 of 2 stops.,?")
}
