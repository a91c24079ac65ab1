package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

// BenchmarkAgainstSchemaCheck runs in turns with SMAPI's JSON schema check. The target is a ratio of at most 1.
func BenchmarkAgainstSchemaCheck(b *testing.B) {
	script, binary, modules := testenv.Shared(b, "peer/schema-check.js"), build(b), b.TempDir()
	if out, err := exec.Command("npm", "install", "--prefix", modules, "ajv@8", "jsonc-parser@3").CombinedOutput(); err != nil {
		b.Skipf("skipped: the schema check needs Node.js and npm: %v\n%s", err, out)
	}
	for _, pack := range []string{"sve/[CP] Stardew Valley Expanded", "rsv/[CP] Ridgeside Village"} {
		b.Run(pack[:3], func(b *testing.B) {
			folder := testenv.Shared(b, "packs/"+pack)
			var ours, theirs samples
			for b.Loop() {
				ours.run(b, check(binary, filepath.Dir(folder)))
				peer := exec.Command("node", script, folder)
				peer.Env = append(peer.Environ(), "NODE_PATH="+filepath.Join(modules, "node_modules"))
				theirs.run(b, peer)
			}
			ours.report(b)
			b.ReportMetric(theirs.medianMilliseconds(), "schema-ms")
			b.ReportMetric(ours.medianMilliseconds()/theirs.medianMilliseconds(), "ratio")
		})
	}
}

func measure(b *testing.B, args ...string) {
	binary := build(b)
	var runs samples
	for b.Loop() {
		runs.run(b, check(binary, args...))
	}
	runs.report(b)
}

// BenchmarkSmallPack has a target of 50 ms.
func BenchmarkSmallPack(b *testing.B) { measure(b, testenv.Fixture(b, "example/broken")) }

// BenchmarkTwoExpansions has a target of 300 MiB.
func BenchmarkTwoExpansions(b *testing.B) {
	measure(b, testenv.Shared(b, "packs/sve"), testenv.Shared(b, "packs/rsv"))
}

// BenchmarkModsFolder has a target of 12 for the ratio of 500 packs to 50.
func BenchmarkModsFolder(b *testing.B) {
	binary, small, large := build(b), modsFolder(b, 50), modsFolder(b, 500)
	var few, many samples
	for b.Loop() {
		few.run(b, check(binary, "--installed", small))
		many.run(b, check(binary, "--installed", large))
	}
	many.report(b)
	b.ReportMetric(few.medianMilliseconds(), "50-packs-ms")
	b.ReportMetric(many.medianMilliseconds()/few.medianMilliseconds(), "ratio")
}

func BenchmarkModsFolderOf2000(b *testing.B) { measure(b, "--installed", modsFolder(b, 2000)) }

// modsFolder writes packs that each add an NPC with lines, an animation, a config option, story stages and walks.
func modsFolder(b *testing.B, count int) string {
	b.Helper()
	root := b.TempDir()
	for i := range count {
		for name, text := range npcPack(i).AllFiles() {
			path := filepath.Join(root, fmt.Sprintf("Pack%04d", i), name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				b.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				b.Fatal(err)
			}
		}
	}
	return root
}

func npcPack(i int) packtest.Pack {
	name := fmt.Sprintf("Villager%04d", i)
	schedule := "Characters/schedules/" + name
	day := func(place string, x, y int) string {
		return fmt.Sprintf(`"%d00 %s %d %d 2 %s_rest \"Strings\\schedules\\%[5]s:hello\"/1900 Town %d %d 2"`, 7+i%5, place, x+i%7, y+i/7%3, name, 28+i%11, 67+i/11%2)
	}
	return packtest.Pack{
		ID:   "Bench." + name,
		Root: `"ConfigSchema": { "Swims": { "AllowValues": "true, false", "Default": "true" } }`,
		Changes: []string{
			packtest.NPC(name),
			packtest.Edit("Data/animationDescriptions", fmt.Sprintf(`"%s_rest": "16/17 18/16"`, name)),
			packtest.Edit("Strings/schedules/"+name, `"hello": "Hello."`),
			packtest.Edit(schedule, `"spring": `+day("Town", 26, 66)+`, "rain": `+day("Saloon", 12, 20)+`, "Tue": `+day("Forest", 88, 22)+`, "Wed": "GOTO Tue"`),
			packtest.Edit(schedule, `"summer": `+day("Beach", 34, 14), packtest.When(`"Swims": true`)),
			packtest.Edit(schedule, `"Tue": `+day("Beach", 34, 14), packtest.When(fmt.Sprintf(`"HasSeenEvent": "%d", "Hearts:%s": "{{Range:6,14}}"`, 9000+i, name))),
		},
	}
}
