package terraform_test

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/e2e/harness"
	"github.com/armgen/armgen/internal/mock"
)

func TestCredentialsAreSentAgainWhenAKustomizationIsAdded(t *testing.T) {
	l := newLab(t, 0)
	flux := func(more string) string {
		return block(`resource "azure_kubernetesconfiguration_flux_configuration" "flux"`,
			`name = "flux"`, `resource_group_name = "group"`, `cluster_name = "aks"`,
			`cluster_rp = "Microsoft.ContainerService"`, `cluster_resource_name = "managedClusters"`,
			`configuration_protected_settings = { httpsKey = "a2V5" }`,
			block("git_repository", `url = "https://example.com/repo"`, `https_user = "dXNlcg=="`),
			block("kustomizations", `key = "infra"`), more)
	}
	l.Apply(flux(""))
	l.change(flux(block("kustomizations", `key = "apps"`)), "azure_kubernetesconfiguration_flux_configuration.flux", "update")
	expect(t, l.lastPut(), "/properties/kustomizations/apps", "{}")
	expect(t, l.lastPut(), "/properties/configurationProtectedSettings", `{"httpsKey":"a2V5"}`)
	expect(t, l.lastPut(), "/properties/gitRepository/httpsUser", `"dXNlcg=="`)
	l.ExpectEmptyPlan()
}

func TestSecretThatTheSpecDoesNotMarkIsSensitive(t *testing.T) {
	l := newLab(t, 0)
	l.Configure(network(`admin_password = "hunter2"`, `note = "visible"`))
	if output := l.Run("apply", "-auto-approve", "-no-color"); strings.Contains(output, "hunter2") || !strings.Contains(output, "visible") {
		t.Errorf("the plan shows the secret, or nothing:\n%s", output)
	}
	instance := l.State()[theNetwork]
	if rest := format(instance.Attributes["output"]) + privateText(t, instance); strings.Contains(rest, "hunter2") {
		t.Errorf("the secret is in output or in private state: %s", rest)
	}
}

func TestMaskedPasswordIsNeverSentBack(t *testing.T) {
	l := newLab(t, mock.Mask)
	l.store(networkID, `{"location":"westeurope","properties":{"adminPassword":"theirs"}}`)
	warnings := l.change(importing(theNetwork, networkID)+network(firstTag), theNetwork, "update").Warnings
	expect(t, l.lastPut(), "/properties/adminPassword", "null")
	if len(warnings.Containing("admin_password")) == 0 {
		t.Errorf("no warning says that the password was left out:\n%s", warnings)
	}

	l.Apply(network(firstTag, `admin_password = "ours"`))
	l.change(network(secondTag, `admin_password = "ours"`), theNetwork, "update")
	expect(t, l.lastPut(), "/properties/adminPassword", `"ours"`)
	l.ExpectEmptyPlan()
}

const ephemeralSecret = "variable \"secret\" {\n  type = string\n  ephemeral = true\n}\n"

func TestWriteOnlySecretReachesAzureAndNothingElse(t *testing.T) {
	for _, tool := range []harness.Tool{harness.Terraform, harness.OpenTofu} {
		t.Run(tool.String(), func(t *testing.T) {
			l := newLabWith(t, tool, plainAzure)
			const secret = "correct-horse-battery"
			l.Env = []string{"TF_VAR_secret=" + secret, "TF_LOG=trace", "TF_LOG_PATH=trace.log"}
			l.Configure(ephemeralSecret + network("admin_password_wo = var.secret", `note = "stored-in-plain"`,
				block("hops", `address = "x"`, "api_key_wo = var.secret", "api_key_wo_version = 1")))
			l.Run("plan", "-out=plan.zip")
			l.Run("apply", "plan.zip")
			expect(t, l.lastPut(), "/properties/adminPassword", `"`+secret+`"`)
			expect(t, l.lastPut(), "/properties/hops/0/apiKey", `"`+secret+`"`)
			l.ExpectEmptyPlan()

			for name, holder := range map[string]struct{ text, proof string }{
				"state":         {l.Read("terraform.tfstate"), "stored-in-plain"},
				"private state": {privateText(t, l.State()[theNetwork]), "hops"},
				"plan file":     {unzip(t, filepath.Join(l.Dir, "plan.zip")), "stored-in-plain"},
				"log":           {l.Read("trace.log"), "Calling provider defined Resource Create"},
			} {
				if strings.Contains(holder.text, secret) || strings.Contains(holder.text, harness.Token) || !strings.Contains(holder.text, holder.proof) {
					t.Errorf("the %s holds a secret, or lacks %q", name, holder.proof)
				}
			}
		})
	}
}

func unzip(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var text strings.Builder
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		text.Write(content)
	}
	return text.String()
}

func TestWriteOnlySecretIsSentWithEachUpdateAndForANewVersion(t *testing.T) {
	l := newLab(t, mock.Mask)
	config := func(secret, version string, more ...string) string {
		return vault(append(more, `password_wo = "`+secret+`"`, "password_wo_version = "+version, `variables_wo = { a = "b" }`)...)
	}
	l.Apply(vault(`password = "stored"`))
	l.change(config("first", "1"), theVault, "update")
	if strings.Contains(l.Read("terraform.tfstate"), "stored") {
		t.Error("the state still holds the secret from before the switch")
	}
	l.change(config("second", "1"), theVault, "")
	l.change(config("second", "2"), theVault, "update")
	expect(t, l.lastPut(), "/properties/password", `"second"`)
	l.change(config("second", "2", `note = "n"`), theVault, "update")
	expect(t, l.lastPut(), "/properties", `{"note":"n","password":"second","variables":{"a":"b"}}`)
}

func TestNewVersionOfACreateOnlySecretReplaces(t *testing.T) {
	l := newLab(t, 0)
	l.Apply(vault(`password = "p"`, `seed_wo = "a"`, "seed_wo_version = 1"))
	l.change(vault(`password = "p"`, `seed_wo = "b"`, "seed_wo_version = 2"), theVault, "replace")
	expect(t, l.lastPut(), "/properties/seed", `"b"`)
	if deletes := l.azure.Requests(http.MethodDelete); len(deletes) != 1 {
		t.Errorf("got %d deletions, want 1", len(deletes))
	}
}
