# Cadre on one server: docker compose up -d --wait
# Settings go in .env, and those for workers alone in worker.env. See docs/deployment.md.
name: cadre

x-confined: &confined # The PostgreSQL image's user, who has to own the server's key. Volumes keep the services apart.
  user: "999:999"
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  logging: { driver: local }
  restart: unless-stopped

x-job: &job
  <<: *confined
  restart: "no"

x-checked: &checked
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 2m

x-cadre: &cadre
  image: cadre:local
  pull_policy: never
  env_file:
    - { path: .env, required: false }
    - { path: worker.env, required: false }
  networks: [private, public]

x-settings: &settings
  CADRE_URL: &url https://${CADRE_DOMAIN:-localhost}${CADRE_HTTPS_PORT:+:${CADRE_HTTPS_PORT}}
  CADRE_HOME: /data
  CADRE_KEYS: /keys/keys
  CADRE_BACKUPS: /backups
  CADRE_BACKUP_TIME: ${CADRE_BACKUP_TIME-03:30}
  CADRE_DRAIN_SECONDS: ${CADRE_DRAIN_SECONDS:-60}
  CADRE_LOG_TO: stdout
  # A tool server that is a program would run beside the full keyring, and the API could name one.
  CADRE_TOOL_PROGRAMS: ${CADRE_TOOL_PROGRAMS:-false}
  DATABASE_URL: postgresql://cadre@postgres/cadre?sslmode=verify-full&sslrootcert=/secrets/postgres-ca.pem
  DATABASE_PASSWORD_FILE: /secrets/cadre.password
  TEMPORAL_ADDRESS: temporal:7233
  TEMPORAL_NAMESPACE: cadre
  TEMPORAL_TLS_CERT: /secrets/temporal.pem
  TEMPORAL_TLS_KEY: /secrets/temporal.key
  TEMPORAL_TLS_CA: /secrets/temporal-ca.pem
  TEMPORAL_UI_URL: https://${CADRE_DOMAIN:-localhost}${CADRE_HTTPS_PORT:+:${CADRE_HTTPS_PORT}}/temporal

x-serving: &serving
  depends_on:
    migrate: { condition: service_completed_successfully }
    temporal-namespace: { condition: service_completed_successfully }
  # Cadre ends by itself after CADRE_DRAIN_SECONDS. This only has to be longer than that can be.
  stop_grace_period: 61m
  healthcheck:
    <<: *checked
    test:
      [
        CMD,
        node,
        -e,
        "fetch('http://127.0.0.1:' + process.env.CADRE_METRICS_PORT + '/health').then((r) => process.exit(r.ok ? 0 : 1))",
      ]

services:
  proxy:
    <<: *confined
    image: caddy:2.11.2-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    # The image's program carries this capability, and does not start without it.
    cap_add: [NET_BIND_SERVICE]
    stop_grace_period: 70s
    ports: ["${CADRE_HTTPS_PORT:-443}:8443"]
    environment:
      CADRE_DOMAIN: ${CADRE_DOMAIN:-localhost}
      CADRE_PROXY_TLS: ${CADRE_PROXY_TLS:-}
      XDG_DATA_HOME: /state
      XDG_CONFIG_HOME: /tmp
    volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, proxy-secrets:/secrets:ro, proxy-state:/state]
    networks: [public, temporal-ui]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020"]

  api:
    <<: [*confined, *cadre, *serving]
    command: [api]
    # An empty home, at the workers' path, since the portal shows where their embedded repository is.
    tmpfs: [/tmp, "/data:uid=999,gid=999,mode=700"]
    env_file:
      - { path: .env, required: false }
    environment:
      <<: *settings
      HOST: 0.0.0.0
      PORT: "7420"
      CADRE_METRICS_PORT: "9464"
      CADRE_TLS_CERT: /secrets/api.pem
      CADRE_TLS_KEY: /secrets/api.key
      CADRE_TLS_CLIENT_CA: /secrets/api-ca.pem
      CADRE_TRUST_PROXY: "true"
      DATABASE_URL: postgresql://cadre_api@postgres/cadre?sslmode=verify-full&sslrootcert=/secrets/postgres-ca.pem
      DATABASE_PASSWORD_FILE: /secrets/cadre_api.password
      # The API calls no model, so it does without these even if .env has them.
      CADRE_MODEL_KEY: ""
      CADRE_EMBEDDING_KEY: ""
    # Its keyring can encrypt a credential and cannot read one.
    volumes: [api-secrets:/secrets:ro, api-keys:/keys:ro]

  worker:
    <<: [*confined, *cadre, *serving]
    command: [worker]
    deploy:
      replicas: ${CADRE_WORKERS:-2}
    environment:
      <<: *settings
      CADRE_METRICS_PORT: "9464"
    volumes: [worker-secrets:/secrets:ro, keys:/keys:ro, data:/data, backups:/backups]

  # Any other command: docker compose run --rm cadre user setup
  cadre:
    <<: [*job, *cadre]
    profiles: [commands]
    environment: *settings
    volumes: &all [worker-secrets:/secrets:ro, keys:/keys, api-keys:/api-keys, data:/data, backups:/backups]
    depends_on:
      postgres: { condition: service_healthy }

  migrate:
    <<: [*job, *cadre]
    entrypoint: [sh, -c, cadre migrate && cadre keys api --out /api-keys/keys]
    environment: *settings
    volumes: *all
    depends_on:
      postgres: { condition: service_healthy }

  # It runs first, so it builds the image if there is none. After that, only `docker compose build` does.
  secrets:
    <<: *job
    build: .
    image: cadre:local
    pull_policy: never
    entrypoint: [sh, /app/deploy/secrets.sh, /volumes]
    network_mode: none
    volumes:
      - authority:/volumes/authority
      - api-secrets:/volumes/api
      - worker-secrets:/volumes/worker
      - postgres-secrets:/volumes/postgres
      - temporal-secrets:/volumes/temporal
      - temporal-ui-secrets:/volumes/temporal-ui
      - proxy-secrets:/volumes/proxy
      # A new volume takes its owner from the first image that mounts it, and the proxy's would give it to root.
      - proxy-state:/volumes/proxy-state

  postgres:
    <<: *confined
    image: pgvector/pgvector:0.8.1-pg18
    entrypoint: [sh, /etc/cadre/postgres.sh]
    environment:
      PGDATA: /var/lib/postgresql/18/docker
      PGHOST: /tmp
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 1m
    volumes:
      [./deploy/postgres.sh:/etc/cadre/postgres.sh:ro, postgres-secrets:/secrets:ro, postgres:/var/lib/postgresql]
    networks: [private]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *checked
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, cadre]

  temporal-schema:
    <<: *job
    image: temporalio/admin-tools:1.31.2
    command: [sh, /etc/cadre/temporal-setup.sh, schema]
    volumes: &temporal-setup [./deploy/temporal-setup.sh:/etc/cadre/temporal-setup.sh:ro, temporal-secrets:/secrets:ro]
    networks: [private]
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    <<: *confined
    image: temporalio/server:1.31.2
    command: [temporal-server, --config-file, /etc/cadre/temporal.yaml, --allow-no-auth, start]
    # Temporal's programs ask for the user's name, and their images have none for 999.
    environment: &nameless { HOME: /tmp, USER: cadre }
    volumes:
      - ./deploy/temporal.yaml:/etc/cadre/temporal.yaml:ro
      - ./deploy/temporal-dynamic.yaml:/etc/cadre/temporal-dynamic.yaml:ro
      - temporal-secrets:/secrets:ro
    networks: [private, temporal-ui]
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    healthcheck:
      <<: *checked
      test: [CMD, nc, -w, "2", 127.0.0.1, "7233"]

  temporal-namespace:
    <<: *job
    image: temporalio/admin-tools:1.31.2
    command: [sh, /etc/cadre/temporal-setup.sh, namespace]
    environment: *nameless
    volumes: *temporal-setup
    networks: [private]
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    <<: *confined
    image: temporalio/ui:2.50.1
    environment:
      CADRE_URL: *url
    volumes: [./deploy/temporal-ui.yaml:/home/ui-server/config/docker.yaml:ro, temporal-ui-secrets:/secrets:ro]
    # It cannot ask who is calling, so it listens on the proxy's loopback, where only the proxy reaches it.
    network_mode: service:proxy
    depends_on:
      proxy: { condition: service_started, restart: true }
      temporal-namespace: { condition: service_completed_successfully }
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/temporal/api/v1/namespaces/cadre"]

networks:
  public:
  private: { internal: true }
  temporal-ui: { internal: true }

volumes:
  # Back these up: see docs/deployment.md.
  keys:
  postgres:
  data:
  backups:
  # These are made again if they are lost.
  api-keys:
  authority:
  api-secrets:
  worker-secrets:
  postgres-secrets:
  temporal-secrets:
  temporal-ui-secrets:
  proxy-secrets:
  proxy-state:
