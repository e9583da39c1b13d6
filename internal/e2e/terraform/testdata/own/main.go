// Command terraform-provider-team is a provider of one's own that serves one generated resource.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"example.com/out/resources/lab"
	"example.com/out/runtime/terraform"
)

type team struct{}

// data is what the provider shares with its resources, generated or not.
type data struct {
	*terraform.Client
	teamName string
}

func (team) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "team"
}

func (team) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (team) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	client, err := terraform.NewClient(terraform.ClientOptions{
		Settings: map[string]any{"default_tags": map[string]string{"team": "web"}},
	})
	if err != nil {
		resp.Diagnostics.AddError("Cannot connect to Azure", err.Error())
		return
	}
	resp.ResourceData, resp.DataSourceData = data{client, "web"}, data{client, "web"}
}

func (team) Resources(context.Context) []func() resource.Resource {
	return terraform.Resources(lab.Network)
}

func (team) DataSources(context.Context) []func() datasource.DataSource {
	return terraform.DataSources(lab.Network)
}

func main() {
	err := tf6server.Serve("terraform.local/armgen/team", func() tfprotov6.ProviderServer {
		return terraform.Wrap(providerserver.NewProtocol6(team{})(), "team", lab.Network)
	})
	if err != nil {
		log.Fatal(err)
	}
}
