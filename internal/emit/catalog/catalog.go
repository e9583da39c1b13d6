// Package catalog emits an inventory schema and its page for each resource.
package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"text/template"

	"github.com/armgen/armgen/internal/convert/catalog"
	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/emit"
	"github.com/armgen/armgen/internal/model"
)

const codeTemplate diag.Code = "template-failed"

type target struct {
	provider string
	page     *template.Template
}

// page is what the template gets.
type page struct {
	Notice, Table, Type, APIVersion string
	// Structs has the table's own columns first, under an empty path.
	Structs []section
}

type section struct {
	Path   string
	Fields []*catalog.Field
}

// New returns the catalog target.
func New(options emit.Options) (emit.Target, error) {
	page, err := template.New("table.md.tmpl").Funcs(template.FuncMap{"text": cellText.Replace}).ParseFS(options.Templates, "catalog/table.md.tmpl")
	return target{options.Provider, page}, err
}

// cellText makes text inert in a cell of a Markdown table.
var cellText = strings.NewReplacer("\r", " ", "\n", " ", "&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "|", `\|`, "`", "\\`", "[", `\[`, "]", `\]`, "*", `\*`, "_", `\_`)

func (t target) Service(service *model.Service) ([]emit.File, diag.List) {
	var files []emit.File
	for _, resource := range service.Resources {
		table := catalog.TableOf(t.provider, resource)
		if table == nil {
			continue
		}
		var schema, markdown bytes.Buffer
		encoder := json.NewEncoder(&schema)
		encoder.SetIndent("", "  ")
		data := page{emit.Notice, table.Table, resource.Type, resource.APIVersion, sections("", table.Fields)}
		if err := errors.Join(encoder.Encode(table), t.page.Execute(&markdown, data)); err != nil {
			return nil, diag.List{{Severity: diag.Error, Code: codeTemplate, Message: err.Error()}}
		}
		files = append(files,
			emit.File{Path: "catalog/" + table.Table + ".json", Content: schema.Bytes()},
			emit.File{Path: "catalog/" + table.Table + ".md", Content: markdown.Bytes()})
	}
	return files, nil
}

func (target) Finish() ([]emit.File, diag.List) { return nil, nil }

func sections(path string, fields []*catalog.Field) []section {
	all := []section{{path, fields}}
	for _, f := range fields {
		if len(f.Fields) > 0 {
			all = append(all, sections(strings.TrimPrefix(path+"."+f.Name, "."), f.Fields)...)
		}
	}
	return all
}
