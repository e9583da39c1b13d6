package pulumi

import (
	"context"
	"fmt"

	"github.com/armgen/armgen/internal/runtime/mapping"
	"github.com/armgen/armgen/internal/runtime/view"
)

// group is as much of a resource group's table as reading its location takes.
var group = &mapping.Resource{
	Type: "Microsoft.Resources/resourceGroups", APIVersion: "2024-11-01",
	Path: "/subscriptions/{subscriptionId}/resourceGroups/{name}",
	Attributes: []*mapping.Attribute{
		{Name: "name", Mode: mapping.Required, Codec: mapping.InPath},
		{Name: "location", Wire: "/location"},
	},
}

func (r resource) lacksLocation(config mapping.Values) bool {
	return r.Location != nil && config[r.Location.Attribute.Name] == nil
}

// place gives a new resource without a location the provider's, or else its resource group's. In a
// preview the group may not exist yet, so it is not asked.
func (r resource) place(ctx context.Context, config mapping.Values, preview bool) error {
	if !r.lacksLocation(config) {
		return nil
	}
	a := r.Location.Attribute
	switch {
	case r.location != "":
		config[a.Name] = r.location
		return nil
	case preview:
		config[a.Name] = mapping.Unknown{}
		return nil
	}
	id, err := r.Table.ID(config, r.subscription)
	if err != nil {
		return err
	}
	advice := fmt.Sprintf("set the resource's %s, or the provider's %s", r.Location.Name, view.DefaultLocation)
	groupID, found := groupOf(id)
	if !found {
		if a.Mode == mapping.Required {
			return fmt.Errorf("%s lies in no resource group to take a location from: %s", id, advice)
		}
		return nil
	}
	state, err := r.engine.Import(ctx, group, groupID)
	if err != nil {
		return fmt.Errorf("reading the location of %s (or else %s): %w", groupID, advice, err)
	}
	if location := state.Values["location"]; location != nil {
		config[a.Name] = location
	}
	return nil
}

// groupOf returns the ID of the resource group that holds a resource.
func groupOf(id string) (string, bool) {
	variables, _ := (group.Path + "/{+rest}").Match(id)
	groupID, err := group.Path.Expand(variables)
	return groupID, err == nil && variables["rest"] != ""
}
