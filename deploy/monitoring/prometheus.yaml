global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: paddock
    static_configs:
      - targets:
          - accounts:7490
          - backup:7490
          - crafting:7490
          - gateway:7490
          - inventory:7490
          - pals:7490
          - quests:7490
          - sim-node-1:7490
          - sim-node-2:7490
          - social:7490
          - world:7490
    relabel_configs:
      - {source_labels: [__address__], regex: "(.+):7490", target_label: instance}
