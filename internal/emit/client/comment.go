package client

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"
)

const commentWidth = 116

// comment returns the paragraphs that are not empty as a line comment, or nothing.
func comment(paragraphs ...string) *jen.Statement {
	text := commentText(paragraphs...)
	if text == "" {
		return jen.Null()
	}
	return jen.Comment(text)
}

// commentText wraps text from a spec so that none of it means anything to Go's tools.
func commentText(paragraphs ...string) string {
	var text strings.Builder
	for _, paragraph := range paragraphs {
		width := 0
		for word := range strings.FieldsFuncSeq(paragraph, isBlank) {
			switch {
			case width == 0 && text.Len() == 0:
				text.WriteString("//")
			case width == 0:
				text.WriteString("\n//\n//")
			case width+len(word) > commentWidth:
				text.WriteString("\n//")
				width = 0
			}
			text.WriteByte(' ')
			if width == 0 && strings.HasPrefix(word, "+build") {
				text.WriteByte('\\')
			}
			text.WriteString(word)
			width += len(word) + 1
		}
	}
	return text.String()
}

func isBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == unicode.MaxASCII
	}
	return r == utf8.RuneError || unicode.IsSpace(r) || !unicode.IsGraphic(r)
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

// titled begins a declaration's comment with its name, as Go's convention asks.
func titled(name, description, otherwise string) string {
	if description = sentences(description); description == "" {
		return name + " " + otherwise + ". "
	}
	return name + ": " + description
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
