package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/yamlfile"
)

const (
	codeUnreadable diag.Code = "config-unreadable"
	codeUnknownKey diag.Code = "config-unknown-key"
	codeBadValue   diag.Code = "config-bad-value"
)

// formatVersion is the newest format that this armgen reads. A file that names none has format 1.
const formatVersion = 1

// Load reads a config strictly, and makes its paths relative to the working folder. targets are the
// names that its list of targets may hold.
func Load(file string, targets []string) (Config, diag.List) {
	c, diags := yamlfile.Read[Config](file, yamlfile.Codes{Unreadable: codeUnreadable, UnknownKey: codeUnknownKey, BadValue: codeBadValue})
	bad := func(message, hint string) diag.Diagnostic {
		return diag.Diagnostic{Severity: diag.Error, Code: codeBadValue, File: file, Message: message, Hint: hint}
	}
	if c.Version > formatVersion {
		diags = diag.List{bad(fmt.Sprintf("the file has version %d, and this armgen reads version %d", c.Version, formatVersion), "use a newer armgen")}
	}
	if c.Specs != "" && c.Fetch != (Fetch{}) {
		diags = append(diags, bad(`"specs" and "fetch" both say where the specs are`, "remove one of them"))
	}
	if _, err := c.Provider.Complete(); err != nil {
		diags = append(diags, bad(err.Error(), ""))
	}
	c.rebase(filepath.Dir(file))
	if diags.HasErrors() {
		return c, diags
	}
	return c, unknownTargets(file, targets)
}

// unknownTargets reads the file once more, for the lines that a Config does not keep.
func unknownTargets(file string, known []string) diag.List {
	listed, _ := yamlfile.Read[struct {
		Targets []yamlfile.At[string] `yaml:"targets"`
	}](file, yamlfile.Codes{})
	var diags diag.List
	for _, target := range listed.Targets {
		if !slices.Contains(known, target.Value) {
			diags = append(diags, diag.Diagnostic{
				Severity: diag.Error, Code: codeBadValue, File: file, Line: target.Line,
				Message: fmt.Sprintf("there is no target %q", target.Value), Hint: diag.DidYouMean(target.Value, known),
			})
		}
	}
	return diags
}

func (c *Config) rebase(dir string) {
	from := func(name string) string {
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}
	if c.Out == "" {
		c.Out = DefaultOut
	}
	c.Specs, c.Out, c.Templates, c.Report = from(c.Specs), from(c.Out), from(c.Templates), from(c.Report)
	for i, overlay := range c.Overlays {
		c.Overlays[i] = from(overlay)
	}
	for i, selector := range c.Selectors {
		if _, err := os.Stat(from(selector)); err == nil {
			c.Selectors[i] = from(selector)
		}
	}
}
