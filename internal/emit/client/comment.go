package client

import (
	"slices"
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

// verbs are those that descriptions begin with, and that no description uses as a plural noun.
var verbs = strings.Fields(`Adds Allows Applies Cancels Checks Contains Creates Defines Deletes Describes Determines Disables
	Enables Executes Fetches Generates Gets Holds Indicates Initiates Lists Patches Performs Provides Puts Regenerates
	Removes Represents Resets Restarts Restores Resumes Retrieves Returns Sets Specifies Starts Stops Updates Validates`)

// titled begins a declaration's comment with its name, as Go's convention asks: as the subject of
// the description where its first word allows that.
func titled(name, description, otherwise string) string {
	description = sentences(description)
	first, rest, _ := strings.Cut(description, " ")
	sentence, _, _ := strings.Cut(rest, ". ")
	switch {
	case description == "":
		return name + " " + otherwise + ". "
	case slices.Contains(verbs, first):
		return name + " " + strings.ToLower(first) + " " + rest
	case (first == "A" || first == "An" || first == "The") && !hasVerb(sentence):
		return name + " is " + strings.ToLower(first) + " " + rest
	}
	return name + ": " + description
}

// hasVerb reports whether the words are likely a whole sentence, and not just a noun phrase.
func hasVerb(words string) bool {
	for word := range strings.FieldsSeq(words) {
		switch word {
		case "that", "which", "where", "when", "to":
			return false
		case "is", "are", "must", "can", "will", "may", "should", "has", "operation":
			return true
		}
		if slices.ContainsFunc(verbs, func(verb string) bool { return strings.EqualFold(verb, word) }) {
			return true
		}
	}
	return false
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
