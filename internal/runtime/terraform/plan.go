package terraform

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/armgen/armgen/internal/runtime/engine"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

// ModifyPlan replaces the framework's whole proposal by the engine's plan.
func (m *managed) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var prior *engine.State
	if !req.State.Raw.IsNull() {
		prior = new(m.load(ctx, req.State.Raw, req.Private))
	}
	fields := fieldsOf(m.table)
	plan, err := m.client.engine.Plan(m.table, prior, decode(fields, req.Config.Raw))
	if fail(&resp.Diagnostics, "plan", err); err != nil {
		return
	}
	resp.Diagnostics = warn(m.table, plan.Warnings)
	resp.Plan.Raw = encode(ctx, fields, plan.Values, timeoutsOf(req.Config.Raw))
	for _, steps := range plan.Replace {
		resp.RequiresReplace.Append(visibleChange(attributePath(m.table, steps), plain(req.State.Raw), plain(resp.Plan.Raw)))
	}
}

// visibleChange returns the nearest path at which state and plan differ, since Terraform replaces
// for no other. A write-only secret changes in its version, and an element that has moved in its list.
func visibleChange(at path.Path, state, plan any) path.Path {
	differs := func(at path.Path) bool { return !reflect.DeepEqual(valueAt(state, at), valueAt(plan, at)) }
	if name, ok := lastStep(at).(path.PathStepAttributeName); ok && !differs(at) {
		if version := at.ParentPath().AtName(string(name) + mapping.VersionSuffix); differs(version) {
			return version
		}
	}
	for len(at.Steps()) > 1 && !differs(at) {
		at = at.ParentPath()
	}
	if !differs(at) {
		return idPath
	}
	return at
}

func lastStep(at path.Path) path.PathStep {
	step, _ := at.Steps().LastStep()
	return step
}

func valueAt(value any, at path.Path) any {
	for _, step := range at.Steps() {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		switch step := step.(type) {
		case path.PathStepAttributeName:
			value = object[string(step)]
		case path.PathStepElementKeyInt:
			if int(step) >= len(list) {
				return nil
			}
			value = list[step]
		}
	}
	return value
}
