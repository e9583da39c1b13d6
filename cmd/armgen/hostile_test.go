package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"
	"golang.org/x/net/html"
	"golang.org/x/tools/txtar"

	"github.com/armgen/armgen/gen"
)

// Each text makes an identifier, a directive or an element named "escaped" if it is not quoted.
var hostileTexts = []string{
	"a */ var escaped int /* b",
	"a\nvar escaped int\n//go:escaped\n+build escaped\r//line escaped:1",
	"a`+escaped+`\"+escaped+\"\\",
	"a ${escaped} %{ if escaped }b%{ endif } {{escaped}}",
	"a </script></title></code><escaped><script>escaped()</script>\" escaped='1' <!--",
	"a\n```\n\n<escaped>\n\n---\nescaped: 1\n---\n",
	"a [b](javascript:escaped) ![c](//escaped) | d",
	"../../../escaped/a",
	"a \ufeff\u2028\x00\x1b b",
}

const hostileExample = `{
  "parameters": {"subscriptionId": "0", "widgetName": "w", "body": {
    "TEXT": "TEXT", "tier": "TEXT", "tags": {"TEXT": "TEXT"}, "free": {"TEXT": ["TEXT"]}, "source": {"kind TEXT": "TEXT", "url": "TEXT"}
  }},
  "responses": {"200": {}}
}`

func TestTextFromSpecsStaysTextInEveryTarget(t *testing.T) {
	spec, err := os.ReadFile("testdata/hostile.json.tmpl")
	must(t, err)
	specs, out := t.TempDir(), t.TempDir()
	for i, text := range hostileTexts {
		quoted, err := json.Marshal(text)
		must(t, err)
		service := fmt.Sprintf("Hostile%c", 'A'+i)
		fill := strings.NewReplacer("TEXT", string(quoted[1:len(quoted)-1]), "SERVICE", service).Replace
		writeTree(t, filepath.Join(specs, "hostile/resource-manager/Microsoft."+service, "stable/2024-01-01"),
			txtar.File{Name: "spec.json", Data: []byte(fill(string(spec)))},
			txtar.File{Name: "examples/put.json", Data: []byte(fill(hostileExample))})
	}
	mustRun(t, "generate", "--specs", specs, "--all", "--examples", "--target", strings.Join(gen.Targets(), ","), "--out", out, "--module", "example.com/out")

	files := readTree(t, out)
	checks := map[string]func([]byte) error{".go": checkGo, ".md": checkMarkdown, ".html": checkHTML, ".json": checkJSON, ".tf": checkHCL}
	reached := map[string]bool{}
	for _, file := range files {
		if top, _, _ := strings.Cut(file.Name, "/"); bytes.Contains(file.Data, []byte("escaped")) {
			reached[top] = true
		}
		if check := checks[path.Ext(file.Name)]; check != nil {
			if err := check(file.Data); err != nil {
				t.Errorf("%s: %v", file.Name, err)
			}
		}
	}
	for _, top := range []string{"client", "resources", "docs", "pulumi", "bindings", "catalog", "site"} {
		if !reached[top] {
			t.Errorf("the texts did not reach %s", top)
		}
	}
	vetModule(t, files)
}

var directivePattern = regexp.MustCompile(`^//(go:|line |\s*\+build )escaped`)

func checkGo(source []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	if err != nil {
		return err
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if directivePattern.MatchString(comment.Text) {
				return fmt.Errorf("%s is a directive", comment.Text)
			}
		}
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == "escaped" {
			return errors.New("text became a declaration")
		}
	}
	return nil
}

func checkJSON(source []byte) error {
	return json.Unmarshal(source, new(any))
}

func checkHCL(source []byte) error {
	file, diags := hclsyntax.ParseConfig(source, "", hcl.InitialPos)
	if !diags.HasErrors() {
		diags = hclsyntax.VisitAll(file.Body.(*hclsyntax.Body), func(node hclsyntax.Node) hcl.Diagnostics {
			if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && reference.Traversal.RootName() == "escaped" {
				return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: "text became a reference"}}
			}
			return nil
		})
	}
	return errors.Join(diags.Errs()...)
}

// checkMarkdown renders a page as a site would that trusts its HTML.
func checkMarkdown(source []byte) error {
	if rest, ok := bytes.CutPrefix(source, []byte("---\n")); ok {
		var head []byte
		head, source, _ = bytes.Cut(rest, []byte("\n---\n"))
		var keys map[string]string
		if err := yaml.Unmarshal(head, &keys); err != nil || keys["escaped"] != "" {
			return errors.Join(errors.New("text broke the front matter"), err)
		}
	}
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := renderer.Convert(source, &page); err != nil {
		return err
	}
	return checkHTML(page.Bytes())
}

// checkHTML also checks the page's samples of Terraform.
func checkHTML(source []byte) error {
	page, err := html.Parse(bytes.NewReader(source))
	if err != nil {
		return err
	}
	for node := range page.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		if node.Data == "escaped" || node.Data == "script" && node.FirstChild != nil && strings.HasPrefix(node.FirstChild.Data, "escaped") {
			return fmt.Errorf("text became the element <%s>", node.Data)
		}
		for _, a := range node.Attr {
			if a.Key == "escaped" || a.Val == "javascript:escaped" || a.Val == "//escaped" {
				return fmt.Errorf("text became the attribute %s=%q", a.Key, a.Val)
			}
			if (a.Val == "language-terraform" || a.Val == "language-hcl") && node.FirstChild == node.LastChild {
				if err := checkHCL([]byte(node.FirstChild.Data)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
