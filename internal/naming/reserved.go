package naming

import "strings"

var (
	// ReservedAtRoot are the attribute names that Terraform, Pulumi or the providers give a meaning
	// of their own.
	ReservedAtRoot = strings.Fields(`count for_each provider connection depends_on provisioner lifecycle locals dynamic
		timeouts urn pulumi`)
	// ReservedInBlock is the one name that Terraform's language claims at every level.
	ReservedInBlock = []string{"dynamic"}
)

// Fold returns the same text for names that differ only in their underscores or capitals, since
// those would clash in some language.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
