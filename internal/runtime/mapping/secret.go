package mapping

import "strings"

var (
	// secretEndings end the name of a secret.
	secretEndings = strings.Fields(`password passwords passwd pwd passphrase secret secrets secretvalue secrettext
		connectionstring connectionstrings accesskey accountkey primarykey secondarykey privatekey sharedkey secretkey
		apikey authkey authorizationkey authenticationkey masterkey storagekey licensekey sastoken saskey accesstoken
		refreshtoken authtoken bearertoken securitytoken apitoken sasuri sasurl protectedsettings kubeconfig`)
	// encodingEndings may follow such an ending.
	encodingEndings = strings.Fields(`base64 pem data`)
)

// IsSecretName reports whether a field's name says that it holds a secret, since many specs do not
// mark theirs. It means nothing for a boolean, a number or an enum.
func IsSecretName(wire string) bool {
	name := strings.ToLower(wire)
	if strings.ContainsAny(name, "_-") {
		name = strings.NewReplacer("_", "", "-", "").Replace(name)
	}
	for _, ending := range encodingEndings {
		name = strings.TrimSuffix(name, ending)
	}
	for _, ending := range secretEndings {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	return name == "token"
}
