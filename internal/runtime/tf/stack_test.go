package tf_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armgen/armgen/internal/runtime/tf"
)

// These types are what the generator would write for a resource zoo_cage.
type (
	config struct {
		Name       tf.Value[string]            `tf:"name,required"`
		Password   tf.Value[string]            `tf:"password,required,twin"`
		PasswordWO tf.Value[string]            `tf:"password_wo"`
		Size       tf.Value[float64]           `tf:"size"`
		Open       tf.Value[bool]              `tf:"open"`
		Zones      tf.Value[[]string]          `tf:"zones"`
		Tags       tf.Value[map[string]string] `tf:"tags"`
		Lock       *door                       `tf:"lock"`
		Doors      []door                      `tf:"doors"`
		Timeouts   tf.Timeouts                 `tf:"timeouts"`
		Meta       tf.Meta
	}
	door struct {
		Width tf.Value[int64] `tf:"width,required"`
	}
	cage struct {
		tf.Declaration

		ID    tf.Ref[string]            `tf:"id"`
		Zones tf.Ref[[]string]          `tf:"zones"`
		Tags  tf.Ref[map[string]string] `tf:"tags"`
		Lock  doorRefs                  `tf:"lock,single"`
		Doors tf.Blocks[doorRefs]       `tf:"doors"`
	}
	doorRefs struct {
		Width tf.Ref[int64] `tf:"width"`
	}
)

var source = tf.Source{Name: "zoo", Address: "example.com/test/zoo"}

// newCage fills in the required arguments.
func newCage(stack *tf.Stack, name string, c config) *cage {
	c.Name, c.PasswordWO = tf.String("n"), tf.String("p")
	declared := new(cage)
	stack.DeclareResource(source, "zoo_cage", name, c, c.Meta, declared)
	return declared
}

func expectJSON(t *testing.T, stack *tf.Stack, want string, path ...string) {
	t.Helper()
	text, err := stack.JSON()
	if err != nil {
		t.Fatal(err)
	}
	var got, wanted any
	if json.Unmarshal(text, &got) != nil || json.Unmarshal([]byte(want), &wanted) != nil {
		t.Fatalf("not JSON: %s or %s", text, want)
	}
	for _, key := range path {
		got = got.(map[string]any)[key]
	}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Error(diff)
	}
}

func TestZeroValuesAreWrittenAndNilIsNot(t *testing.T) {
	stack := tf.NewStack()
	newCage(stack, "a", config{Size: tf.Float(0), Open: tf.Bool(false), Zones: tf.Strings(), Doors: []door{}, Lock: &door{tf.Int(0)}})
	expectJSON(t, stack, `{
		"terraform": {"required_providers": {"zoo": {"source": "example.com/test/zoo"}}},
		"resource": {"zoo_cage": {"a": {"name": "n", "password_wo": "p", "size": 0, "open": false, "zones": [], "lock": {"width": 0}}}}}`)
}

func TestReferences(t *testing.T) {
	stack := tf.NewStack()
	a := newCage(stack, "a", config{})
	stack.Output("o", tf.Output{Value: []any{
		a, a.ID, a.Lock.Width, a.Lock, a.Doors, a.Doors.At(tf.CountIndex()).Width, tf.Index(a.Zones, tf.Int(1)), tf.Key(a.Tags, tf.String("k")),
		tf.Instance(a, tf.String("k")).Lock.Width, tf.Instance(a, tf.Int(2)).ID, tf.Self[cage]().ID, tf.EachValue[string](),
		tf.Format("%s/100%% of %s", a.ID, 3), tf.Expr[int64]("%s * 2", tf.Expr[int64]("1 + %s", a.Lock.Width)), tf.JSON(map[string]any{"id": a.ID}),
	}})
	expectJSON(t, stack, `[
		"${zoo_cage.a}", "${zoo_cage.a.id}", "${zoo_cage.a.lock[0].width}", {"width": "${zoo_cage.a.lock[0].width}"}, "${zoo_cage.a.doors}",
		"${zoo_cage.a.doors[count.index].width}", "${zoo_cage.a.zones[1]}", "${zoo_cage.a.tags[\"k\"]}",
		"${zoo_cage.a[\"k\"].lock[0].width}", "${zoo_cage.a[2].id}", "${self.id}", "${each.value}",
		"${zoo_cage.a.id}/100% of ${3}", "${(1 + zoo_cage.a.lock[0].width) * 2}", "${jsonencode({\"id\" = zoo_cage.a.id})}"]`, "output", "o", "value")
}

func TestMetaArguments(t *testing.T) {
	stack := tf.NewStack()
	a := newCage(stack, "a", config{Meta: tf.Meta{Count: tf.Int(0), Lifecycle: tf.Lifecycle{IgnoreAllChanges: true}}})
	newCage(stack, "b", config{Timeouts: tf.Timeouts{Create: tf.String("5m")}, Doors: []door{{}}, Meta: tf.Meta{
		ForEach:   tf.Strings("x"),
		DependsOn: []tf.Declared{tf.Instance(a, tf.Int(0))},
		Provider:  stack.DeclareProvider(source, "west", door{tf.Int(1)}),
		Lifecycle: tf.Lifecycle{
			PreventDestroy: true, IgnoreChanges: []string{`tags["a"]`}, ReplaceTriggeredBy: []any{a},
			Preconditions: []tf.Condition{{Condition: tf.Bool(true), ErrorMessage: tf.String("no")}},
		},
		Connection:   &tf.Connection{Host: tf.Self[cage]().ID},
		Provisioners: []tf.Provisioner{{LocalExec: &tf.LocalExec{Command: tf.String("echo ${HOME}")}, OnDestroy: true}},
		Override:     map[string]any{"doors": nil, "timeouts": map[string]any{"read": "${var.t}"}, "size": a.ID},
	}})
	expectJSON(t, stack, `{
		"a": {"name": "n", "password_wo": "p", "count": 0, "lifecycle": {"ignore_changes": "all"}},
		"b": {"name": "n", "password_wo": "p", "size": "${zoo_cage.a.id}", "timeouts": {"create": "5m", "read": "${var.t}"},
			"for_each": "${toset([\"x\"])}", "depends_on": ["zoo_cage.a"], "provider": "zoo.west",
			"lifecycle": {"prevent_destroy": true, "ignore_changes": ["tags[\"a\"]"], "replace_triggered_by": ["zoo_cage.a"],
				"precondition": [{"condition": true, "error_message": "no"}]},
			"connection": {"host": "${self.id}"},
			"provisioner": [{"local-exec": {"command": "echo $${HOME}", "when": "destroy"}}]}}`, "resource", "zoo_cage")
	expectJSON(t, stack, `{"zoo": [{"alias": "west", "width": 1}]}`, "provider")
}

func TestTopLevelBlocks(t *testing.T) {
	stack := tf.NewStack()
	a := newCage(stack, "a", config{})
	zones := tf.NewVariable(stack, "zones", tf.Variable[[]string]{Description: "${d}", Default: tf.Strings("${z}")})
	stack.Output("zones", tf.Output{Value: tf.NewLocal(stack, "zones", zones), Description: "${d}", Sensitive: true})
	stack.Backend("local", map[string]any{"path": "${p}"})
	stack.Import(tf.Import{To: a, ID: tf.String("${i}")})
	stack.Moved("zoo_cage.old", a)
	stack.Override(map[string]any{"resource": nil, "terraform": map[string]any{"required_providers": nil}})
	expectJSON(t, stack, `{
		"variable": {"zones": {"type": "list(string)", "description": "${d}", "default": ["${z}"]}},
		"locals": {"zones": "${var.zones}"},
		"output": {"zones": {"value": "${local.zones}", "description": "${d}", "sensitive": true}},
		"terraform": {"backend": {"local": {"path": "${p}"}}},
		"import": [{"to": "zoo_cage.a", "id": "$${i}"}],
		"moved": [{"from": "zoo_cage.old", "to": "zoo_cage.a"}]}`)
}

func TestMistakesAreReportedWithTheirPathAndNothingIsWritten(t *testing.T) {
	stack := tf.NewStack()
	a := newCage(stack, "a", config{})
	newCage(stack, "a", config{})
	newCage(stack, "my cage", config{})
	stack.DeclareResource(source, "zoo_cage", "empty", config{Doors: []door{{tf.Int(1)}, {}}}, tf.Meta{}, new(cage))
	var missing *cage
	loop := map[string]any{}
	loop["again"] = loop
	newCage(stack, "odd", config{
		Size:  tf.Float(math.NaN()),
		Tags:  tf.Map[string]{"printed": tf.String(fmt.Sprint(a.ID)), "zero": new(cage).ID, "verb": tf.Format("%d", 1), "bytes": tf.String("\xff")},
		Zones: tf.List[string]{tf.JSON(struct{ ID any }{a.ID}), tf.JSON(loop)},
		Meta: tf.Meta{
			Count: tf.Int(1), ForEach: a.Tags, DependsOn: []tf.Declared{missing}, Provisioners: []tf.Provisioner{{}},
			Lifecycle: tf.Lifecycle{IgnoreChanges: []string{"Tags"}},
		},
	})
	stack.DeclareData(source, "zoo_cage", "a", door{tf.Int(1)}, tf.Meta{Lifecycle: tf.Lifecycle{PreventDestroy: true}}, new(cage))
	tf.NewVariable(stack, "v", tf.Variable[string]{Default: a.ID})
	stack.Output("o", tf.Output{})
	stack.Import(tf.Import{To: missing, ID: tf.String("x")})

	file := filepath.Join(t.TempDir(), "main.tf.json")
	err := stack.WriteFile(file)
	if _, statErr := os.Stat(file); err == nil || statErr == nil {
		t.Fatalf("WriteFile: %v; Stat: %v", err, statErr)
	}
	want := []string{
		"data.zoo_cage.a: a data source has no",
		"import.to: is required",
		"output.o.value: is required",
		"var.v.default: takes literals only",
		"zoo_cage.a: is declared twice",
		"zoo_cage.empty.doors[1].width: is required: set door.Width",
		"zoo_cage.empty.name: is required: set config.Name",
		"zoo_cage.empty.password: is required: set config.Password or its write-only twin",
		`zoo_cage.my cage: "my cage" is no valid name`,
		"zoo_cage.odd.depends_on[0]: is no declared",
		`zoo_cage.odd.lifecycle.ignore_changes: there is no argument "Tags"`,
		"zoo_cage.odd.provisioner[0]: needs exactly one",
		"zoo_cage.odd.size: json: unsupported value",
		`zoo_cage.odd.tags["bytes"]: is not UTF-8`,
		`zoo_cage.odd.tags["printed"]: holds a reference that Go has printed`,
		`zoo_cage.odd.tags["verb"]: the format has 0 of %s`,
		`zoo_cage.odd.tags["zero"]: refers to nothing`,
		"zoo_cage.odd.zones[0]: argument 1: json: error calling MarshalJSON",
		`zoo_cage.odd.zones[1]: argument 1["again"]`,
		"zoo_cage.odd: has both Count and ForEach",
	}
	got := strings.Split(err.Error(), "\n")
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) })); diff != "" {
		t.Error(diff)
	}
}

func TestWriteFile(t *testing.T) {
	stack, dir := tf.NewStack(), t.TempDir()
	if err := stack.WriteFile(filepath.Join(dir, "main.json")); err == nil || !strings.Contains(err.Error(), ".tf.json") {
		t.Errorf("a name that Terraform ignores gives %v", err)
	}
	file := filepath.Join(dir, "new", "main.tf.json")
	if err := stack.WriteFile(file); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(file); string(text) != "{}\n" {
		t.Errorf("got %q, %v", text, err)
	}
}
