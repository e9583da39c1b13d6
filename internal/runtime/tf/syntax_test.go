package tf_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/armgen/armgen/internal/runtime/tf"
)

// evaluate has Terraform's own parser work a value out, with var.v standing for "V".
func evaluate(t *rapid.T, value any) cty.Value {
	stack := tf.NewStack()
	stack.Output("o", tf.Output{Value: value})
	text, err := stack.JSON()
	var file struct {
		Output struct {
			O struct{ Value json.RawMessage }
		}
	}
	if err != nil || json.Unmarshal(text, &file) != nil {
		t.Fatalf("%s: %v", text, err)
	}
	expression, _ := hcljson.ParseExpression(file.Output.O.Value, "")
	result, diags := expression.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"var": cty.ObjectVal(map[string]cty.Value{"v": cty.StringVal("V")})}})
	if diags.HasErrors() {
		t.Fatalf("%s: %v", file.Output.O.Value, diags)
	}
	return result
}

func TestLiteralTextStaysLiteral(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"$", "%", "{", "}", "${", "%{", "~", `"`, `\`, "\n", "\r", "\t", "\x00", " ", "s", "é", "var.v"})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		a, b, v := texts.Draw(t, "a"), texts.Draw(t, "b"), tf.Expr[string]("var.v")
		formatted := tf.Format(strings.ReplaceAll(a, "%", "%%")+"%s%s%s", v, b, tf.String(a))
		for _, c := range []struct {
			value any
			want  cty.Value
		}{
			{tf.String(a), cty.StringVal(a)},
			{formatted, cty.StringVal(a + "V" + b + a)},
			{tf.Format("%s%s", formatted, v), cty.StringVal(a + "V" + b + a + "V")},
			{tf.StringMap(map[string]string{a: b}), cty.ObjectVal(map[string]cty.Value{a: cty.StringVal(b)})},
		} {
			for _, value := range []any{c.value, tf.As[any](c.value)} {
				if got := evaluate(t, value); !got.RawEquals(c.want) {
					t.Fatalf("%v gives %#v, want %#v", value, got, c.want)
				}
			}
		}
	})
}
