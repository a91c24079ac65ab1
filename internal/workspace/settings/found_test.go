package settings

import (
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
)

func TestSettingsThatCameWithAPackStayInsideIt(t *testing.T) {
	const path = "mod/" + FileName
	for text, refused := range map[string]bool{
		"with = ['../other']": true, "baseline = '../b.json'": true, "game = '../game'": true,
		"with = ['extras']\nbaseline = 'b.json'\ngame = 'builtin'": false,
	} {
		t.Run("", func(t *testing.T) {
			testenv.InFolder(t, map[string]string{path: text, "mod/part/content.json": ""})
			if _, err := ReadFound(input.Real{}, path, []string{"mod"}, nil); (err != nil) != refused || refused && !strings.Contains(err.Error(), "--settings") {
				t.Errorf("%s: got %v", text, err)
			}
			if _, err := ReadFound(input.Real{}, path, []string{"mod/part"}, nil); err != nil {
				t.Errorf("%s, above the checked folder: %v", text, err)
			}
			t.Chdir("mod")
			if _, err := ReadFound(input.Real{}, FileName, []string{"."}, nil); err != nil {
				t.Errorf("%s, from within the folder: %v", text, err)
			}
		})
	}
}

func TestSettingsCannotBeALinkOutOfAPack(t *testing.T) {
	testenv.InFolder(t, map[string]string{"other.toml": "", "mod/content.json": ""})
	testenv.Symlink(t, "../other.toml", "mod/"+FileName)
	if _, err := ReadFound(input.Real{}, "mod/"+FileName, []string{"mod"}, nil); err == nil || !strings.Contains(err.Error(), "leads out") {
		t.Errorf("got %v", err)
	}
}
