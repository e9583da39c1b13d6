package config

import (
	"fmt"
	"os"
	"path/filepath"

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

// Load reads a config strictly, and makes its paths relative to the working folder.
func Load(file string) (Config, diag.List) {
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
	c.rebase(filepath.Dir(file))
	return c, diags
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
