package diag

import (
	"slices"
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
