package naming

import (
	"maps"
	"slices"
	"strings"
)

// initialisms are written in capitals in Go. Generated names depend on the list, so it is frozen.
var initialisms = set(`aad acl acr ad aks api arm ascii bgp ca cidr cli cors cpu csi css csv db dhcp dns
	fips fqdn ftp gb gpu guid ha hsm html http https id imds ip json jwt kb kms ldap mb mtu nat nfs nic nsg
	oidc os ram rbac rdp rpc sas sdk sid sku sla smb smtp sql ssd ssh ssl sso tb tcp tls ttl udp ui uid uri
	url utc utf uuid vhd vip vm vmss vpn waf xml yaml`)

// compounds are single words whose usual spelling looks like several.
var compounds = map[string]string{
	"ipv4": "IPv4", "ipv6": "IPv6", "oauth": "OAuth", "oauth2": "OAuth2", "odata": "OData", "etag": "ETag",
	"iot": "IoT", "ddos": "DDoS", "qos": "QoS", "gib": "GiB", "mib": "MiB", "tib": "TiB", "vnet": "VNet",
	"mysql": "MySQL", "postgresql": "PostgreSQL", "github": "GitHub", "vmware": "VMware", "saas": "SaaS",
	"iaas": "IaaS", "paas": "PaaS", "ipsec": "IPsec",
}

// spellings holds, by first letter and longest first, the forms in which specs write compounds.
var spellings = func() (byLetter [128][]string) {
	all := append(slices.Collect(maps.Values(compounds)),
		"IpV4", "IpV6", "IPV4", "IPV6", "ipV4", "ipV6", "iPv4", "iPv6", "oAuth", "eTag", "vNet", "IPSec", "MySql", "mySql", "gitHub")
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	for _, spelling := range all {
		byLetter[spelling[0]] = append(byLetter[spelling[0]], spelling)
	}
	return byLetter
}()

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// Words splits a name in any style into lower-case words of ASCII letters and digits. Digits stay
// with the word before them, and a plural "s" with its initialism.
func Words(name string) []string {
	words := make([]string, 0, 4)
	for name != "" {
		if c := name[0]; !isUpper(c) && !isLower(c) && !isDigit(c) {
			name = name[1:]
			continue
		}
		length := wordLength(name)
		words = append(words, strings.ToLower(name[:length]))
		name = name[length:]
	}
	return words
}

func wordLength(s string) int {
	at := func(i int) byte {
		if i < len(s) {
			return s[i]
		}
		return 0
	}
	for _, spelling := range spellings[s[0]] {
		if next := at(len(spelling)); strings.HasPrefix(s, spelling) && !isLower(next) && !isDigit(next) {
			return len(spelling)
		}
	}
	end := 0
	for isUpper(at(end)) {
		end++
	}
	if end > 1 && isLower(at(end)) {
		if at(end) == 's' && !isLower(at(end+1)) {
			return end + 1
		}
		if at(end) != 'v' || !isDigit(at(end+1)) {
			return end - 1
		}
	}
	for isLower(at(end)) || isDigit(at(end)) {
		end++
	}
	// One capital between a digit and the next word belongs to the digit, as in P2SVpn.
	if isDigit(at(end-1)) && isUpper(at(end)) && !isLower(at(end+1)) && !isUpper(at(end+2)) && isUpper(s[0]) && end == 2 {
		end++
	}
	return end
}

// Singular returns the singular of an English word in lower case, or the word itself.
func Singular(word string) string {
	if singular, ok := irregular[word]; ok {
		return singular
	}
	for _, rule := range pluralEndings {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && len(word) > 2 {
			return stem + rule[1]
		}
	}
	return word
}

var irregular = map[string]string{
	"aws": "aws", "cors": "cors", "tls": "tls", "sms": "sms", "kms": "kms", "nfs": "nfs", "sas": "sas", "ddos": "ddos",
	"qos": "qos", "saas": "saas", "iaas": "iaas", "paas": "paas", "https": "https", "skus": "sku", "gpus": "gpu", "cpus": "cpu",
	"indices": "index", "ops": "ops", "ecs": "ecs", "eks": "eks", "aks": "aks", "rds": "rds", "sns": "sns", "sqs": "sqs", "efs": "efs",
}

// pluralEndings map an ending to its singular. The first that fits is taken.
var pluralEndings = [][2]string{
	{"series", "series"}, {"kubernetes", "kubernetes"}, {"redis", "redis"}, {"dns", "dns"}, {"devops", "devops"},
	{"analytics", "analytics"}, {"analyses", "analysis"}, {"aliases", "alias"}, {"alias", "alias"},
	{"statuses", "status"}, {"buses", "bus"}, {"caches", "cache"}, {"ies", "y"}, {"sses", "ss"},
	{"ches", "ch"}, {"shes", "sh"}, {"xes", "x"}, {"ss", "ss"}, {"us", "us"}, {"sis", "sis"}, {"s", ""},
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
