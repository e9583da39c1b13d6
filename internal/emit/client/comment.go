package client

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/armgen/armgen/internal/emit"
)

// comment returns the paragraphs that are not empty as a line comment, or nothing.
func comment(paragraphs ...string) *jen.Statement {
	text := emit.GoComment(paragraphs...)
	if text == "" {
		return jen.Null()
	}
	return jen.Comment(text)
}

// sentences joins those that are not empty, and ends each with a full stop.
func sentences(texts ...string) string {
	var joined strings.Builder
	for _, text := range texts {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		joined.WriteString(text)
		if !strings.ContainsRune(".!?:", rune(text[len(text)-1])) {
			joined.WriteByte('.')
		}
		joined.WriteByte(' ')
	}
	return joined.String()
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
