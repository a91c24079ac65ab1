package report

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"schedlint/internal/result"
)

// browser drives one tab of headless Chromium through the DevTools pipe. Any console message fails the test.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
	loaded   bool
}

type params map[string]any

func startBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("skipped: needs chromium on PATH, and a system that passes it a pipe")
	}
	commandsIn, commands := pipe(t)
	replies, repliesOut := pipe(t)
	// Chromium's helpers may still write to the profile as it closes, which t.TempDir would call a failure.
	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		t.Fatal(err)
	}
	chromium := exec.Command(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		chromium.Args = append(chromium.Args, "--no-sandbox")
	}
	chromium.ExtraFiles = []*os.File{commandsIn, repliesOut}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	_ = repliesOut.Close() // so that a crash ends our reading
	watchdog := time.AfterFunc(3*time.Minute, func() { _ = chromium.Process.Kill() })
	t.Cleanup(func() {
		_ = commands.Close() // Chromium quits when its pipe closes
		_ = chromium.Wait()
		watchdog.Stop()
		_ = os.RemoveAll(profile)
	})

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	tab := b.call("Target.createTarget", params{"url": "about:blank"}).Get("targetId").Str
	b.session = b.call("Target.attachToTarget", params{"targetId": tab, "flatten": true}).Get("sessionId").Str
	for _, domain := range []string{"Page", "Runtime", "Log"} {
		b.call(domain+".enable", params{})
	}
	return b
}

func pipe(t *testing.T) (r, w *os.File) {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	return r, w
}

func (b *browser) call(method string, arguments params) gjson.Result {
	b.t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": arguments}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	encoded, err := json.Marshal(command)
	if err == nil {
		_, err = b.commands.Write(append(encoded, 0))
	}
	if err != nil {
		b.t.Fatal(err)
	}
	for {
		if message := b.receive(); int(message.Get("id").Int()) == b.lastID {
			if message.Get("error").Exists() || message.Get("result.exceptionDetails").Exists() {
				b.t.Fatalf("%s %v: %s", method, arguments, message.Raw)
			}
			return message.Get("result")
		}
	}
}

func (b *browser) receive() gjson.Result {
	b.t.Helper()
	text, err := b.replies.ReadString(0)
	if err != nil {
		b.t.Fatalf("Chromium stopped: %v", err)
	}
	message := gjson.Parse(text)
	switch message.Get("method").Str {
	case "Page.loadEventFired":
		b.loaded = true
	case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.t.Errorf("the console has %s", message.Get("params").Raw)
	}
	return message
}

// in reports to a subtest from now on.
func (b *browser) in(t *testing.T) *browser {
	b.t = t
	return b
}

func (b *browser) open(r *result.Result) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(render(b.t, HTML, r, Options{})), 0o644); err != nil {
		b.t.Fatal(err)
	}
	b.loaded = false
	b.call("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path}).String()})
	for !b.loaded {
		b.receive()
	}
}

// run evaluates an expression, and waits for the events that it queued.
func (b *browser) run(expression string) string {
	b.t.Helper()
	const helpers = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		const named = (s, text) => $$(s).find((node) => node.textContent.includes(text));
		const enter = (s, value) => { $(s).value = value; for (const type of ["input", "change"]) $(s).dispatchEvent(new Event(type)); };`
	script := "(async () => {" + helpers + "const value = (" + expression +
		"); await new Promise((done) => requestAnimationFrame(() => setTimeout(done))); return String(value); })()"
	return b.call("Runtime.evaluate", params{"expression": script, "awaitPromise": true}).Get("result.value").Str
}

func (b *browser) expect(expression, want string) {
	b.t.Helper()
	if got := b.run(expression); got != want {
		b.t.Errorf("%s\n got: %s\nwant: %s", expression, got, want)
	}
}

func (b *browser) press(key string) {
	b.t.Helper()
	b.call("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key})
}
