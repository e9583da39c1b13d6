package terraform_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/e2e/harness"
)

func TestGeneratedResourcesJoinAProviderOfOnesOwn(t *testing.T) {
	l := newLab(t, 0)
	const command = "terraform-provider-team"
	output := harness.Generate(t, labGeneration(t))
	harness.WriteFile(t, filepath.Join(output.Dir, "cmd", command, "main.go"), harness.ReadFile(t, "testdata/own/main.go"))
	l.Use(output.Build(t, command))

	l.Apply(strings.ReplaceAll(network(`note = "n"`)+
		block(`data "azure_lab_network" "read"`, "name = "+theNetwork+".name", `resource_group_name = "group"`), "azure_", "team_"))
	expect(t, l.azure.Resource(networkID), "/tags", `{"team":"web"}`)
	expect(t, l.State()["data.team_lab_network.read"].Attributes, "/note", `"n"`)
	l.ExpectEmptyPlan()
}
