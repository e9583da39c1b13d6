version: 1

resources:
  - type: Microsoft.Lab/networks
    name: grid
    attributes:
      remark: {from: note}
      admin: {group: true}
      admin.passphrase: {from: /admin_password}
      hops:
        attributes:
          token: {from: api_key}

  - type: Microsoft.Lab/vaults
    attributes:
      passcode: {from: password}
      access: {group: true}
      access.variables: {from: /variables}

  - type: Microsoft.Lab/vaults
    name: seedless_vault
    hide: [seed]
