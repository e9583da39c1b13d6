package templates

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOverrideReplacesOneTemplateAndWarnsOfAMistypedOne(t *testing.T) {
	names, err := fs.Glob(BuiltIn(), "*/*")
	if err != nil || len(names) < 2 {
		t.Fatal(names, err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{names[0]: "\ufeffmine\r\n", names[1] + "x": "", ".git/HEAD": "", ".DS_Store": ""} {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	merged, diags := Override(dir)
	if len(diags) != 1 || diags[0].Code != codeUnknown || !strings.Contains(diags[0].Hint, names[1]) {
		t.Errorf("got the diagnostics %v", diags)
	}
	builtIn, _ := fs.ReadFile(BuiltIn(), names[1])
	for name, want := range map[string]string{names[0]: "mine\n", names[1]: string(builtIn)} {
		if got, err := fs.ReadFile(merged, name); err != nil || string(got) != want {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
}

func TestOverrideRefusesAMissingFolder(t *testing.T) {
	if _, diags := Override(filepath.Join(t.TempDir(), "missing")); !diags.HasErrors() {
		t.Errorf("got the diagnostics %v", diags)
	}
}
