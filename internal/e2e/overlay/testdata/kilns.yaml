version: 1

corrections:
  - type: Contoso.Pottery/studios/kilns
    fields:
      properties.model: {create-only: false}
      properties.serial: {create-only: true}
      properties.fuel: {create-only: true}

resources:
  - type: Contoso.Pottery/studios/kilns
    name: kiln
    keep-original: true
    former-names: contosopottery_studio_kiln
    parent:
      name: studio_id
      id: /subscriptions/{subscription}/resourceGroups/{group}/providers/Contoso.Pottery/studios/{name}
    hide: keys
    flatten: door
    attributes:
      host: {constant: kilns.example.com}
      max_heat: {carry-over: false}
      gas: {sets: {fuel: Gas}}
      wood: {sets: {fuel: Wood}}
      access:
        group: true
        attributes:
          token: {from: /keys, entry: token}
          open: {from: /locked, invert: true}
