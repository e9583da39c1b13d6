package standalone

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// requirements has the go line of armgen's go.mod, and then a line for each module that the runtime
// is built from: its path, its version, and the runtime packages that need it. A test keeps it true.
//
//go:embed requirements.txt
var requirements string

// GoMod returns a go.mod that requires what the given runtime packages need, at the versions that
// they were tested with.
func GoMod(modulePath string, packages []string) []byte {
	goLine, modules, _ := strings.Cut(requirements, "\n")
	var required []byte
	for line := range strings.Lines(modules) {
		fields := strings.Fields(line)
		if slices.ContainsFunc(fields[2:], func(name string) bool { return slices.Contains(packages, name) }) {
			required = fmt.Appendf(required, "\t%s %s\n", fields[0], fields[1])
		}
	}
	text := fmt.Appendf(nil, "module %s\n\n%s\n", modfile.AutoQuote(modulePath), goLine)
	if required != nil {
		text = fmt.Appendf(text, "\nrequire (\n%s)\n", required)
	}
	return text
}
