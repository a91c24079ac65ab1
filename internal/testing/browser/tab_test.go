package browser

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience bounds one test, so that a page that never answers fails it.
const patience = 2 * time.Minute

// afterAll undoes what the tests share.
var afterAll []func()

func TestMain(m *testing.M) {
	m.Run()
	for _, undo := range afterAll {
		undo()
	}
}

var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	afterAll = append(afterAll, stop, release)
	return ctx, chromedp.Do(ctx)
})

// A tab is one test's page. Any message on its console fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

func needChromium(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("skipped: needs chromium on PATH")
	}
}

func newTab(t testing.TB) tab {
	t.Helper()
	needChromium(t)
	shared, err := chromium()
	if err != nil {
		t.Fatal(err)
	}
	limited, cancel := context.WithTimeout(shared, patience)
	ctx, closeTab := chromedp.NewContext(limited)
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the console has: %s", message.Text)
		}
	})
	t.Cleanup(func() {
		closeTab()
		cancel()
		reading.Wait()
	})
	b := tab{t, ctx}
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.do(chromedp.EmulateViewport(1400, 900))
	return b
}

func (b tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func call[Params, Reply any](b tab, command cdp.Command[Params, Reply], params Params) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.must(err)
}

// helpers are in scope in every expression. On the site, they look in the report's frame too.
const helpers = `
	const $$ = (s) => [document, document.querySelector("iframe")?.contentDocument].flatMap((root) => [...root?.querySelectorAll(s) ?? []]);
	const $ = (s) => $$(s)[0];
	const texts = (s) => $$(s).map((node) => node.textContent.trim());
	const named = (s, text) => $$(s).find((node) => node.textContent.includes(text));
	const control = (label) => $('[aria-label="' + label + '"]');
	const enter = (label, value) => {
		const node = control(label);
		node.value = value;
		for (const type of ["input", "change"]) node.dispatchEvent(new Event(type));
	};
	const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
`

// run evaluates an expression, and waits for the events that it queued.
func (b tab) run(expression string) string {
	b.Helper()
	script := "(async () => {" + helpers + "const value = await (" + expression + "); await frame(); return String(value); })()"
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b tab) expect(expression, want string) {
	b.Helper()
	if got := b.run(expression); got != want {
		b.Errorf("%s\n got: %s\nwant: %s", expression, got, want)
	}
}

func (b tab) waitFor(condition string) {
	b.Helper()
	b.run(`(async () => { while (!(` + condition + `)) await frame(); })()`)
}

// click clicks the first match of a selector that holds some text.
func (b tab) click(selector, text string) {
	b.Helper()
	b.run("named(`" + selector + "`, `" + text + "`).click()")
}

func (b tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}
