package call_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/runtime/call"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

const form = "/{+Scope}/providers/A.B/things/{Thing}/parts/{Part}"

type partID struct{ Scope, Thing, Part string }

// FuzzResourceID checks both ways that a valid ID has the structure of its form, also as a URL.
func FuzzResourceID(f *testing.F) {
	f.Add("/subscriptions/s/PROVIDERS/a.b/Things/t/parts/p/", "/subscriptions/s", "t", "p")
	f.Add("/providers/A.B/things/../parts/p", "/", "a?b#c", "%2F ü")
	f.Add("//providers/A.B/things//parts/p", "a/../b", "a/b", "")
	f.Add("\xff", "/providers/A.B/things/x/parts/y", "parts", ".")
	f.Fuzz(func(t *testing.T, text, scope, thing, part string) {
		var parsed partID
		if call.ParseID(form, text, &parsed) == nil {
			checkID(t, parsed)
		}
		id := partID{scope, thing, part}
		if call.ValidateID(form, id) == nil {
			checkID(t, id)
		} else if printed := call.FormatID(form, id); printed != "" {
			t.Errorf("the invalid %q prints as %q", id, printed)
		}
	})
}

func checkID(t *testing.T, id partID) {
	t.Helper()
	text := call.FormatID(form, id)
	var again partID
	if err := call.ParseID(form, text, &again); err != nil || again.Thing != id.Thing || again.Part != id.Part || call.FormatID(form, again) != text {
		t.Fatalf("%q prints as %q, which parses as %q: %v", id, text, again, err)
	}
	base := &url.URL{Scheme: "https", Host: "example.com"}
	link, err := base.Parse(mapping.EscapeID(text))
	if err != nil || link.Host != base.Host || link.Path != text || link.RawQuery != "" || link.Fragment != "" || strings.Contains(text, "//") {
		t.Fatalf("%q becomes the URL %v: %v", text, link, err)
	}
}
