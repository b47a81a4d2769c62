# Lets the accounts service reach Steam and OpenID Connect issuers.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: sign-in}
spec:
  podSelector: {matchLabels: {role: accounts}}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 443}]
