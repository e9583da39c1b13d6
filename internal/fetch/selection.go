package fetch

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/spec"
)

// Selection says which specs are wanted.
type Selection struct {
	Selectors []string
	All       bool
	// Mentioned are selectors that are fetched too, if the repository has them.
	Mentioned []string
}

// keyAll is the key of a copy that holds everything.
const keyAll = "*"

// key names what a copy must hold for a selector: a namespace, a namespace at a version, or a path
// in the tree.
func key(selector string) string {
	if name, ok := spec.ParseName(selector); ok {
		selector = strings.TrimSuffix(name.Namespace+"@"+name.Version, "@")
	}
	return strings.ToLower(path.Clean(filepath.ToSlash(selector)))
}

func (s Selection) keys() []string {
	var keys []string
	if s.All {
		keys = append(keys, keyAll)
	}
	for _, selector := range slices.Concat(s.Selectors, s.Mentioned) {
		keys = append(keys, key(selector))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// covers reports whether a copy that was made for some keys also serves the wanted ones.
func covers(held, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(key string) bool {
		namespace, _, _ := strings.Cut(key, "@")
		return !slices.Contains(held, namespace) && !slices.Contains(held, key) && !slices.Contains(held, keyAll)
	})
}

// folder is one API version of a namespace in the repository. The namespace is empty where only the
// specs themselves say it.
type folder struct {
	path, namespace, version string
}

func (f folder) pattern() string { return literal(f.path) + "/**" }

// versionFolders finds each .../resource-manager/.../<Namespace>/.../{stable,preview}/<version>.
func versionFolders(files []string) []folder {
	var folders []folder
	for _, file := range files {
		if len(folders) > 0 && strings.HasPrefix(file, folders[len(folders)-1].path+"/") {
			continue
		}
		steps := strings.Split(path.Dir(file), "/")
		stage := slices.IndexFunc(steps, func(step string) bool { return strings.EqualFold(step, "stable") || strings.EqualFold(step, "preview") })
		if stage < 0 || stage == len(steps)-1 || slices.Contains(steps, "data-plane") {
			continue
		}
		if named := slices.IndexFunc(steps[:stage], isNamespace); named >= 0 {
			folders = append(folders, folder{path.Join(steps[:stage+2]...), steps[named], steps[stage+1]})
		} else if slices.Contains(steps[:stage], "resource-manager") {
			folders = append(folders, folder{path: path.Join(steps[:stage+2]...), version: steps[stage+1]})
		}
	}
	return folders
}

func isNamespace(step string) bool {
	_, ok := spec.ParseName(step)
	return ok
}

// choose returns the folders that the selection names.
func (s Selection) choose(folders []folder) ([]folder, error) {
	if len(folders) == 0 {
		return nil, errors.New("there are no Resource Manager specs")
	}
	if s.All {
		return folders, nil
	}
	var chosen []folder
	for i, selector := range slices.Concat(s.Selectors, s.Mentioned) {
		wanted, before := key(selector), len(chosen)
		for _, f := range folders {
			if strings.EqualFold(wanted, f.namespace) || strings.EqualFold(wanted, f.namespace+"@"+f.version) ||
				strings.HasPrefix(wanted+"/", strings.ToLower(strings.TrimPrefix(f.path, specsFolder+"/"))+"/") {
				chosen = append(chosen, f)
			}
		}
		if len(chosen) == before && i < len(s.Selectors) {
			return nil, notFound(folders, selector)
		}
		// The few folders without a namespace may hold a part of any service.
		if name, ok := spec.ParseName(selector); ok {
			for _, f := range folders {
				if f.namespace == "" && (name.Version == "" || strings.EqualFold(name.Version, f.version)) {
					chosen = append(chosen, f)
				}
			}
		}
	}
	return chosen, nil
}

func notFound(folders []folder, selector string) error {
	name, isName := spec.ParseName(selector)
	var namespaces, versions []string
	for _, f := range folders {
		if f.namespace != "" {
			namespaces = append(namespaces, f.namespace)
		}
		if strings.EqualFold(f.namespace, name.Namespace) {
			versions = append(versions, f.version)
		}
	}
	switch {
	case !isName:
		return fmt.Errorf("%q is no selector (write Microsoft.X[/type][@VERSION], a spec file or a version folder)", selector)
	case len(versions) > 0:
		return fmt.Errorf("%s has no version %s (%s)", name.Namespace, name.Version, diag.DidYouMean(name.Version, versions))
	default:
		return fmt.Errorf("there is no service %s (%s)", name.Namespace, diag.DidYouMean(name.Namespace, namespaces))
	}
}
