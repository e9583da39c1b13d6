package client

import (
	"slices"
	"strings"
)

// verbs gives the third person of the verbs that descriptions begin with, by both of their forms.
var verbs = func() map[string]string {
	forms := map[string]string{}
	for verb := range strings.FieldsSeq(`add allow apply approve cancel check contain create define delete describe determine
		disable enable execute export fetch generate get handle hold implement indicate initiate invoke list make migrate move
		patch perform provide publish put query read refresh regenerate register reject remove replace represent reset restart
		restore resume retrieve return run send set show specify start stop trigger update upgrade validate`) {
		third := verb + "s"
		if stem, ok := strings.CutSuffix(verb, "y"); ok {
			third = stem + "ies"
		} else if strings.HasSuffix(verb, "h") {
			third = verb + "es"
		}
		forms[verb], forms[third] = third, third
	}
	return forms
}()

// titleMethod begins a method's comment with its name, as Go's convention asks: as the subject of
// the description if that starts with a verb, and else in a sentence of its own.
func titleMethod(name, description, otherwise string) string {
	text := sentences(description)
	for _, filler := range []string{"Description for ", "This operation ", "The operation to ", "Operation to ", "Method to "} {
		text = strings.TrimPrefix(text, filler)
	}
	words := strings.SplitN(text, " ", 4)
	// "List of things" names the result, and gives no order.
	if len(words) < 3 || verbs[strings.ToLower(words[0])] == "" || words[1] == "of" {
		return name + " " + otherwise + ". " + sentences(description)
	}
	words[0] = verbs[strings.ToLower(words[0])]
	if second := verbs[strings.ToLower(words[2])]; second != "" && (words[1] == "or" || words[1] == "and") {
		words[2] = second
	}
	return name + " " + strings.Join(words, " ")
}

// titleType is titleMethod for a type, whose description is most often a noun phrase.
func titleType(name, description, otherwise string) string {
	description = sentences(description)
	first, rest, _ := strings.Cut(description, " ")
	second, _, _ := strings.Cut(rest, " ")
	sentence, _, _ := strings.Cut(rest, ". ")
	switch word := strings.ToLower(first); {
	case word == "whether" || word == "what" || word == "why" || word == "how" || word == "who":
		return name + " says " + word + " " + rest
	case word != "" && verbs[word] == word && second != "of" && second != "for" && second != "to":
		return name + " " + word + " " + rest
	case hasVerb(sentence):
	case word == "a" || word == "an" || word == "the":
		return name + " is " + word + " " + rest
	case slices.Contains([]string{"of", "for", "about"}, second) && strings.HasSuffix(first, word[1:]) && !strings.HasSuffix(word, "ed"):
		return name + " represents the " + word + " " + rest
	}
	return name + " " + otherwise + ". " + description
}

// hasVerb reports whether the words are likely a whole sentence, and not just a noun phrase.
func hasVerb(words string) bool {
	for word := range strings.FieldsSeq(words) {
		switch word {
		case "that", "which", "where", "when", "to":
			return false
		case "is", "are", "must", "can", "will", "may", "should", "has", verbs[word]:
			return true
		}
	}
	return false
}
