package terraform

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"pgregory.net/rapid"

	"github.com/armgen/armgen/internal/runtime/engine"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

func drawAttributes(t *rapid.T, depth int, output bool) []*mapping.Attribute {
	attributes := make([]*mapping.Attribute, rapid.IntRange(0, 4).Draw(t, "count"))
	for i := range attributes {
		a := &mapping.Attribute{
			Name: fmt.Sprint("a", i), Mode: mapping.Mode(rapid.IntRange(0, 2).Draw(t, "mode")),
			Kind: mapping.Kind(rapid.IntRange(0, 4).Draw(t, "kind")), Shape: mapping.Shape(rapid.IntRange(0, 2).Draw(t, "shape")),
		}
		if output {
			a.Mode = mapping.Output
		}
		if depth > 0 && rapid.Bool().Draw(t, "object") {
			a.Kind, a.Attributes = mapping.Object, drawAttributes(t, depth-1, a.Mode == mapping.Output)
		} else {
			a.Sensitive = rapid.Bool().Draw(t, "sensitive")
		}
		attributes[i] = a
	}
	return attributes
}

func drawValues(t *rapid.T, attributes []*mapping.Attribute) mapping.Values {
	values := mapping.Values{}
	for _, a := range attributes {
		switch choice := rapid.IntRange(0, 5).Draw(t, "choice"); {
		case choice == 0:
		case choice == 1:
			values[a.Name] = mapping.Unknown{}
		case choice == 2 && a.IsSecretInput():
			values[a.Name] = engine.WriteOnly{Version: json.Number("2")}
		case a.Shape == mapping.One:
			values[a.Name] = drawElement(t, a)
		case a.Shape == mapping.List || a.IsRepeated():
			values[a.Name] = []any{drawElement(t, a), drawElement(t, a)}
		default:
			values[a.Name] = map[string]any{"key": drawElement(t, a), "null": nil}
		}
	}
	return values
}

func drawElement(t *rapid.T, a *mapping.Attribute) any {
	switch a.Kind {
	case mapping.Object:
		return drawValues(t, a.Attributes)
	case mapping.Bool:
		return rapid.Bool().Draw(t, "bool")
	case mapping.Int:
		return json.Number(strconv.FormatInt(rapid.Int64().Draw(t, "int"), 10))
	case mapping.Float:
		return json.Number(strconv.FormatFloat(float64(rapid.Int32().Draw(t, "thousandths"))/1000, 'f', -1, 64))
	default:
		return rapid.String().Draw(t, "string")
	}
}

func TestValuesSurviveTheWireUnderAValidSchema(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		table := &mapping.Resource{Attributes: drawAttributes(t, 3, false)}
		schema := Schema(table)
		if diags := schema.ValidateImplementation(ctx); diags.HasError() {
			t.Fatal(diags)
		}
		values, wireType := drawValues(t, table.Attributes), schema.Type().TerraformType(ctx)
		sent, err := tfprotov6.NewDynamicValue(wireType, encode(ctx, fieldsOf(table), values, map[string]any{"read": "1m"}))
		if err != nil {
			t.Fatal(err)
		}
		received, err := sent.Unmarshal(wireType)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(values, decode(fieldsOf(table), received)); diff != "" {
			t.Fatal(diff)
		}
	})
}
