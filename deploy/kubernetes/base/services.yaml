# A new process finds any replica of the world service here, and the rest through its registry.
apiVersion: v1
kind: Service
metadata: {name: world}
spec:
  selector: {role: world}
  ports: [{name: bus, port: 7470}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: world, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: world}}
  template:
    metadata: {labels: {role: world, tier: service}}
    spec:
      containers:
        - name: paddock
          command: [paddock-world]
          env:
            - name: PADDOCK_WEBHOOK_URL
              valueFrom: {secretKeyRef: {name: paddock, key: webhook-url, optional: true}}
            - name: PADDOCK_WEBHOOK_SECRET
              valueFrom: {secretKeyRef: {name: paddock, key: webhook-secret, optional: true}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: accounts, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: accounts}}
  template:
    metadata: {labels: {role: accounts, tier: service}}
    spec:
      containers:
        - name: paddock
          command: [paddock-accounts]
          env:
            - name: PADDOCK_STEAM_KEY
              valueFrom: {secretKeyRef: {name: paddock, key: steam-key, optional: true}}
            - name: PADDOCK_STEAM_APP_ID
              valueFrom: {secretKeyRef: {name: paddock, key: steam-app-id, optional: true}}
            - name: PADDOCK_OIDC_ISSUERS
              valueFrom: {secretKeyRef: {name: paddock, key: oidc-issuers, optional: true}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: crafting, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: crafting}}
  template:
    metadata: {labels: {role: crafting, tier: service}}
    spec: {containers: [{name: paddock, command: [paddock-crafting]}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: inventory, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: inventory}}
  template:
    metadata: {labels: {role: inventory, tier: service}}
    spec: {containers: [{name: paddock, command: [paddock-inventory]}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pals, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: pals}}
  template:
    metadata: {labels: {role: pals, tier: service}}
    spec: {containers: [{name: paddock, command: [paddock-pals]}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: quests, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: quests}}
  template:
    metadata: {labels: {role: quests, tier: service}}
    spec: {containers: [{name: paddock, command: [paddock-quests]}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: social, labels: {tier: service}}
spec:
  selector: {matchLabels: {role: social}}
  template:
    metadata: {labels: {role: social, tier: service}}
    spec: {containers: [{name: paddock, command: [paddock-social]}]}
