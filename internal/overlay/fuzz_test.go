package overlay_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/naming"
	"github.com/armgen/armgen/internal/pipeline"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

// TestMain seeds the property test; -rapid.seed=0 draws new cases.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.shrinktime", "3s")); err != nil {
		panic(err)
	}
	m.Run()
}

// failer is what testing's T and rapid's have in common.
type failer interface {
	Helper()
	Errorf(format string, args ...any)
}

// checkTable checks what the targets and the engine assume of any table.
func checkTable(t failer, r *model.Resource) {
	t.Helper()
	all := attributes(r.Attributes, true)
	all[""] = &mapping.Attribute{Attributes: r.Attributes, Rules: r.Rules}
	for path, a := range all {
		if path != "" && r.Origins[a] == nil {
			t.Errorf("%s has no origin", path)
		}
		names := map[string]bool{}
		for _, child := range a.Attributes {
			if names[child.Name] || !child.Hidden && names[" "+naming.Fold(child.Camel)] {
				t.Errorf("%s holds two of %s", path, child.Name)
			}
			names[child.Name], names[" "+naming.Fold(child.Camel)] = true, names[" "+naming.Fold(child.Camel)] || !child.Hidden
			if child.Codec == mapping.Choice && mapping.Find(a.Attributes, child.Partner) == nil {
				t.Errorf("%s.%s has lost its partner", path, child.Name)
			}
		}
		referred, visible := a.Keys, attributes(a.Attributes, false)
		for _, rule := range a.Rules {
			referred = slices.Concat(referred, rule.Names)
		}
		for _, name := range referred {
			if visible[name] == nil {
				t.Errorf("%q refers to %s, which users cannot set", path, name)
			}
		}
	}
	for _, name := range r.Path.Variables() {
		if a := all[name]; name != mapping.Subscription && (a == nil || a.Codec != mapping.InPath) {
			t.Errorf("nothing fills %s in %s", name, r.Path)
		}
	}
}

func FuzzOverlay(f *testing.F) {
	f.Add(read(f, fluxOverlay))
	for _, c := range shapes {
		f.Add(overlayOf("resources", c.keys))
	}
	for _, section := range faultCases(f).Files {
		for line := range strings.Lines(string(section.Data)) {
			if !strings.HasPrefix(line, "  ! ") {
				f.Add(overlayOf(section.Name, line))
			}
		}
	}
	f.Fuzz(func(t *testing.T, overlay string) {
		r := run(t, pipeline.Request{Specs: fixtureSpecs, Selectors: []string{oldKilns}, Overlays: []string{save(t, overlay)}})
		for _, resource := range r.resources {
			checkTable(t, resource)
		}
	})
}

// fullKiln sets all that a kiln can have at once.
const fullKiln = `{"properties": {"model": "m", "serial": "s", "maxHeat": 1, "locked": true, "host": "h", "port": "p", "zones": ["z"],
	"labels": {"a": "1", "b": "2"}, "keys": {"a": "3"}, "fuel": "Gas", "gas": {"pressure": 2}, "wood": {"species": "oak"},
	"size": {"unit": "u", "width": 3, "serial": "t"},
	"door": {"hinge": "l", "window": false}, "stop": {"atHeat": 4}, "programs": {"a": {"cone": 5}},
	"shelves": [{"slot": {"level": 6}, "load": 7}], "lining": {"kind": "Brick", "layers": 8}}}`

// step draws one more layer for the table, which may well be refused.
func step(t *rapid.T, table *mapping.Resource) string {
	all := attributes(table.Attributes, false)
	paths := slices.Sorted(maps.Keys(all))
	blocks := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return all[path].Kind != mapping.Object })
	// What moves into an alternative belongs to it, and the body has another.
	blocks = slices.DeleteFunc(blocks, func(path string) bool { return all[path].Tag != nil && all[path].Tag.Value == "Fibre" })
	path, block := rapid.SampledFrom(paths), rapid.SampledFrom(blocks)
	name := rapid.SampledFrom([]string{"", block.Draw(t, "into") + "."}).Draw(t, "place") + rapid.SampledFrom([]string{"x", "y", "z", "serial"}).Draw(t, "name")
	return strings.NewReplacer("NAME", name, "BLOCK", block.Draw(t, "block"), "PATH", path.Draw(t, "path"), "OTHER", path.Draw(t, "other")).Replace(
		rapid.SampledFrom([]string{
			"hide: PATH", "flatten: BLOCK", "rules: {at-most-one-of: [PATH, OTHER]}",
			"attributes: {NAME: {from: /PATH}}",
			"attributes: {NAME: {from: /locked, invert: true}}",
			"attributes: {NAME: {from: /labels, entry: a}}",
			"attributes: {NAME: {group: true, attributes: {w: {from: /PATH}}}}",
			"attributes: {NAME: {join: [/host, /PATH], separator: /}}",
			"attributes: {NAME: {choice-of: /stop, value: w}}",
			"attributes: {gas: {sets: {fuel: Gas}}}",
			"attributes: {BLOCK: {keyed-by: name}}",
			"attributes: {PATH: {required-with: /OTHER}}",
		}).Draw(t, "kind"))
}

func TestWhateverIsAcceptedLosesNothingOfABody(t *testing.T) {
	const first = "name: r0\n"
	rapid.Check(t, func(rt *rapid.T) {
		overlay, layers := onKilns("resources", first), 0
		kiln := apply(t, overlay).kiln(t)
		for range 6 {
			longer := overlay + fmt.Sprintf("\n  - {extends: r%d, name: r%d, %s}", layers, layers+1, step(rt, kiln.Resource))
			if r := apply(t, longer); !r.diags.HasErrors() {
				overlay, layers = longer, layers+1
				kiln = r.resources[fmt.Sprint("r", layers)]
			}
		}
		rt.Log(overlay)
		checkTable(rt, kiln)
		body := parse(t, fullKiln)
		if got := kiln.Encode(kiln.Decode(kilnID, body)); !mapping.SameJSON(body, got) {
			rt.Errorf("the body comes back as %s", mapping.FormatJSON(got))
		}
	})
}
