package usage

import (
	"testing"

	"example.com/out/runtime/arm"
)

// exampleClient stands in for arm.NewClient in the generated examples.
var exampleClient func(token) (*arm.Client, error)

func TestExamplesSendTheirBodies(t *testing.T) {
	a := serve(t, answer{body: `{}`}, answer{body: `{}`})
	exampleClient = func(token) (*arm.Client, error) { return a.client, nil }
	examplePensClient_CreateOrUpdate()
	examplePensClient_Update()

	equal(t, a.requests[0].URL.Path+" "+a.requests[0].Header.Get("If-Match"), penPath+" *")
	sameJSON(t, a.requests[0].body, `{"location":"west","wardens":{"w":{}},"undeclared":[1,2.5,null],"properties":{"note":"","size":3,
		"heated":false,"floor":"Sand","opened":"2024-02-03T03:05:06Z","settings":{"a":{"b":true}},"mascot":{"kind":"newt","legs":4},
		"animals":[{"kind":"owl","wingspan":1,"prey":{"kind":"bird"}}]}}`)
	sameJSON(t, a.requests[1].body, `{"tags":{"old":null},"wardens":{"w":null},
		"properties":{"note":null,"size":null,"opened":null,"animals":null,"mascot":null,"settings":null}}`)
}
