package terraform_test

import (
	"net/http"
	"testing"

	"github.com/armgen/armgen/internal/e2e/harness"
	"github.com/armgen/armgen/internal/mock"
)

func TestOnlyNamespacesInUseAreRegisteredOnDemand(t *testing.T) {
	l := newLab(t, mock.Unregistered)
	l.Configure(block(`provider "azure"`, "skip_provider_registration = true") + network())
	expectOne(t, l.Try("apply", "-auto-approve").Errors, "MissingSubscriptionRegistration")
	if posts := l.azure.Requests(http.MethodPost); len(posts) > 0 {
		t.Fatalf("the provider registered although told not to: %v", posts)
	}

	l.Apply(network())
	l.Apply(network(firstTag))
	posts := l.azure.Requests(http.MethodPost)
	if len(posts) != 1 || posts[0].Path != "/subscriptions/"+harness.Subscription+"/providers/Microsoft.Lab/register" {
		t.Errorf("want one registration, of the lab's namespace; got %v", posts)
	}
}

func TestMissingOrWrongSettingSaysWhatToSet(t *testing.T) {
	l := newLab(t, 0)
	l.Configure(network())
	for variable, want := range map[string]string{
		"ARM_ACCESS_TOKEN=":      "set one of client_secret (ARM_CLIENT_SECRET)",
		"ARM_ACCESS_TOKEN=wrong": "Check access_token (ARM_ACCESS_TOKEN)",
		"ARM_SUBSCRIPTION_ID=":   "subscription_id (ARM_SUBSCRIPTION_ID)",
	} {
		l.Env = []string{variable}
		expectOne(t, l.Try("apply", "-auto-approve").Errors, want)
	}
}

func TestSettingsMayBeUnknownUntilApply(t *testing.T) {
	l := newLab(t, 0)
	l.Env = []string{"ARM_SUBSCRIPTION_ID=from-the-environment"}
	l.Apply(block(`resource "terraform_data" "late"`, `input = "`+harness.Subscription+`"`) +
		block(`provider "azure"`, "subscription_id = terraform_data.late.output", "default_tags = { late = terraform_data.late.output }") + network())
	expect(t, l.azure.Resource(networkID), "/tags/late", `"`+harness.Subscription+`"`)
}
