package spec

import (
	"encoding/json"
	"go/token"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/model"
)

// checkInvariants fails if a service breaks a promise that the model's comments make.
func checkInvariants(t *testing.T, service *model.Service) {
	t.Helper()
	taken := map[[2]string]bool{}
	claim := func(scope, name string) {
		if key := [2]string{scope, name}; taken[key] || !token.IsIdentifier(name) || !token.IsExported(name) {
			t.Errorf("%s@%s: %s: the name %q is invalid or repeated", service.Name, service.Version, scope, name)
		}
		taken[[2]string{scope, name}] = true
	}
	for _, op := range service.Operations {
		claim("group "+op.Group, op.Name)
		for _, p := range op.Parameters {
			claim("operation "+op.Group+"."+op.Name, p.Name)
			if p.In == model.InPath && !strings.Contains(op.Path, "{"+p.Wire+"}") {
				t.Errorf("%s is not in %s", p.Wire, op.Path)
			}
		}
	}
	owned := map[*model.Field]bool{}
	for _, typ := range reach(service.Operations) {
		if isNamed := typ.Kind == model.Object || typ.Enum != nil; isNamed {
			claim("types", typ.Name)
		} else if typ.Name != "" || (typ.Kind == model.Array || typ.Kind == model.Map) != (typ.Elem != nil) {
			t.Errorf("%v: bad type %+v", typ.Source, typ)
		}
		for i, f := range typ.Fields {
			claim("type "+typ.Name, f.Name)
			if owned[f] || i > 0 && typ.Fields[i-1].Wire >= f.Wire || f.Default != "" && !json.Valid([]byte(f.Default)) {
				t.Errorf("%v: the field is shared, out of order or has a bad default", f.Source)
			}
			owned[f] = true
		}
		if typ.Enum != nil {
			for _, v := range typ.Enum.Values {
				claim("type "+typ.Name, "X"+v.Name)
			}
		}
		if typ.Union != nil {
			for i, v := range typ.Union.Variants {
				if v.Tag == "" || v.Field(typ.Union.Discriminator) == nil || i > 0 && typ.Union.Variants[i-1].Tag >= v.Tag {
					t.Errorf("%v: bad variant %s", typ.Source, v.Name)
				}
			}
		}
	}
}
