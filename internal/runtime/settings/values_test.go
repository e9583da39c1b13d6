package settings

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armgen/armgen/internal/naming"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

func TestEnvironmentFillsWhatIsNotConfigured(t *testing.T) {
	env := map[string]string{
		"ARM_SUBSCRIPTION_ID": "from the environment", "ARM_TENANT_ID": " tenant\r\n", "ARM_ENDPOINT": "https://example.com",
		"ARM_USE_OIDC": "TRUE", "ARM_USE_CLI": "true", "ARM_CLIENT_ID": "",
		"ARM_IGNORE_TAGS": "owner, cost centre", "ARM_DEFAULT_TAGS": `{"team":"web"}`,
		"ARM_OIDC_REQUEST_URL": "first", "ACTIONS_ID_TOKEN_REQUEST_URL": "second", "ACTIONS_ID_TOKEN_REQUEST_TOKEN": "second",
	}
	configured := mapping.Values{"subscription_id": "configured", "tenant_id": "", "use_cli": false, "endpoint": mapping.Unknown{}}
	got, err := Resolve(configured, func(name string) string { return env[name] })
	if err != nil {
		t.Fatal(err)
	}
	want := Values{
		"subscription_id": "configured", "tenant_id": "tenant", "endpoint": mapping.Unknown{}, "use_oidc": true, "use_cli": false,
		"ignore_tags": []any{"owner", "cost centre"}, "default_tags": map[string]any{"team": "web"},
		"oidc_request_url": "first", "oidc_request_token": "second",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMalformedVariablesAreAllNamed(t *testing.T) {
	env := map[string]string{"ARM_USE_MSI": "yes", "ARM_DEFAULT_TAGS": `{"size":1}`}
	_, err := Resolve(nil, func(name string) string { return env[name] })
	for _, want := range []string{`ARM_USE_MSI must be true or false, not "yes"`, "ARM_DEFAULT_TAGS must be a JSON object of strings"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBothNamesOfASettingAgree(t *testing.T) {
	for _, s := range All {
		if want := naming.Camel(s.Name); s.Camel != want {
			t.Errorf("%s is also called %s, want %s", s.Name, s.Camel, want)
		}
	}
}

func TestSettingsFromGoAreCheckedAndConverted(t *testing.T) {
	values, err := FromGo(map[string]any{"ignore_tags": []string{"owner"}, "default_tags": map[string]string{"a": "b"}})
	if err != nil || Values(values).List(IgnoreTags)[0] != "owner" || Values(values).Map(DefaultTags)["a"] != "b" {
		t.Errorf("got %v, %v", values, err)
	}
	for want, given := range map[string]map[string]any{
		`there is no setting "subscription"`:             {"subscription": "s"},
		"the setting use_msi takes a bool, not a string": {"use_msi": "true"},
	} {
		if _, err := FromGo(given); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
