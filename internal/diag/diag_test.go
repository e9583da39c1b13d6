package diag

import (
	"slices"
	"strings"
	"testing"
)

func TestMessageSaysWhereWhatAndWhatToDo(t *testing.T) {
	d := Diagnostic{File: "a.json", Line: 7, Pointer: "/definitions/A", Message: `"Uri" is not defined`, Hint: DidYouMean("Uri", []string{"Bucket", "URI", "Url"})}
	if got, want := d.Error(), `a.json:7: #/definitions/A: "Uri" is not defined (did you mean "URI"?)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSortedOrdersByPositionAndDropsRepeats(t *testing.T) {
	first, second, third := Diagnostic{File: "a", Line: 2}, Diagnostic{File: "a", Line: 10}, Diagnostic{File: "b", Line: 1}
	if got := (List{third, second, first, second}).Sorted(); !slices.Equal(got, List{first, second, third}) {
		t.Errorf("got %v", got)
	}
}

func TestAHintGuessesOnlyAtWhatResemblesTheWord(t *testing.T) {
	few, many := []string{"list", "generate", "diff"}, strings.Fields("a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 b2 b3 generate")
	for _, c := range []struct {
		word    string
		choices []string
		want    string
	}{
		{"lsit", few, `did you mean "list"?`},
		{"gen", few, `did you mean "generate"?`},
		{"build", few, "the choices are diff, generate, list"},
		{"translate", many, `the nearest is "generate"`},
		{"build", nil, ""},
	} {
		if got := DidYouMean(c.word, c.choices); got != c.want {
			t.Errorf("%s: got %s, want %s", c.word, got, c.want)
		}
	}
}
