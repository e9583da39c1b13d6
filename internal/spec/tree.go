package spec

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/armgen/armgen/internal/diag"
)

const (
	resourceManager = "resource-manager"
	dataPlane       = "data-plane"
)

// tree is a folder of specs. Its file system refuses whatever leads out of it.
type tree struct {
	fsys fs.FS
	// plain is the same folder without that check, and several times as fast. It serves only to list
	// folders that were reached without following a link.
	plain fs.FS
	// dir is the folder as messages name it.
	dir string
}

// file is a slash-separated name in a tree.
type file struct {
	tree *tree
	name string
}

// read returns the file's text, without a byte-order mark. The text may lie in the buffer.
func (f file) read(buffer *bytes.Buffer) ([]byte, *diag.Diagnostic) {
	info, err := fs.Stat(f.tree.fsys, f.name)
	switch {
	case err != nil:
		return nil, f.unreadable(err)
	case !info.Mode().IsRegular():
		return nil, inFile(f.name, failure(codeUnreadable, "", "this is not a regular file"))
	case info.Size() > maxFileSize:
		return nil, inFile(f.name, failure(codeLimit, "split it", "the file is larger than the limit of %d MiB", maxFileSize>>20))
	}
	content, err := f.tree.fsys.Open(f.name)
	if err != nil {
		return nil, f.unreadable(err)
	}
	defer content.Close()
	buffer.Reset()
	buffer.Grow(int(info.Size()) + bytes.MinRead)
	_, err = buffer.ReadFrom(content)
	data := buffer.Bytes()
	if err == nil && len(data) > 0 && data[0] > unicode.MaxASCII {
		data, _, err = transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, f.unreadable(err)
	}
	return data, nil
}

func (f file) unreadable(err error) *diag.Diagnostic {
	if errors.Is(err, fs.ErrNotExist) {
		return inFile(f.name, failure(codeMissingFile, nearestPath(f.tree.fsys, f.name), "there is no such file or folder"))
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return inFile(f.name, failure(codeUnreadable, "specs must be readable, and links relative and inside the spec tree",
		"it cannot be read: %v", err))
}

// nearestPath returns a hint for the first step of a path that does not exist.
func nearestPath(fsys fs.FS, whole string) string {
	for name := whole; name != "." && name != "/"; name = path.Dir(name) {
		entries, err := fs.ReadDir(fsys, path.Dir(name))
		if err != nil {
			continue
		}
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.Name()
		}
		// A folder with nothing like it beside it is absent, as from a partial checkout, and not mistyped.
		step := path.Base(name)
		names = slices.DeleteFunc(names, func(other string) bool {
			return other == step || name != whole && levenshtein.Similarity(strings.ToLower(step), strings.ToLower(other), nil) < 0.6
		})
		if len(names) == 0 && name != whole {
			return fmt.Sprintf("the folder %q is missing", step)
		}
		return diag.DidYouMean(step, names)
	}
	return ""
}

// folder is a version folder: <family>/stable/<version> or <family>/preview/<version>.
type folder struct {
	file
	// namespace is empty if no folder above names one.
	namespace string
}

func (f folder) version() string { return path.Base(f.name) }

// family is the service folder, which holds all versions.
func (f folder) family() file { return file{f.tree, path.Dir(path.Dir(f.name))} }

func (f folder) inPreview() bool { return strings.EqualFold(path.Base(path.Dir(f.name)), "preview") }

func isStage(name string) bool {
	return strings.EqualFold(name, "stable") || strings.EqualFold(name, "preview")
}

func isVersionFolder(parent, name string) bool {
	return isStage(parent) && isVersion(name) && strings.ContainsAny(name, "0123456789") && !isJSON(name)
}

// isVersion reports whether a version can be a step of an import path.
func isVersion(version string) bool {
	return version != "" && strings.Trim(version, "-._") == version &&
		!strings.ContainsFunc(version, func(r rune) bool { return isNotAlphanumeric(r) && !strings.ContainsRune("-._", r) })
}

// isNamespace reports whether a name has the form Company.Service.
func isNamespace(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if part == "" || !unicode.IsLetter(rune(part[0])) || strings.ContainsFunc(part, isNotAlphanumeric) {
			return false
		}
	}
	return strings.Contains(name, ".")
}

func isNotAlphanumeric(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// holdsNoSpecs reports whether a folder is one that searches pass by.
func holdsNoSpecs(name string) bool {
	return name[0] == '.' || slices.Contains([]string{"examples", "scenarios", "node_modules", dataPlane}, strings.ToLower(name))
}

// folderOf returns the version folder that is or holds a file.
func folderOf(f file) (folder, bool) {
	steps := strings.Split(f.name, "/")
	namespace := ""
	for i, step := range steps[:len(steps)-1] {
		switch {
		case isVersionFolder(step, steps[i+1]):
			return folder{file{f.tree, path.Join(steps[:i+2]...)}, namespace}, true
		case step == resourceManager:
			namespace = ""
		case namespace == "" && isNamespace(step):
			namespace = step
		}
	}
	return folder{}, false
}

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// folders returns the version folders below dir. It enters a namespace's folder only if wanted.
func (t *tree) folders(dir string, wanted func(namespace string) bool) ([]folder, diag.List) {
	var found []folder
	var faults diag.List
	var search func(dir string, inNamespace bool)
	search = func(dir string, inNamespace bool) {
		entries, err := fs.ReadDir(t.plain, dir)
		if err != nil {
			faults = append(faults, *lowered(diag.Warning, file{t, dir}.unreadable(err)))
		}
		// What lies beside resource-manager is TypeSpec source or the data plane.
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == resourceManager }); i >= 0 {
			entries = entries[i : i+1]
		}
		for _, entry := range entries {
			name := entry.Name()
			if !entry.IsDir() || holdsNoSpecs(name) {
				continue
			}
			child := file{t, path.Join(dir, name)}
			if version, ok := folderOf(child); ok {
				found = append(found, version)
			} else if opens := !inNamespace && isNamespace(name); !opens || wanted(name) {
				search(child.name, inNamespace || opens)
			}
		}
	}
	search(dir, false)
	return found, faults
}

// jsonFiles returns the files in and below a folder that may be specs.
func jsonFiles(dir file) ([]file, diag.List) {
	var files []file
	var faults diag.List
	entries, err := fs.ReadDir(dir.tree.plain, dir.name)
	if err != nil {
		faults = append(faults, *dir.unreadable(err))
	}
	for _, entry := range entries {
		child := file{dir.tree, path.Join(dir.name, entry.Name())}
		switch {
		case holdsNoSpecs(entry.Name()):
		case entry.IsDir():
			below, more := jsonFiles(child)
			files, faults = append(files, below...), append(faults, more...)
		case isJSON(entry.Name()):
			files = append(files, child)
		}
	}
	return files, faults
}

func (f file) contains(other file) bool {
	return f.tree == other.tree && (f.name == "." || f.name == other.name || strings.HasPrefix(other.name, f.name+"/"))
}
