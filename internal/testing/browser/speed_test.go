package browser

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"schedlint/internal/testing/testenv"
)

// BenchmarkSite times a drop until its report is shown, in turns with the command.
// docs/performance.md has the targets.
func BenchmarkSite(b *testing.B) {
	needChromium(b)
	binary := testenv.Build(b)
	b.Run("SmallPack", func(b *testing.B) { compareSite(b, binary, testenv.Fixture(b, "example/broken")) })
	b.Run("SVE", func(b *testing.B) { compareSite(b, binary, testenv.Shared(b, "packs/sve")) })
	b.Run("Mods", func(b *testing.B) { compareSite(b, binary, testenv.RealMods(b), "--installed") })
}

func compareSite(b *testing.B, binary, folder string, flags ...string) {
	command := func(more ...string) time.Duration {
		args := append([]string{"check", folder, "--game", "builtin", "--fail-on", "never"}, flags...)
		start := time.Now()
		if err := exec.Command(binary, append(args, more...)...).Run(); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	var onSite, asText, asPage time.Duration
	for b.Loop() {
		page := openSite(b)
		page.click("button", "Try the example") // loads the engine
		page.expectAnswer("error")
		start := time.Now()
		page.drop(filepath.Dir(folder), filepath.Base(folder))
		page.expectAnswer("error")
		onSite += time.Since(start)
		page.do(chromedp.Navigate("about:blank")) // frees the engine's memory
		asText += command()
		asPage += command("--format", "html")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(onSite.Milliseconds())/float64(b.N), "ms")
	b.ReportMetric(onSite.Seconds()/asPage.Seconds(), "ratio-to-html")
	b.ReportMetric(onSite.Seconds()/asText.Seconds(), "ratio-to-text")
}
