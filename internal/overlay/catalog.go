package overlay

import (
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/model"
)

// shapeCatalog names a resource's inventory table and hides fields from it.
func (r reporter) shapeCatalog(resource *model.Resource, entry inventory) {
	catalog := &resource.Catalog
	if r.spelled(entry.Table, snakeCase) {
		change(r, entry.Table.Line, "table", "the table of "+resource.Type, &catalog.Table, entry.Table.Value)
	}
	var roots []*model.Type
	for _, endpoint := range resource.Endpoints {
		if result := endpoint.Get.Result(); result != nil {
			roots = append(roots, result)
		}
	}
	for _, path := range slices.Concat(entry.Keep, entry.Hide) {
		r.fields(roots, path, resource.Type)
	}
	if len(entry.Keep) > 0 {
		catalog.Hidden = append(catalog.Hidden, allBut(roots, "", values(entry.Keep))...)
	}
	for _, path := range entry.Hide {
		if slices.ContainsFunc(catalog.Hidden, func(hidden string) bool { return strings.HasPrefix(path.Value+".", hidden+".") }) {
			r.unchanged(path.Line, "hide", path.Value)
		}
		catalog.Hidden = append(catalog.Hidden, path.Value)
	}
	catalog.Hidden = slices.Compact(slices.Sorted(slices.Values(catalog.Hidden)))
}

// allBut returns the paths of the outermost fields that neither are kept nor hold one that is.
func allBut(types []*model.Type, prefix string, keep []string) []string {
	var hidden []string
	for _, m := range membersOf(types) {
		switch path := prefix + m.Wire; {
		case slices.Contains(keep, path):
		case slices.ContainsFunc(keep, func(kept string) bool { return strings.HasPrefix(kept, path+".") }):
			hidden = append(hidden, allBut([]*model.Type{m.Type}, path+".", keep)...)
		default:
			hidden = append(hidden, path)
		}
	}
	return hidden
}
