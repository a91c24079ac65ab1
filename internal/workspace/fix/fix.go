// Package fix makes the repairs that findings carry, leaving every other byte of a file as it was.
package fix

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/output"
)

// Change is one repair that was made. Its span is in the file as it was before.
type Change struct {
	diag.Fix
	Rule string
}

func (c Change) String() string {
	at := c.Span.From()
	what := fmt.Sprintf("changed `%s` to `%s`", c.Span.Content(), c.Replacement)
	if c.Span.Start == c.Span.End {
		what = fmt.Sprintf("added `%s`", c.Replacement)
	}
	return fmt.Sprintf("%s:%d:%d: fixed: %s [%s]", c.Span.Path(), at.Line, at.Column, what, c.Rule)
}

// Apply repairs those of the files that the findings have fixes for. A file that cannot be repaired safely
// stays as it is, and the error says why. One repair can uncover or make way for another, so check again after any.
func Apply(ctx context.Context, findings []diag.Finding, files []*source.File) ([]Change, error) {
	byFile := map[*source.File][]Change{}
	for _, f := range findings {
		for _, repair := range f.Fixes() {
			if file := repair.Span.File; repair.Span.Content() != repair.Replacement {
				byFile[file] = append(byFile[file], Change{repair, f.Rule})
			}
		}
	}
	var made []Change
	var failures []error
	for _, file := range files {
		if len(byFile[file]) == 0 {
			continue
		}
		text, changes, err := repair(file, byFile[file])
		if len(changes) > 0 {
			if saveErr := save(ctx, file, text); saveErr != nil {
				changes, err = nil, saveErr
			}
		}
		if err != nil {
			failures = append(failures, input.Describe(file.Path+": not fixed", err))
		}
		made = append(made, changes...)
	}
	return made, errors.Join(failures...)
}

func save(ctx context.Context, file *source.File, text string) error {
	// The file was read through os.Root, so a link leads to another file of the same folder. Keep the link.
	path, err := filepath.EvalSymlinks(filepath.FromSlash(file.Path))
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	const ownerWrites fs.FileMode = 0o200
	if info.Mode()&ownerWrites == 0 {
		return errors.New("the file is read-only")
	}
	original, err := source.ReadBytes(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return err
	}
	if source.Decode(file.Path, original).Text != file.Text {
		return errors.New("the file changed while it was being checked; run the command again")
	}
	data, err := source.Encode(original, text)
	if err != nil {
		return err
	}
	return output.Bytes(ctx, path, data)
}

// compatible gives the changes, in order, that can be made together. Where findings want different texts in
// one place, no answer is the one right answer. Of changes that overlap, the later waits for the next check.
func compatible(changes []Change) []Change {
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Span.Compare(b.Span) })
	changes = slices.CompactFunc(changes, func(a, b Change) bool { return a.Fix == b.Fix })
	var kept []Change
	for i, change := range changes {
		disputed := i > 0 && changes[i-1].Span == change.Span || i+1 < len(changes) && changes[i+1].Span == change.Span
		if !disputed && (len(kept) == 0 || kept[len(kept)-1].Span.End <= change.Span.Start) {
			kept = append(kept, change)
		}
	}
	return kept
}
