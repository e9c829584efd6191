#!/bin/sh
# Usage: temporal-setup.sh schema | namespace
# Each runs at every start, and changes nothing that is already in place.
set -eu

schema() {
  SQL_PASSWORD=$(cat /secrets/temporal.password)
  export SQL_PASSWORD SQL_PLUGIN=postgres12 SQL_HOST=postgres SQL_PORT=5432 SQL_USER=temporal
  export SQL_TLS=true SQL_TLS_CA_FILE=/secrets/postgres-ca.pem SQL_TLS_SERVER_NAME=postgres
  for pair in temporal:temporal temporal_visibility:visibility; do
    temporal-sql-tool --database "${pair%:*}" setup-schema --version 0.0
    temporal-sql-tool --database "${pair%:*}" update-schema --schema-name "postgresql/v12/${pair#*:}"
  done
}

operator() {
  temporal operator "$@" --address temporal:7233 --tls-ca-path /secrets/temporal-ca.pem \
    --tls-cert-path /secrets/temporal.pem --tls-key-path /secrets/temporal.key
}

# The port opens before the server is ready, and a new namespace takes some seconds to reach all its parts.
namespace() {
  for _ in $(seq 60); do
    operator search-attribute list --namespace cadre >/dev/null 2>&1 && return
    operator namespace create --namespace cadre --retention 2160h 2>/tmp/complaint || sleep 2
  done
  cat /tmp/complaint >&2
  exit 1
}

"$1"
