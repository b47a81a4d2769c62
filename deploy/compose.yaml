# A whole world on one machine. Run deploy/configure first; docs/running/operations.md has the rest.
#
# Compose stops a container before those that it depends on. So the gateway and the sim-nodes go
# first, and save through the services; then the services, the world service, and the database.
name: paddock

x-container: &container
  restart: unless-stopped
  # Never used up in a normal stop. It is given because some engines otherwise kill at once.
  stop_grace_period: 30s
  security_opt: ["no-new-privileges"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-paddock: &paddock
  <<: *container
  image: ${IMAGE:-paddock}
  pull_policy: never
  env_file: settings.env
  dns_opt: ["timeout:1"]
  read_only: true
  cap_drop: [ALL]
  mem_limit: ${SERVICE_MEMORY:-512m}
  volumes:
    - &pack ${PACK_DIR:-../content}:/content:ro
    - &scratch /var/tmp  # a pack's files wait here while it loads, to stay out of memory
  healthcheck: &readiness
    test: [CMD, paddock, probe, "http://127.0.0.1:7490/readyz"]
    interval: 5s
    start_period: 60s

x-cluster-settings: &cluster-settings
  PADDOCK_CLUSTER_KEY: ${CLUSTER_KEY:?run deploy/configure}
  PADDOCK_CONTENT: /content
  PADDOCK_WORLD_BUS: tcp://world:7470
  PADDOCK_BUS_LISTEN: tcp://0.0.0.0:7470
  PADDOCK_HEALTH_LISTEN: 0.0.0.0:7490

x-database-settings: &database-settings
  PADDOCK_DATABASE_URL: postgresql://paddock:${DATABASE_PASSWORD:?run deploy/configure}@postgres/paddock

# Peers are given an address, not a name: the bus waits little for a connection, and an engine's DNS
# can be slow while containers start. Only `world` and `postgres` are looked up.
x-on-the-bus: &on-the-bus
  <<: *paddock
  entrypoint: [sh, -c, 'exec "$$@" --bus-advertise "tcp://$$(hostname -I | cut -d" " -f1):7470"', sh]

x-service: &service
  <<: *on-the-bus
  environment:
    <<: [*cluster-settings, *database-settings]
  depends_on: [world]

x-game: &game
  <<: *on-the-bus
  environment:
    <<: *cluster-settings
    GLIBC_TUNABLES: glibc.malloc.hugetlb=1  # see docs/running/cluster.md
  mem_limit: ${GAME_MEMORY:-2g}
  depends_on: [accounts, crafting, inventory, pals, quests, social]

services:
  postgres:
    <<: *container
    image: docker.io/library/postgres:15  # a volume opens only under the version that made it
    command: [postgres, -c, shared_buffers=256MB, -c, log_checkpoints=off]
    environment:
      POSTGRES_USER: paddock
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?run deploy/configure}
      POSTGRES_INITDB_ARGS: --data-checksums --encoding=UTF8 --locale=C
    mem_limit: ${DATABASE_MEMORY:-2g}
    shm_size: 256m
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paddock]
      interval: 5s
      start_period: 5m

  world:
    <<: *service
    command: paddock-world --name world
    environment:
      <<: [*cluster-settings, *database-settings]
      PADDOCK_WEBHOOK_SECRET: ${WEBHOOK_SECRET:-}
    # `backup` is unhealthy if it has backups and the database is empty, so no new world begins.
    depends_on:
      postgres: {condition: service_healthy}
      backup: {condition: service_healthy}

  accounts:
    <<: *service
    command: paddock-accounts --name accounts
    environment:
      <<: [*cluster-settings, *database-settings]
      PADDOCK_STEAM_KEY: ${STEAM_KEY:-}

  crafting:
    <<: *service
    command: paddock-crafting --name crafting

  inventory:
    <<: *service
    command: paddock-inventory --name inventory

  pals:
    <<: *service
    command: paddock-pals --name pals

  quests:
    <<: *service
    command: paddock-quests --name quests

  social:
    <<: *service
    command: paddock-social --name social

  sim-node-1:
    <<: *game
    command: paddock-sim-node --name sim-node-1

  sim-node-2:
    <<: *game
    command: paddock-sim-node --name sim-node-2

  gateway:
    <<: *game
    command: paddock-gateway --name gateway
    # The one image is built once, here.
    build: {context: .., dockerfile: deploy/Dockerfile, args: [COMMIT]}
    environment:
      <<: *cluster-settings
      PADDOCK_BIND: 0.0.0.0
      PADDOCK_ADVERTISE: ${PUBLIC_HOST:?run deploy/configure}:${GAME_PORT:-7480}
      PADDOCK_ADMIN_BIND: 0.0.0.0
      PADDOCK_ADMIN_TOKEN: ${ADMIN_TOKEN:?run deploy/configure}
    ports:
      - ${REST_INTERFACE:-0.0.0.0}:${GAME_PORT:-7480}:7480/tcp
      - ${UDP_INTERFACE:-0.0.0.0}:${GAME_PORT:-7480}:7480/udp
      - 127.0.0.1:${ADMIN_PORT:-7481}:7481/tcp
    volumes:
      - *pack
      - *scratch
      - ./tls:/tls:ro

  backup:
    <<: *paddock
    command: >-
      paddock backup /backups --health-listen 0.0.0.0:7490 --every ${BACKUP_EVERY:-60}
      --keep ${BACKUP_KEEP:-6} --keep-days ${BACKUP_KEEP_DAYS:-7}
    environment: *database-settings
    volumes: ["${BACKUP_DIR:-./backups}:/backups"]
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck: {<<: *readiness, start_period: 15s}
    # A restore runs as root, to read a file that anyone has copied in. All else runs as the owner
    # of the host's folder, who can then copy the backups away.
    user: "0:0"
    cap_add: [CHOWN, DAC_OVERRIDE, SETGID, SETUID]
    entrypoint:
      - sh
      - -c
      - |
        if [ "$$2" != restore ]; then
          exec setpriv --clear-groups $$(stat --format '--reuid %u --regid %g' /backups) "$$@"
        fi
        trap 'find /backups -name "replaced-*" -exec chown -h --reference /backups {} +' EXIT
        "$$@"
      - sh

  prometheus:
    <<: *container
    profiles: [monitoring]
    image: docker.io/prom/prometheus:v2.53.4
    mem_limit: 512m
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *container
    profiles: [monitoring]
    image: docker.io/grafana/grafana:11.6.0
    mem_limit: 512m
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/configure}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/paddock.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./monitoring/grafana-datasource.yaml:/etc/grafana/provisioning/datasources/paddock.yaml:ro
      - ./monitoring/grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/paddock.yaml:ro
      - ./monitoring/dashboard.json:/etc/grafana/dashboards/paddock.json:ro
      - grafana:/var/lib/grafana
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:3000/api/health"]

volumes:
  database:
  prometheus:
  grafana:
