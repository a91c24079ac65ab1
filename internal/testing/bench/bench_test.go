package bench

import (
	"os/exec"
	"path/filepath"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

const sve, ridgeside = "packs/sve/[CP] Stardew Valley Expanded", "packs/rsv/[CP] Ridgeside Village"

// BenchmarkAgainstSchemaCheck runs in turns with SMAPI's JSON schema check. docs/performance.md has the targets.
func BenchmarkAgainstSchemaCheck(b *testing.B) {
	script, binary, modules := testenv.Shared(b, "peer/schema-check.js"), testenv.Build(b), b.TempDir()
	if out, err := exec.Command("npm", "install", "--prefix", modules, "ajv@8", "jsonc-parser@3").CombinedOutput(); err != nil {
		b.Skipf("skipped: the schema check needs Node.js and npm: %v\n%s", err, out)
	}
	compare := func(name, pack string, args ...string) {
		b.Run(name, func(b *testing.B) {
			var ours, theirs samples
			for b.Loop() {
				ours.run(b, check(binary, args...))
				peer := exec.Command("node", script, testenv.Shared(b, pack))
				peer.Env = append(peer.Environ(), "NODE_PATH="+filepath.Join(modules, "node_modules"))
				theirs.run(b, peer)
			}
			ours.reportAgainst(b, theirs, "schema-ms")
		})
	}
	expansions := func(suffix string) {
		compare("SVE"+suffix, sve, filepath.Dir(testenv.Shared(b, sve)))
		compare("Ridgeside"+suffix, ridgeside, filepath.Dir(testenv.Shared(b, ridgeside)))
	}
	expansions("WithHugePages")
	withoutHugePages(b)
	expansions("")
	mods := testenv.RealMods(b)
	compare("ModsInstalled", sve, "--installed", mods)
	compare("ModsOpen", sve, mods)
}

func measure(b *testing.B, args ...string) {
	binary := testenv.Build(b)
	withoutHugePages(b)
	var runs samples
	for b.Loop() {
		runs.run(b, check(binary, args...))
	}
	runs.report(b)
}

func BenchmarkSmallPack(b *testing.B) { measure(b, testenv.Fixture(b, "example/broken")) }

func BenchmarkTwoExpansions(b *testing.B) {
	measure(b, testenv.Shared(b, "packs/sve"), testenv.Shared(b, "packs/rsv"))
}

// BenchmarkTenTimesTheMods has a target of 13 for each ratio.
func BenchmarkTenTimesTheMods(b *testing.B) {
	binary := testenv.Build(b)
	withoutHugePages(b)
	compare := func(name string, count int, generate func(int) packtest.Pack, others ...packtest.Pack) {
		b.Run(name, func(b *testing.B) {
			small, large := modsFolder(b, count/10, generate, others...), modsFolder(b, count, generate, others...)
			var few, many samples
			for b.Loop() {
				few.run(b, check(binary, "--installed", small))
				many.run(b, check(binary, "--installed", large))
			}
			many.reportAgainst(b, few, "tenth-ms")
		})
	}
	compare("500Villagers", 500, npcPack)
	compare("500SharingTiles", 500, sharingPack)
	compare("100BehindAWall", 100, signPack, beachWall())
}
