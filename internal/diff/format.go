package diff

import (
	"encoding/json"
	"fmt"
	"html"
	"iter"
	"strings"
	"unicode"
)

// Formats gives each way of printing changes by its name.
var Formats = map[string]func([]Change) string{"text": asText, "markdown": asMarkdown, "json": asJSON}

func asJSON(changes []Change) string {
	data, _ := json.MarshalIndent(struct {
		Version  int      `json:"version"`
		Breaking int      `json:"breaking"`
		Changes  []Change `json:"changes"`
	}{1, Breaking(changes), append([]Change{}, changes...)}, "", "  ")
	return string(data) + "\n"
}

func asText(changes []Change) string {
	var text strings.Builder
	for group := range byScope(changes) {
		fmt.Fprintf(&text, "%s %s\n", audienceNames[group[0].Audience], oneLine(group[0].Scope))
		for _, c := range group {
			line := strings.TrimSpace(fmt.Sprintf("%s %s %s", c.Action, c.Kind, c.Name))
			if c.Detail != "" {
				line += ": " + c.Detail
			}
			fmt.Fprintf(&text, "  %-10s%s\n", map[bool]string{true: "BREAKING"}[c.Breaking], oneLine(line))
		}
		text.WriteString("\n")
	}
	return text.String() + summary(changes) + "\n"
}

// asMarkdown folds away the scopes in which nothing breaks.
func asMarkdown(changes []Change) string {
	var text strings.Builder
	fmt.Fprintf(&text, "**%s**\n", summary(changes))
	for group := range byScope(changes) {
		open := ""
		if group[0].Breaking {
			open = " open"
		}
		fmt.Fprintf(&text, "\n<details%s><summary>%s <code>%s</code>: %d of %d breaking</summary>\n\n",
			open, audienceNames[group[0].Audience], html.EscapeString(oneLine(group[0].Scope)), Breaking(group), len(group))
		text.WriteString("| breaking | change | name | detail |\n| --- | --- | --- | --- |\n")
		for _, c := range group {
			fmt.Fprintf(&text, "| %s | %s %s | %s | %s |\n", map[bool]string{true: "**yes**", false: "no"}[c.Breaking], c.Action, c.Kind, code(c.Name), code(c.Detail))
		}
		text.WriteString("\n</details>\n")
	}
	return text.String()
}

// code returns text as a code span in a table, where it can be no link, mention or markup.
func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + strings.NewReplacer("`", "'", "|", `\|`).Replace(oneLine(text)) + "`"
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

var audienceNames = map[Audience]string{Go: "Go", Terraform: "Terraform"}

func summary(changes []Change) string {
	if len(changes) == 0 {
		return "No changes."
	}
	breaking := map[Audience]int{}
	for group := range byScope(changes) {
		breaking[group[0].Audience] += Breaking(group)
	}
	return fmt.Sprintf("Changes: %d. Breaking for Terraform users: %d. Breaking for Go callers: %d.", len(changes), breaking[Terraform], breaking[Go])
}

// byScope yields each run of sorted changes that share a scope.
func byScope(changes []Change) iter.Seq[[]Change] {
	return func(yield func([]Change) bool) {
		first := 0
		for i, c := range changes {
			if i+1 == len(changes) || changes[i+1].Scope != c.Scope {
				if !yield(changes[first : i+1]) {
					return
				}
				first = i + 1
			}
		}
	}
}
