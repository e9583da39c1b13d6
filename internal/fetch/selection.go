package fetch

import (
	"errors"
	"fmt"
	"maps"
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
}

// keyAll is the key of a copy that holds everything.
const keyAll = "*"

// keys name what a copy must hold: a namespace, a namespace at a version, or a path in the tree.
func (s Selection) keys() []string {
	var keys []string
	if s.All {
		keys = append(keys, keyAll)
	}
	for _, selector := range s.Selectors {
		if name, ok := spec.ParseName(selector); ok {
			selector = strings.TrimSuffix(name.Namespace+"@"+name.Version, "@")
		}
		keys = append(keys, strings.ToLower(path.Clean(filepath.ToSlash(selector))))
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

// folder is one API version of a namespace in the repository.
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
		}
	}
	return folders
}

func isNamespace(step string) bool {
	_, ok := spec.ParseName(step)
	return ok
}

// choose returns the folders that the keys name.
func choose(folders []folder, keys []string) ([]folder, error) {
	var chosen []folder
	for _, key := range keys {
		before := len(chosen)
		for _, f := range folders {
			if key == keyAll || strings.EqualFold(key, f.namespace) || strings.EqualFold(key, f.namespace+"@"+f.version) ||
				strings.HasPrefix(key+"/", strings.ToLower(strings.TrimPrefix(f.path, specsFolder+"/"))+"/") {
				chosen = append(chosen, f)
			}
		}
		if len(chosen) == before {
			return nil, notFound(folders, key)
		}
	}
	return chosen, nil
}

func notFound(folders []folder, key string) error {
	namespace, version, _ := strings.Cut(key, "@")
	namespaces := map[string]bool{}
	var versions []string
	for _, f := range folders {
		namespaces[f.namespace] = true
		if strings.EqualFold(f.namespace, namespace) {
			namespace, versions = f.namespace, append(versions, f.version)
		}
	}
	switch {
	case len(folders) == 0:
		return errors.New("there are no Resource Manager specs")
	case len(versions) > 0:
		return fmt.Errorf("%s has no version %s (%s)", namespace, version, diag.DidYouMean(version, versions))
	default:
		return fmt.Errorf("there is no service %s (%s)", namespace, diag.DidYouMean(namespace, slices.Collect(maps.Keys(namespaces))))
	}
}
