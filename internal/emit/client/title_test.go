package client

import (
	"strings"
	"testing"
)

func TestACommentIsASentenceAboutItsName(t *testing.T) {
	for _, c := range []struct {
		title             func(name, description, otherwise string) string
		description, want string
	}{
		{titleMethod, "Gets a pen", "X gets a pen."},
		{titleMethod, "Create or update a pen.", "X creates or updates a pen."},
		{titleMethod, "Description for Applies a coat.", "X applies a coat."},
		{titleMethod, "The operation to patch a pen.", "X patches a pen."},
		{titleMethod, "List of pens.", "X is plain. List of pens."},
		{titleMethod, "You can cancel a visit.", "X is plain. You can cancel a visit."},
		{titleMethod, "", "X is plain."},
		{titleType, "A pen for animals.", "X is a pen for animals."},
		{titleType, "Describes a pen.", "X describes a pen."},
		{titleType, "Properties of a pen.", "X represents the properties of a pen."},
		{titleType, "List of pens.", "X represents the list of pens."},
		{titleType, "Whether it is locked.", "X says whether it is locked."},
		{titleType, "The pen holds animals.", "X is plain. The pen holds animals."},
		{titleType, "Used for feeding.", "X is plain. Used for feeding."},
		{titleType, "SKU of a pen.", "X is plain. SKU of a pen."},
		{titleType, "", "X is plain."},
	} {
		if got := strings.TrimSpace(c.title("X", c.description, "is plain")); got != c.want {
			t.Errorf("%q gave %q, want %q", c.description, got, c.want)
		}
	}
}
