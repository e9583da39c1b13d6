package standalone

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/mod/modfile"
)

var update = flag.Bool("update", false, "rewrite requirements.txt")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runtimeDependencies gives the import paths that each runtime package is built from, on any system.
func runtimeDependencies(t *testing.T) map[string][]string {
	dependencies := map[string][]string{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, runtimePrefix+"...")
		list.Env, list.Stderr = append(list.Environ(), "GOOS="+system), os.Stderr
		listing, err := list.Output()
		must(t, err)
		for line := range strings.Lines(string(listing)) {
			if rest, ok := strings.CutPrefix(line, runtimePrefix); ok {
				fields := strings.Fields(rest)
				dependencies[fields[0]] = append(dependencies[fields[0]], fields[1:]...)
			}
		}
	}
	return dependencies
}

func TestRequirementsAreTheRootModulesVersions(t *testing.T) {
	data, err := os.ReadFile("../../go.mod")
	must(t, err)
	root, err := modfile.Parse("go.mod", data, nil)
	must(t, err)
	versions := map[string]string{}
	for _, required := range root.Require {
		versions[required.Mod.Path] = required.Mod.Version
	}
	users := map[string][]string{}
	for name, imports := range runtimeDependencies(t) {
		for _, module := range imports {
			for module != "." && versions[module] == "" {
				module = path.Dir(module)
			}
			if module != "." && !slices.Contains(users[module], name) {
				users[module] = append(users[module], name)
			}
		}
	}
	want := fmt.Appendln(nil, "go", root.Go.Version)
	for _, module := range slices.Sorted(maps.Keys(users)) {
		slices.Sort(users[module])
		want = fmt.Appendln(want, module, versions[module], strings.Join(users[module], " "))
	}
	if *update {
		must(t, os.WriteFile("requirements.txt", want, 0o666))
	} else if diff := cmp.Diff(string(want), requirements); diff != "" {
		t.Errorf("run \"go test ./internal/standalone -run Requirements -update\" (-want +got)\n%s", diff)
	}
}

func TestGoModRequiresOnlyWhatThePackagesNeed(t *testing.T) {
	client := string(GoMod("example.com/out", []string{"arm"}))
	if !strings.Contains(client, "/azcore v") || strings.Contains(client, "terraform") {
		t.Errorf("a client's go.mod is\n%s", client)
	}
	if tables := string(GoMod("example.com/out", []string{"mapping"})); strings.Contains(tables, "require") {
		t.Errorf("the tables' go.mod is\n%s", tables)
	}
}
