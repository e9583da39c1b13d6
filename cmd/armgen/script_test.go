package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"armgen": main})
}

// TestScripts runs the command line as a user does. A script finds the bundled specs at $SPECS.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SPECS", filepath.Join(checkout, "specs"))
			env.Setenv("ARMGEN_CACHE", filepath.Join(env.WorkDir, "cache"))
			env.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(checkout, "cmd/armgen/testdata/gitconfig"))
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N ARGS runs armgen and expects it to end with status N.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("armgen", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("got %v, want the status %s", err, args[0])
				}
			},
			// copytree FROM TO copies a folder.
			"copytree": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
			},
			// edit FILE OLD NEW replaces text that must be there.
			"edit": func(ts *testscript.TestScript, _ bool, args []string) {
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, args[1]) {
					ts.Fatalf("%s lacks %s", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
			},
		},
	})
}
