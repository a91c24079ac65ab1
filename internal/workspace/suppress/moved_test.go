package suppress

import (
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// moved is a check whose later findings are joined into the first, which is of another rule.
func moved(text string) *result.Result {
	r := checked("pack", text)
	cause := r.Findings[0]
	cause.Rule = "other"
	for _, effect := range r.Findings[1:] {
		cause.Formerly = append(cause.Formerly, effect.AsFormer())
	}
	r.Findings = []diag.Finding{cause}
	return r
}

func TestWhatWasAcceptedStaysSoAtItsCause(t *testing.T) {
	const text = "{\n'door': 'BADdoor',\n'a': 'BAD1',\n'b': 'BAD1'}"
	before := checked("pack", text)
	before.Findings = before.Findings[1:]
	Apply(before, nil)
	r := moved(text)
	Apply(r, nil)
	if stale := NewBaseline(before, nil).Hide(r, Catalogue); remaining(r) != "" || stale != 0 {
		t.Errorf("baseline: %q remains, and %d are stale", remaining(r), stale)
	}

	r = moved("{\n'door': 'BADdoor',\n'a': 'BAD1' // schedlint-ignore bad-word: meant\n}")
	if Apply(r, nil); remaining(r) != "" {
		t.Errorf("comment: %q remains", remaining(r))
	}

	r = moved(text)
	if Apply(r, map[string]diag.Severity{"bad-word": diag.Note}); r.Findings[0].Severity != diag.Note {
		t.Errorf("level: got %v", r.Findings[0].Severity)
	}
	r = moved(text)
	r.Findings[0].Formerly = append(r.Findings[0].Formerly, r.Findings[0].AsFormer())
	if Apply(r, map[string]diag.Severity{"bad-word": 0}); remaining(r) != "BADdoor" {
		t.Error("a level for its effects hides a cause that was a finding already")
	}
}

func TestACommentOnAnUnverifiedLineIsInUse(t *testing.T) {
	r := checked("pack", "{\n'a': 'BAD1' // schedlint-ignore bad-word: from another mod\n}")
	r.Findings, r.Unverified = nil, []diag.Unverified{{Span: r.Findings[0].Span}}
	if Apply(r, nil); remaining(r) != "" {
		t.Errorf("%q remains", remaining(r))
	}
}
