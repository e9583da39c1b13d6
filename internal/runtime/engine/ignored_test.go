package engine_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armgen/armgen/internal/runtime/engine"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

// applyIgnoring plans with the state's values for the names, and applies what was written, as
// Terraform does for ignore_changes.
func (s *scene) applyIgnoring(written mapping.Values, names ...string) {
	s.Helper()
	s.refresh()
	seen, _ := mapping.Clone(written).(mapping.Values)
	for _, name := range names {
		if delete(seen, name); s.state.Values[name] != nil {
			seen[name] = s.state.Values[name]
		}
	}
	planned := s.plan(seen).Values
	_, err := s.write(s.Context(), written, planned)
	s.must(err)
	for _, name := range names {
		if !fills(planned[name], s.state.Values[name]) {
			s.Errorf("%s is not as planned:\n%s", name, cmp.Diff(planned[name], s.state.Values[name]))
		}
	}
}

func TestIgnoredChanges(t *testing.T) {
	for name, c := range map[string]struct{ ignored, before, outside, after, want string }{
		"drift":       {"size", "'size':1", "{'properties':{'size':5}}", "'size':1", "'size':5"},
		"removed":     {"size", "'size':1", "{}", "", "'size':1"},
		"added":       {"size", "", "{}", "'size':1", ""},
		"secret":      {"login", "'login':'a'", "{'properties':{'login':null}}", "'login':'b'", "'login':'a'"},
		"create-only": {"network", "'network':{'plugin':'a'}", "{}", "'network':{'plugin':'b'}", "'network':{'plugin':'a'}"},
		"variant":     {"source", "'source':{'git':{}}", "{}", "'source':{'bucket':{}}", "'source':{'kind':'git'}"},
		"others' elements": {
			"subnets", "'subnets':[{'name':'a'}]", "{'properties':{'subnets':[{'name':'a'},{'name':'b','range':'r','guid':'1'}]}}",
			"'subnets':[{'name':'a'}]", "'subnets':[{'name':'a'},{'name':'b','range':'r'}]",
		},
		"default": {"jobs", "'jobs':[{'key':'a'}]", "{'properties':{'jobs':{'a':{'retries':9}}}}", "'jobs':[{'key':'a'}]", "'jobs':{'a':{'retries':9}}"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.apply(config(c.before))
			s.outside(c.outside)
			s.applyIgnoring(config("'tier':'Paid',"+c.after), c.ignored)
			want := parse("{" + c.want + "}")
			want["tier"] = "Paid"
			s.expectPut("{'properties':" + mapping.FormatJSON(want) + "}")
		})
	}
}

func TestIgnoringLeavesTheRestAsItIs(t *testing.T) {
	s := newScene(t)
	s.imports("{'properties':{'size':1,'address':'a','subnets':[{'name':'a','guid':'1'}]}}")
	written := config("'size':2")
	written["login"] = engine.WriteOnly{Value: "hunter2", Version: "1"}
	s.applyIgnoring(written, "size", "subnets")
	s.expectPut("{'properties':{'size':1,'address':'a','login':'hunter2','subnets':[{'name':'a'}]}}")
	s.expectText(s.expectPlan(written, "size subnets").Warnings, "subnets leaves the state and stays in Azure")
}
