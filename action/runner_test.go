package action_test

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
)

// definition is action.yml.
type definition struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type step struct {
	Name, ID, If, Uses, Shell, Run string
	Env, With                      map[string]string
}

type inputs map[string]string

// A runner runs action.yml's steps as GitHub's does, as far as the action needs. It knows nothing of schedlint.
type runner struct {
	t *testing.T
	// workspace is the scratch repository.
	workspace string
	// env is laid over the test's own environment.
	env map[string]string
	// context holds the value of each expression.
	context map[string]string
}

// An outcome is what a workflow sees of one use of the action.
type outcome struct {
	status       int
	log, summary string
	outputs      map[string]string
	// ran names the steps that were started.
	ran []string
	// path holds the folders added to PATH.
	path []string
}

func newRunner(t *testing.T, serverURL string) *runner {
	t.Helper()
	bash, err := exec.LookPath("bash")
	if _, noCurl := exec.LookPath("curl"); err != nil || noCurl != nil || strings.Contains(strings.ToLower(bash), `\windows`) {
		t.Skip("skipped: needs bash and curl on PATH; on Windows, Git's bash and not WSL's")
	}
	r := &runner{t: t, workspace: filepath.Join(t.TempDir(), "my mods")}
	temp := filepath.Join(t.TempDir(), "runner temp")
	if err := errors.Join(os.Mkdir(r.workspace, 0o755), os.Mkdir(temp, 0o755)); err != nil {
		t.Fatal(err)
	}
	r.context = map[string]string{"github.action_path": testenv.Root(t), "github.action_repository": repository}
	r.env = map[string]string{
		"CI": "true", "GITHUB_ACTIONS": "true",
		"GITHUB_ACTION_PATH": testenv.Root(t),
		"GITHUB_REPOSITORY":  "author/mods",
		"GITHUB_SERVER_URL":  serverURL,
		"GITHUB_WORKSPACE":   r.workspace,
		"RUNNER_TEMP":        temp,
		"RUNNER_OS":          map[string]string{"linux": "Linux", "darwin": "macOS", "windows": "Windows"}[runtime.GOOS],
		"RUNNER_ARCH":        map[string]string{"amd64": "X64", "arm64": "ARM64"}[runtime.GOARCH],
		// These keep every request on loopback.
		"GOPROXY": "off", "no_proxy": "*", "NO_PROXY": "*",
	}
	return r
}

// in gives the path of a file in the workspace.
func (r *runner) in(name string) string { return filepath.Join(r.workspace, name) }

func (r *runner) use(with inputs) outcome {
	r.t.Helper()
	action := readYAML[definition](r.t, "action.yml")
	context := maps.Clone(r.context)
	for name, input := range action.Inputs {
		context["inputs."+name] = input.Default
	}
	for name, value := range with {
		if _, known := action.Inputs[name]; !known {
			r.t.Fatalf("the action has no input %q", name)
		}
		context["inputs."+name] = value
	}
	got := outcome{outputs: map[string]string{}}
	for _, s := range action.Runs.Steps {
		if got.status == 0 && r.holds(s.If, context) {
			got.ran = append(got.ran, s.Name)
			r.runStep(s, context, &got)
		}
	}
	for name, output := range action.Outputs {
		got.outputs[name] = r.expand(output.Value, context)
	}
	return got
}

func (r *runner) holds(condition string, context map[string]string) bool {
	if condition == "" {
		return true
	}
	name, literal, ok := strings.Cut(condition, " == ")
	if !ok {
		r.t.Fatalf("cannot evaluate %q", condition)
	}
	return "'"+context[name]+"'" == literal
}

var expression = regexp.MustCompile(`\$\{\{.*?\}\}`)

func (r *runner) expand(text string, context map[string]string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string {
		name := strings.Trim(match, "${} ")
		value, known := context[name]
		if !known && !strings.HasPrefix(name, "steps.") {
			r.t.Fatalf("cannot evaluate %s", match)
		}
		return value
	})
}

func (r *runner) runStep(s step, context map[string]string, got *outcome) {
	if strings.HasPrefix(s.Uses, "actions/setup-go@") { // the Go that runs this test stands in
		wantText(r.t, "go-version-file", readFile(r.t, r.expand(s.With["go-version-file"], context)), "\ngo 1.")
		return
	}
	if s.Shell != "bash" {
		r.t.Fatalf("cannot run the step %q", s.Name)
	}
	files := r.t.TempDir()
	script := filepath.Join(files, "step.sh")
	testenv.WriteFile(r.t, script, r.expand(s.Run, context))
	bash := exec.Command("bash", "--noprofile", "--norc", "-e", "-o", "pipefail", script)
	bash.Dir, bash.Env = r.workspace, os.Environ()
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"} {
		testenv.WriteFile(r.t, filepath.Join(files, name), "")
		bash.Env = append(bash.Env, name+"="+filepath.Join(files, name))
	}
	for name, value := range r.env {
		bash.Env = append(bash.Env, name+"="+value)
	}
	for name, value := range s.Env {
		bash.Env = append(bash.Env, name+"="+r.expand(value, context))
	}
	log, err := bash.CombinedOutput()
	if bash.ProcessState == nil {
		r.t.Fatal(err)
	}

	got.status = bash.ProcessState.ExitCode()
	got.log += string(log)
	got.summary += readFile(r.t, files, "GITHUB_STEP_SUMMARY")
	for line := range strings.Lines(readFile(r.t, files, "GITHUB_PATH")) {
		got.path = append(got.path, strings.TrimSuffix(line, "\n"))
	}
	for name, value := range r.parseOutputs(readFile(r.t, files, "GITHUB_OUTPUT")) {
		context["steps."+s.ID+".outputs."+name] = value
	}
}

func (r *runner) parseOutputs(text string) map[string]string {
	outputs := map[string]string{}
	for text != "" {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		name, value, ok := strings.Cut(line, "=")
		if block, delimiter, isBlock := strings.Cut(name, "<<"); isBlock {
			name = block
			value, text, ok = strings.Cut(text, "\n"+delimiter+"\n")
		}
		if !ok {
			r.t.Fatalf("a runner would refuse the output %q", line)
		}
		outputs[name] = value
	}
	return outputs
}

// commands gives the lines of the log that a runner would obey.
func (o outcome) commands() []string {
	var obeyed []string
	resume := ""
	for _, line := range strings.FieldsFunc(o.log, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		switch token, stops := strings.CutPrefix(line, "::stop-commands::"); {
		case resume != "":
			if line == resume {
				resume = ""
			}
		case stops:
			resume = "::" + token + "::"
		case strings.HasPrefix(line, "::") || strings.Contains(line, "##["):
			obeyed = append(obeyed, line)
		}
	}
	return obeyed
}

func (o outcome) want(t *testing.T, status int, outputs map[string]string) {
	t.Helper()
	if o.status != status {
		t.Fatalf("exit status %d, want %d:\n%s", o.status, status, o.log)
	}
	for name, want := range outputs {
		if got, declared := o.outputs[name]; got != want || !declared {
			t.Errorf("the output %s is %q, want %q:\n%s", name, got, want, o.log)
		}
	}
}

// wantCommands checks the start of each line that a runner would obey.
func (o outcome) wantCommands(t *testing.T, starts ...string) {
	t.Helper()
	got := o.commands()
	if len(got) != len(starts) {
		t.Fatalf("the runner would obey %q, want %q", got, starts)
	}
	for i, start := range starts {
		if !strings.HasPrefix(got[i], start) {
			t.Errorf("the runner would obey %q, want %q", got[i], start)
		}
	}
}
