# Copy this folder, and put in your own image, domain and database address.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: paddock
# Add sign-in.yaml for Steam or OpenID Connect, and webhook.yaml if you have one.
resources: [namespace.yaml, ../base]

images:
  - {name: paddock, newName: registry.example.com/paddock, newTag: 0.2.0}

configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - GAME_DOMAIN=play.example.com
      # From the Secret paddock-tls. Behind an ingress, set PADDOCK_TRUSTED_PROXIES instead.
      - PADDOCK_TLS_CERT=/tls/tls.crt
      - PADDOCK_TLS_KEY=/tls/tls.key

patches:
  - target: {kind: NetworkPolicy, name: database}
    patch: |-
      - {op: add, path: /spec/egress/0/to, value: [{ipBlock: {cidr: 192.0.2.10/32}}]}
