// Package naming splits the names in specs into words, and joins words in each naming style.
package naming

import (
	"slices"
	"strings"
)

// Snake returns the name in snake case: outbound_ips. It may be empty or begin with a digit.
func Snake(name string) string { return strings.Join(Words(name), "_") }

// Pascal returns the name as Go spells words, with initialisms: AuthorizedIPRanges. It may be
// empty or begin with a digit.
func Pascal(name string) string {
	var out strings.Builder
	for _, word := range Words(name) {
		out.WriteString(goWord(word))
	}
	return out.String()
}

// Exported returns Pascal(name) as a valid exported Go identifier.
func Exported(name string) string {
	pascal := Pascal(name)
	if pascal == "" || isDigit(pascal[0]) {
		return "X" + pascal
	}
	return pascal
}

// Camel returns the name in camel case without initialisms: authorizedIpRanges.
func Camel(name string) string {
	words := Words(name)
	for i := 1; i < len(words); i++ {
		words[i] = capitalize(words[i])
	}
	return strings.Join(words, "")
}

// Package returns a namespace as a package name: Microsoft.X gives x, and Other.Y gives othery.
func Package(namespace string) string {
	name := strings.Join(Words(strings.TrimPrefix(strings.ToLower(namespace), "microsoft.")), "")
	if name == "" || isDigit(name[0]) || slices.Contains(reservedPackages, name) {
		return "arm" + name
	}
	return name
}

// reservedPackages are Go's keywords, and the folder names that the go command treats specially.
var reservedPackages = strings.Fields(`break case chan const continue default defer else fallthrough for func go
	goto if import interface map package range return select struct switch type var init internal main testdata vendor`)

func goWord(word string) string {
	if spelled, ok := compounds[word]; ok {
		return spelled
	}
	stem := strings.TrimRight(word, "0123456789")
	if initialisms[stem] {
		return strings.ToUpper(word)
	}
	if singular, ok := strings.CutSuffix(word, "s"); ok && initialisms[singular] {
		return strings.ToUpper(singular) + "s"
	}
	return capitalize(word)
}

func capitalize(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
