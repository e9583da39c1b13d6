// Package runtime holds the source of the packages below it, which generated code runs on.
package runtime

import "embed"

// Source has a folder for each package. A pattern cannot leave the tests out; whoever copies does.
//
//go:embed */*.go
var Source embed.FS
