package terraform_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/e2e/harness"
)

// regenerate switches the lab to the provider of its next API version, which renames one field,
// reshapes another and adds a create-only one, under an overlay that renames and moves attributes.
func (l *lab) regenerate() {
	l.t.Helper()
	spec := filepath.Join(l.Dir, "next", "lab.json")
	harness.WriteFile(l.t, spec, strings.NewReplacer(
		"2024-01-01", "2025-01-01",
		`"ratio": {"type": "number"}`, `"ratio": {"type": "string"}`,
		`"handle":`, `"realm": {"type": "string", "x-ms-mutability": ["create", "read"]}, "nickname":`,
	).Replace(harness.ReadFile(l.t, "testdata/lab.json")))
	next := harness.Generation{Name: "lab-next", Selectors: []string{spec}, Overlays: []string{"testdata/renamed.yaml"}}
	l.serve(next)
	l.Use(harness.Provider(l.t, next))
}

func TestStateOutlivesANewAPIVersionAndARenaming(t *testing.T) {
	for _, tool := range []harness.Tool{harness.Terraform, harness.OpenTofu} {
		t.Run(tool.String(), func(t *testing.T) {
			l := newLabWith(t, tool, plainAzure)
			kept := []string{`location = "West Europe"`, `zone = "2"`, "ratio = 0.5", block("timeouts", `create = "1h"`)}
			l.Apply(vault(`password = "kept"`, `variables_wo = { a = "b" }`, "variables_wo_version = 2") + resource("network", "net", append(kept, `note = "n"`, `admin_password = "hunter2"`,
				block("hops", `address = "x"`, `api_key = "key"`), block("hops", `address = "y"`, `api_key_wo = "wo"`, "api_key_wo_version = 3"))...))

			l.regenerate()
			l.alter(networkID, "/properties/realm", "chosen by Azure")
			l.alter(networkID, "/properties/ratio", "0.5")
			grid := func(more ...string) string {
				return vault(`passcode = "kept"`, block("access", `variables_wo = { a = "b" }`, "variables_wo_version = 2")) +
					block("moved", "from = "+theNetwork, "to = azure_grid.net") +
					block(`resource "azure_grid" "net"`, append(append(more, kept...), `name = "net"`, `resource_group_name = "group"`,
						`realm = "chosen by Azure"`, block("admin", `passphrase = "hunter2"`),
						block("hops", `address = "x"`, `token = "key"`), block("hops", `address = "y"`, `token_wo = "wo"`, "token_wo_version = 3"))...)
			}
			if outcome := l.Apply(grid(`remark = "n"`)); len(outcome.Changes()) > 0 || len(l.azure.Requests(http.MethodPut)) != 2 {
				t.Errorf("regeneration changed something: %v", outcome.Actions)
			}
			expect(t, l.State()[theVault].Attributes, "/passcode", `"kept"`)
			expect(t, l.State()["azure_grid.net"].Attributes, "/admin/0/passphrase", `"hunter2"`)

			// The record of what was configured has moved too, so a removal still counts.
			l.change(grid(), "azure_grid.net", "update")
			expect(t, l.lastPut(), "/properties/note", "null")
			expect(t, l.lastPut(), "/properties/adminPassword", `"hunter2"`)
		})
	}
}

func TestStateIsRefusedRatherThanASecretLost(t *testing.T) {
	l := newLab(t, 0)
	l.Apply(vault(`password = "p"`, `seed = "irreplaceable"`))
	l.regenerate()
	l.Configure(strings.Replace(vault(`password = "p"`), "lab_vault", "seedless_vault", 1) + block("moved", "from = "+theVault, "to = azure_seedless_vault.safe"))
	errs := l.Try("apply", "-auto-approve").Errors
	expectOne(t, errs, "Cannot take over the state", "a secret in seed")
	if len(errs.Containing("irreplaceable")) > 0 || l.State()[theVault].Attributes["seed"] != "irreplaceable" {
		t.Errorf("the secret was shown or lost:\n%s", errs)
	}
}

func TestMoveToAnotherARMTypeIsRefused(t *testing.T) {
	l := newLab(t, 0)
	l.Apply(network())
	l.Configure(vault(`password = "p"`) + block("moved", "from = "+theNetwork, "to = "+theVault))
	expectOne(t, l.Try("plan").Errors, "Cannot take over the state of azure_lab_network", "is not the ID of a Microsoft.Lab/vaults")
}
