# yaml-language-server: $schema=../../../docs/overlay.schema.json
version: 1

corrections:
  - type: Microsoft.Cache/redis
    fields:
      properties.subnetId: {create-only: true}
      zones: {create-only: true}

resources:
  - type: Microsoft.Cache/redis
    name: redis_cache
    former-names: cache_redis
    parent:
      name: resource_group_id
      id: /subscriptions/{subscription}/resourceGroups/{name}
    timeouts: {create: 3h, update: 3h}
    hide: [tenant_settings, redis_configuration.authnotrequired]
    attributes:
      sku_name: {from: sku.name}
      family: {from: sku.family}
      capacity: {from: sku.capacity, min: 0, max: 6}
      non_ssl_port_enabled: {from: enable_non_ssl_port}
      minimum_tls_version: {default: "1.2"}
      cluster:
        group: true
        description: How a Premium cache is spread over machines.
        attributes:
          shard_count: {from: /shard_count, min: 1}
          replicas: {from: /replicas_per_master}
      network:
        group: true
        description: Where the cache is in a virtual network.
        attributes:
          subnet_id: {from: /subnet_id, required: true}
          address: {from: /static_ip}
      redis_configuration.rdb_backup_frequency:
        values: [15, 30, 60, 360, 720, 1440]
        required-with: rdb_storage_connection_string
