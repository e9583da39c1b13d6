# yaml-language-server: $schema=../../docs/overlay.schema.json
# Flux configurations with the arguments of azurerm 4.3, for AKS and for Arc.
version: 1

corrections:
  - type: Microsoft.KubernetesConfiguration/fluxConfigurations
    fields:
      properties.bucket.accessKey: {secret: false} # it only names the key, and Azure returns it

resources:
  - type: Microsoft.KubernetesConfiguration/fluxConfigurations
    name: kubernetes_flux_configuration
    pulumi: containerservice:FluxConfiguration
    description: Keeps an AKS cluster in step with manifests in a Git repository, an S3 bucket or a blob container.
    parent:
      name: cluster_id
      id: /subscriptions/{subscription}/resourceGroups/{group}/providers/Microsoft.ContainerService/managedClusters/{name}
      description: The ID of the AKS cluster.
    timeouts: {create: 30m, read: 5m, update: 30m, delete: 30m}
    hide: [configuration_protected_settings, wait_for_reconciliation, reconciliation_wait_duration]
    rules:
      - exactly-one-of: [git_repository, bucket, blob_storage]
    attributes:
      name: {pulumi: name}
      namespace: {required: true}
      scope: {default: namespace, values: [cluster, namespace]}
      continuous_reconciliation_enabled:
        from: suspend
        invert: true
        default: true
        description: Whether Flux keeps applying the source. Set it to false to pause.

      kustomizations:
        keyed-by: name
        required: true
        hide: [wait, post_build]
        attributes:
          name: {description: What the kustomization is called.}
          depends_on: {pulumi: dependsOns}
          garbage_collection_enabled: {from: prune, default: false}
          recreating_enabled: {from: force, default: false}
          retry_interval_in_seconds: {default: 600}
          sync_interval_in_seconds: {default: 600}
          timeout_in_seconds: {default: 600}

      git_repository:
        sets: {source_kind: GitRepository}
        attributes:
          url:
            required: true
            pattern: ^(https?://|git@|ssh://)
            message: must start with http://, https://, git@ or ssh://
          reference_type: {choice-of: repository_ref, value: reference_value, required: true}
          reference_value: {required: true, description: "The branch, commit, version range or tag to follow."}
          https_user:
            required-with: https_key_base64
            conflicts-with: [ssh_private_key_base64, ssh_known_hosts_base64]
          https_key_base64:
            from: /configuration_protected_settings
            entry: httpsKey
            base64: true
            required-with: https_user
            description: Password or token for cloning over HTTPS, base64-encoded.
          https_ca_cert_base64:
            from: https_ca_cert
            base64: true
            sensitive: true
            required-with: [https_user, https_key_base64]
          ssh_private_key_base64:
            from: /configuration_protected_settings
            entry: sshPrivateKey
            base64: true
            description: Private key for cloning over SSH, base64-encoded.
          ssh_known_hosts_base64: {from: ssh_known_hosts, base64: true}
          local_auth_reference:
            from: local_auth_ref
            pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
            message: must be 1 to 63 lower-case letters, digits and inner hyphens
            conflicts-with: [https_user, ssh_private_key_base64, ssh_known_hosts_base64]
          sync_interval_in_seconds: {default: 600}
          timeout_in_seconds: {default: 600}

      bucket:
        sets: {source_kind: Bucket}
        rules:
          - exactly-one-of: [access_key, local_auth_reference]
        attributes:
          bucket_name: {required: true}
          url: {required: true, pattern: "^https?://", message: "must start with http:// or https://"}
          access_key: {required-with: secret_key_base64}
          secret_key_base64:
            from: /configuration_protected_settings
            entry: bucketSecretKey
            base64: true
            required-with: access_key
            description: Secret half of the access key, base64-encoded.
          local_auth_reference: {from: local_auth_ref}
          tls_enabled: {from: insecure, invert: true, default: true, description: Talks to the endpoint over TLS.}
          sync_interval_in_seconds: {default: 600}
          timeout_in_seconds: {default: 600}

      blob_storage:
        from: azure_blob
        sets: {source_kind: AzureBlob}
        attributes:
          container_id:
            join: [url, container_name]
            separator: /
            required: true
            pattern: ^https?://[^/]+/.*[^/]$
            message: must be a container's URL, such as https://account.blob.core.windows.net/container
            description: URL of the container.
          local_auth_reference: {from: local_auth_ref}
          sync_interval_in_seconds: {default: 600}
          timeout_in_seconds: {default: 600}
          managed_identity.client_id: {required: true}
          service_principal:
            rules:
              - exactly-one-of: [client_secret, client_certificate_base64]
            attributes:
              client_id: {required: true}
              tenant_id: {required: true}
              client_certificate_base64: {from: client_certificate, base64: true}
              client_certificate_send_chain: {default: false}

  - extends: kubernetes_flux_configuration
    name: arc_kubernetes_flux_configuration
    pulumi: arckubernetes:FluxConfiguration
    description: Keeps an Arc cluster in step with manifests in a Git repository, an S3 bucket or a blob container.
    parent:
      name: cluster_id
      id: /subscriptions/{subscription}/resourceGroups/{group}/providers/Microsoft.Kubernetes/connectedClusters/{name}
      description: The ID of the cluster that is connected through Azure Arc.
    hide: blob_storage.managed_identity
