#!/bin/sh
# Generates a provider from the bundled specs, and applies main.tf against a local mock of Azure.
# All that it makes goes to a temporary folder.
set -eu
cd "$(dirname "$0")/../.."

tool=$(command -v terraform || command -v tofu) || {
	echo "The demo needs terraform or tofu on PATH." >&2
	exit 1
}

work=$(mktemp -d)
mock=
trap '[ -z "$mock" ] || kill "$mock"; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

step() { printf '\n==> %s\n' "$1"; }

step "Generate the provider"
go build -trimpath -o "$work/armgen" ./cmd/armgen
"$work/armgen" generate --target terraform --out "$work/out" --module example.com/out

step "Build it (the first time takes a minute or two)"
cp go.sum "$work/out"
go -C "$work/out" build -mod=mod -trimpath -ldflags=-w -o "$work/plugins/" ./cmd/terraform-provider-azure

step "Start the mock, with all of Azure's quirks"
mkfifo "$work/url"
"$work/armgen" mock --quirks all --quiet >"$work/url" &
mock=$!
read -r endpoint <"$work/url"
echo "$endpoint"

# None of the user's own settings and credentials may reach the demo.
for name in $(env | sed -nE 's/^((ARM|AZURE|TF)_[A-Za-z0-9_]*)=.*/\1/p'); do unset "$name"; done
export ARM_ENDPOINT="$endpoint" ARM_ACCESS_TOKEN=demo ARM_SUBSCRIPTION_ID=00000000-0000-0000-0000-000000000000
export TF_CLI_CONFIG_FILE="$work/cli.tfrc" CHECKPOINT_DISABLE=1
cat >"$TF_CLI_CONFIG_FILE" <<END
provider_installation {
  dev_overrides {
    "terraform.local/armgen/azure" = "$work/plugins"
  }
}
END
cp docs/demo/main.tf "$work"
cd "$work"

step "Apply docs/demo/main.tf"
"$tool" apply -auto-approve -compact-warnings

step "Plan again: nothing changes, though the mock respells what it was sent"
"$tool" plan -detailed-exitcode -compact-warnings

step "Destroy"
"$tool" destroy -auto-approve -compact-warnings
