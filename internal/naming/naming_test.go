package naming

import (
	"go/token"
	"math/rand"
	"testing"
	"testing/quick"
)

func TestStyles(t *testing.T) {
	for _, c := range []struct{ name, snake, exported, camel string }{
		{"clientCertificateBase64", "client_certificate_base64", "ClientCertificateBase64", "clientCertificateBase64"},
		{"ipv6Address", "ipv6_address", "IPv6Address", "ipv6Address"},
		{"enableIPv6", "enable_ipv6", "EnableIPv6", "enableIpv6"},
		{"outboundIPs", "outbound_ips", "OutboundIPs", "outboundIps"},
		{"k8sVersion", "k8s_version", "K8sVersion", "k8sVersion"},
		{"authorizedIPRanges", "authorized_ip_ranges", "AuthorizedIPRanges", "authorizedIpRanges"},
		{"httpsCACert", "https_ca_cert", "HTTPSCACert", "httpsCaCert"},
		{"diskEncryptionSetID", "disk_encryption_set_id", "DiskEncryptionSetID", "diskEncryptionSetId"},
		{"eTag", "etag", "ETag", "etag"},
		{"max-node_count", "max_node_count", "MaxNodeCount", "maxNodeCount"},
		{"$schema", "schema", "Schema", "schema"},
		{"@odata.type", "odata_type", "ODataType", "odataType"},
		{"5qi", "5qi", "X5qi", "5qi"},
		{"*", "", "X", ""},
	} {
		if got := [3]string{Snake(c.name), Exported(c.name), Camel(c.name)}; got != [3]string{c.snake, c.exported, c.camel} {
			t.Errorf("%s gives %v, want %v", c.name, got, c)
		}
	}
}

func TestSingular(t *testing.T) {
	for plural, want := range map[string]string{
		"subnets": "subnet", "policies": "policy", "addresses": "address", "prefixes": "prefix", "caches": "cache",
		"databases": "database", "aliases": "alias", "status": "status", "redis": "redis", "skus": "sku", "access": "access",
	} {
		if got := Singular(plural); got != want {
			t.Errorf("Singular(%s) = %s, want %s", plural, got, want)
		}
	}
}

func TestPackage(t *testing.T) {
	for namespace, want := range map[string]string{
		"Microsoft.WidgetWorks": "widgetworks", "microsoft.widgets.admin": "widgetsadmin", "Contoso.Widgets": "contosowidgets",
		"Microsoft.Map": "armmap", "Microsoft.Internal": "arminternal", "../": "arm",
	} {
		if got := Package(namespace); got != want {
			t.Errorf("Package(%s) = %s, want %s", namespace, got, want)
		}
	}
}

func TestAnyNameGivesAnIdentifier(t *testing.T) {
	valid := func(name []byte) bool {
		return token.IsIdentifier(Exported(string(name))) && token.IsExported(Exported(string(name))) && token.IsIdentifier(Package(string(name)))
	}
	if err := quick.Check(valid, &quick.Config{MaxCount: 2000, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}
